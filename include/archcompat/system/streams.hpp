#pragma once

// Printing and exiting while other threads use C's streams. A thread that waits in fgets() holds its stream's lock,
// perhaps for ever, and fflush(nullptr) wants the lock of every stream.

#include <archcompat/system/threads.hpp>
#include <cstdio>
#include <cstring>

ARCHCOMPAT_BEGIN_COLD
namespace detail {

#if defined(_WIN32)
inline void write_to_stderr(const char* text) noexcept { static_cast<void>(std::fputs(text, stderr)); }
inline void flush_unless_busy(std::FILE* /*stream*/) noexcept {}
#else
inline void write_to_stderr(const char* text) noexcept {
  const no_cancellation meanwhile;
  if (ftrylockfile(stderr) != 0) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text, std::strlen(text));
    return;
  }
  static_cast<void>(std::fputs(text, stderr));
  funlockfile(stderr);
}

inline void flush_unless_busy(std::FILE* stream) noexcept {
  if (ftrylockfile(stream) != 0) return;
  static_cast<void>(std::fflush(stream));
  funlockfile(stream);
}
#endif

inline void* exit_after_a_second(void* /*unused*/) noexcept {
  sleep_a_second();
  std::_Exit(1);
}

/// exit() would destroy statics under other threads, or before they are made.
[[noreturn]] inline void flush_and_exit() noexcept {
  [[maybe_unused]] const no_cancellation meanwhile;
  flush_unless_busy(stdout);
  flush_unless_busy(stderr);
  if (!has_threads() || start_thread(&exit_after_a_second)) static_cast<void>(std::fflush(nullptr));
  std::_Exit(1);
}

}  // namespace detail
ARCHCOMPAT_END_COLD
