#pragma once

// The calls that glibc checks under _FORTIFY_SOURCE. Its checks raise false errors in a function whose optimiser is
// off, so cold code makes these calls through the functions here, which are not cold.

#include <archcompat/model/config.hpp>

#if !defined(_WIN32)
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

ARCHCOMPAT_BEGIN
namespace detail {

/// O_NONBLOCK keeps a FIFO from holding up the call.
[[nodiscard]] inline int open_to_read(const char* path) {
  return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
}

[[nodiscard]] inline ssize_t read_at(int descriptor, char* out, std::size_t count, off_t offset) {
  return pread(descriptor, out, count, offset);
}

/// Null on an error. The caller frees it.
[[nodiscard]] inline char* real_path(const char* path) noexcept { return realpath(path, nullptr); }

}  // namespace detail
ARCHCOMPAT_END
#endif
