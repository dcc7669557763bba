#pragma once

#include <archcompat/binary/binary.hpp>
#include <archcompat/binary/bytes.hpp>
#include <archcompat/binary/names.hpp>

ARCHCOMPAT_BEGIN_COLD

/// When to search a file for modules outside the usual sections.
enum class deep_search : unsigned char {
  never,
  /// In a CUDA library whose usual sections hold no code.
  if_needed,
  always
};

struct ARCHCOMPAT_PUBLIC read_options {
  /// Without one, compressed payloads stay shut.
  archcompat::decompressor* decompressor = nullptr;
  /// Globs for dispatching libraries besides NVIDIA's.
  light_vector<std::string> dispatching;
  bool list_modules = false;
  /// Asked of each module with code in a dispatching library. True stops the reading.
  bool (*settles)(span<image> images, const void* context) = nullptr;
  const void* context = nullptr;
  /// True for a module that is sure to load, whose kernels then need not be looked at.
  bool (*covered)(span<image> images, const void* context) = nullptr;
  /// Globs for the kernels that are meant for some GPUs only.
  light_vector<std::string> optional = {};
  /// Fills module_group::kernels, opening at most `naming_budget` bytes of images for it.
  bool name_kernels = false;
  std::uint64_t naming_budget = ~std::uint64_t{0};
  deep_search deep = deep_search::never;
  /// Reads the files that a thin archive names.
  binary (*read_member)(const std::string& path, const read_options& options) = nullptr;
  /// Globs for the kernels that must load.
  light_vector<std::string> required = {};
  /// If given, each of those that names a kernel is taken out of this list. Modules that are sure to load are opened
  /// too, until the list is empty.
  light_vector<std::string>* unmatched = nullptr;
};

namespace detail {

/// Sets what the file's path and soname tell.
inline void classify(binary& file, const read_options& options) {
  file.nvidia = file.nvidia || is_nvidia_library(file.path) || is_nvidia_library(file.soname);
  file.dispatching = file.dispatching || file.nvidia;
  for (const std::string& glob : options.dispatching)
    file.dispatching = file.dispatching || glob_names(glob, file.path);
}

inline void note_toolkit(binary& file, toolkit sign) noexcept {
  if (sign > file.toolkit) file.toolkit = sign;
}

inline constexpr std::size_t max_needed = 4096;
inline constexpr const char* too_many_needed = "the file needs more than 4096 libraries";

inline void note_needed(binary& file, const char* name) {
  file.needed.push_back(cat({name}));
  note_toolkit(file, toolkit_of_runtime(name));
}

/// A file that is unreadable in part is not judged by the rest.
inline void note_fault(binary& file, fault bad) {
  if (!bad) return;
  file.error = cat({bad.message, ", at offset ", digits(bad.offset), " (0x", digits(bad.offset, 16), ")"});
  file.groups.clear();
  file.modules.clear();
}

}  // namespace detail
ARCHCOMPAT_END_COLD
