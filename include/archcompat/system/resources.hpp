#pragma once

// Telling a process that is short of file descriptors or memory from a machine that lacks a driver or a GPU.

#include <archcompat/system/open_file.hpp>

ARCHCOMPAT_BEGIN_COLD
namespace detail {

/// Whether the loader's message for a library says that the process is at fault, and not the library.
[[nodiscard]] inline bool blames_resources(std::string_view message) noexcept {
  const int errors[] = {EMFILE, ENFILE, ENOMEM};
  for (const int error : errors) {
    if (message.find(std::strerror(error)) != npos) return true;
  }
  // glibc gives no errno for these.
  const char* const phrases[] = {"failed to map segment", "cannot map zero-fill", "cannot allocate", "out of memory"};
  for (const char* phrase : phrases) {
    if (message.find(phrase) != npos) return true;
  }
  return false;
}

/// The system's message if this process can't open the few files that a driver needs at the least; else null.
[[nodiscard]] inline const char* descriptor_shortage() noexcept {
#if defined(_WIN32)
  return nullptr;
#else
  constexpr int few = 8;
  int descriptors[few];
  int count = 0;
  while (count < few && (descriptors[count] = open_to_read("/dev/null")) >= 0) ++count;
  const int error = count < few ? errno : 0;
  while (count > 0) close(descriptors[--count]);
  return error == EMFILE || error == ENFILE ? std::strerror(error) : nullptr;
#endif
}

}  // namespace detail
ARCHCOMPAT_END_COLD
