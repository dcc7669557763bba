#pragma once

// What a file holds.

#include <archcompat/model/image.hpp>
#include <cstdint>
#include <string>
#include <vector>

ARCHCOMPAT_BEGIN

enum class file_format : unsigned char { unrecognised, fatbin, cubin, ptx, elf, arch_list };

[[nodiscard]] constexpr const char* to_text(file_format format) noexcept {
  const char* const names[] = {"unrecognised", "fatbin", "cubin", "ptx", "elf", "arch_list"};
  return names[static_cast<int>(format)];
}

enum class module_role : unsigned char {
  ordinary,
  /// Made by nvcc's link step.
  linked,
  /// Relocatable code, which a linked module was made from, or will be.
  part
};

enum class module_content : unsigned char {
  code,
  /// No functions and no device variables.
  empty,
  /// Small enough to be empty, and its payload could not be opened.
  maybe_empty
};

/// Modules that are alike.
struct ARCHCOMPAT_PUBLIC module_group {
  /// Cubins first, by capability. An image that a module holds twice is here twice.
  std::vector<image> images;
  module_role role = module_role::ordinary;
  module_content content = module_content::code;
  std::size_t count = 1;

  [[nodiscard]] span<image> view() const noexcept { return {images.data(), images.size()}; }
};

struct ARCHCOMPAT_PUBLIC module_record {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  /// The position in binary::groups.
  std::size_t group = 0;
};

struct ARCHCOMPAT_PUBLIC binary {
  std::string path;
  file_format format = file_format::unrecognised;
  /// The newest toolkit that the file shows signs of.
  archcompat::toolkit toolkit;
  std::vector<module_group> groups;
  /// Filled only under read_options::list_modules.
  std::vector<module_record> modules;

  std::string soname;
  std::vector<std::string> needed;

  /// One of NVIDIA's libraries.
  bool nvidia = false;
  /// Ships modules for single archs, and chooses among them itself.
  bool dispatching = false;
  /// Loaded beside the files asked about: it can only lower their verdict.
  bool dependency = false;
  /// Reading stopped once the verdict was clear, so modules are missing.
  bool cut_short = false;

  /// Why the file could not be read, with the offset; empty if it could.
  std::string error;

  [[nodiscard]] bool holds_code() const noexcept {
    for (const module_group& group : groups) {
      if (group.content != module_content::empty) return true;
    }
    return false;
  }
};

ARCHCOMPAT_END
