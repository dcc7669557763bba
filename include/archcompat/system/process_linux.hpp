#pragma once

// The program and the shared libraries of a Linux process.

#include <archcompat/system/host.hpp>
#include <archcompat/system/library.hpp>
#include <archcompat/system/mapped_code.hpp>

ARCHCOMPAT_BEGIN_COLD
namespace detail {

class process {
 public:
  process() : maps_(file_source("/proc/self/maps").all_text()) { dl_iterate_phdr(&process::note, this); }

  [[nodiscard]] std::size_t files() const noexcept { return loaded_.size(); }

  /// The file that holds an address, or files().
  [[nodiscard]] std::size_t file_with(std::uintptr_t address) const noexcept {
    for (std::size_t i = 0; i < loaded_.size(); ++i) {
      const mapped_source memory(loaded_[i].base, segments_of(loaded_[i]));
      if (memory.end_of_segment(memory.offset_of(address)) != 0) return i;
    }
    return files();
  }

  /// Whether a DT_NEEDED entry means this file, going by the name that it was loaded under.
  [[nodiscard]] bool loaded_as(std::size_t index, std::string_view needed) const noexcept {
    return base_name(names_[index]) == base_name(needed);
  }

  /// Reads from the file on disk if that is the one that was loaded, since that leaves its pages untouched.
  [[nodiscard]] binary read(std::size_t index, const read_options& options) const {
    const loaded_file& loaded = loaded_[index];
    const std::string& name = names_[index];
    const mapping mapped = mapping_of(loaded);
    const std::string path = cat({mapped.path.empty() ? std::string_view(name) : mapped.path});
    binary file;
    file.path = path.empty() ? "the program" : path;
    if (is_part_of_the_system(path)) return file;
    if (mapped.inode != 0) {
      file_source source(path.c_str());
      if (source.error().empty() && source.inode() == mapped.inode) {
        binary from_disk = read_for_host(source, path, options);
        if (from_disk.error.empty()) return from_disk;
      }
    }

    // Holding a library keeps another thread from unloading it meanwhile.
    void* const held = name.empty() ? nullptr : dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (held == nullptr && index != 0) {
      dlerror();
      return file;
    }
    link_map* map = nullptr;
    if (held == nullptr || (dlinfo(held, RTLD_DI_LINKMAP, &map) == 0 && map->l_addr == loaded.base)) {
      mapped_source memory(loaded.base, segments_of(loaded));
      file.format = file_format::elf;
      read_mapped_dynamic(memory, file);
      classify(file, options);
      note_fault(file, read_mapped_modules(memory, options, file));
    }
    if (held != nullptr) dlclose(held);
    return file;
  }

 private:
  struct loaded_file {
    std::uintptr_t base;
    /// A copy of the program headers, which outlives the library.
    std::size_t first_segment;
    std::size_t segments;
  };

  struct mapping {
    std::string_view path;
    /// 0 if the file was deleted.
    std::uint64_t inode = 0;
  };

  /// Runs under the loader's lock, so it only takes notes.
  static int note(dl_phdr_info* info, std::size_t /*size*/, void* self) {
    auto& that = *static_cast<process*>(self);
    that.names_.push_back(from_loader(info->dlpi_name));
    that.loaded_.push_back({info->dlpi_addr, that.segments_.size(), info->dlpi_phnum});
    for (std::size_t i = 0; i < info->dlpi_phnum; ++i) that.segments_.push_back(info->dlpi_phdr[i]);
    return 0;
  }

  /// The driver, the kernel, and the C and C++ runtimes hold none of a program's device code.
  static bool is_part_of_the_system(std::string_view path) noexcept {
    const std::string_view name = base_name(path);
    for (const char* start : {"libcuda.so", "libnvidia-", "[vdso", "linux-vdso", "ld-linux", "libc.so.6", "libm.so.6",
                              "libstdc++.so.6", "libgcc_s.so.1"}) {
      if (starts_with(name, start)) return true;
    }
    return false;
  }

  static std::uint64_t take_digits(std::string_view& text, unsigned base) noexcept {
    std::uint64_t number = 0;
    for (; !text.empty() && (is_digit(text[0]) || (base == 16 && text[0] >= 'a' && text[0] <= 'f'));
         text.remove_prefix(1)) {
      number = number * base + static_cast<unsigned>(is_digit(text[0]) ? text[0] - '0' : text[0] - 'a' + 10);
    }
    return number;
  }

  [[nodiscard]] span<ElfW(Phdr)> segments_of(const loaded_file& loaded) const noexcept {
    return {segments_.begin() + loaded.first_segment, loaded.segments};
  }

  /// The kernel's word on a file: its path is absolute, whatever the working directory has become.
  /// A line is "start-end permissions offset device inode path", and lines are in the order of their addresses.
  [[nodiscard]] mapping mapping_of(const loaded_file& loaded) const noexcept {
    std::uint64_t address = 0;
    for (const auto& segment : segments_of(loaded)) {
      if (segment.p_type == PT_LOAD && address == 0) address = loaded.base + segment.p_vaddr;
    }
    for (std::string_view lines = maps_; !lines.empty();) {
      const std::size_t start = lines.rfind('\n', lines.size() / 2 - 1) + 1;
      std::string_view line = lines.substr(start);
      line = line.substr(0, line.find('\n'));
      const std::string_view later = lines.substr(start + line.size());
      if (address < take_digits(line, 16)) {
        lines = lines.substr(0, start);
      } else if (take(line, "-") && address < take_digits(line, 16)) {
        for (int field = 0; field < 4; ++field) line.remove_prefix(line.find(' ') + 1);
        const std::uint64_t inode = take_digits(line, 10);
        while (take(line, " ")) continue;
        const bool deleted = take_back(line, " (deleted)");
        return {line, deleted ? 0 : inode};
      } else {
        lines = later.substr(later.empty() ? 0 : 1);
      }
    }
    return {};
  }

  std::string maps_;
  light_vector<std::string> names_;
  light_vector<loaded_file> loaded_;
  light_vector<ElfW(Phdr)> segments_;
};

}  // namespace detail
ARCHCOMPAT_END_COLD
