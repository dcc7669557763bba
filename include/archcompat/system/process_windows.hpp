#pragma once

// The program and the DLLs of a Windows process. They are read from memory, where they keep their section headers.

#include <archcompat/system/host.hpp>
#include <archcompat/system/library.hpp>

#if defined(_WIN32)

ARCHCOMPAT_BEGIN_COLD
namespace detail {

class process {
 public:
  process() {
    void* const self = windows::call<void*>("GetCurrentProcess");
    // Another thread may load more between the calls.
    for (unsigned long needed = sizeof(void*), given = 0; needed > given;) {
      while (handles_.size() * sizeof(void*) < needed) handles_.push_back(nullptr);
      given = static_cast<unsigned long>(handles_.size() * sizeof(void*));
      if (windows::call<int>("K32EnumProcessModules", self, handles_.begin(), given, &needed) == 0) needed = 0;
      handles_.truncate(needed / sizeof(void*));
    }
  }

  [[nodiscard]] std::size_t files() const noexcept { return handles_.size(); }

  /// The file that holds an address, or files().
  [[nodiscard]] std::size_t file_with(std::uintptr_t address) const {
    const held_module module(reinterpret_cast<void*>(address));
    std::size_t index = 0;
    while (index < files() && handles_[index] != module.handle) ++index;
    return index;
  }

  /// Whether an import means this file.
  [[nodiscard]] bool loaded_as(std::size_t index, std::string_view needed) const {
    return same_word(base_name(windows::module_path(handles_[index])), base_name(needed));
  }

  [[nodiscard]] binary read(std::size_t index, const read_options& options) const {
    const held_module module(handles_[index]);
    binary file;
    if (module.handle == nullptr || module.handle != handles_[index]) return file;
    file.path = windows::module_path(module.handle);
    if (starts_with(base_name(file.path), "nvcuda") || same_word(base_name(file.path), nvml_library)) return file;
    file.format = file_format::pe;
    classify(file, options);
    const auto* const base = static_cast<const char*>(module.handle);
    constexpr std::size_t size_of_image_at = 24 + 56;
    memory_source memory(base, u32(base + u32(base + 60) + size_of_image_at));
    pe_file pe;
    const fault bad = pe.open(memory, reinterpret_cast<std::uintptr_t>(base));
    note_fault(file, bad ? bad : read_pe(memory, pe, options, file));
    return file;
  }

 private:
  /// Keeps another thread from unloading the module that holds an address.
  struct held_module {
    explicit held_module(void* address) {
      constexpr unsigned long from_address = 4;
      windows::call<int>("GetModuleHandleExW", from_address, address, &handle);
    }
    held_module(const held_module&) = delete;
    held_module& operator=(const held_module&) = delete;
    ~held_module() {
      if (handle != nullptr) windows::call<int>("FreeLibrary", handle);
    }

    void* handle = nullptr;
  };

  light_vector<void*> handles_;
};

}  // namespace detail
ARCHCOMPAT_END_COLD

#endif
