#pragma once

// Reading files. One small pread for each header touches far less of a large library than mmap does.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <archcompat/binary/bytes.hpp>
#include <cerrno>

ARCHCOMPAT_BEGIN
namespace detail {

class file_source final : public byte_source {
 public:
  /// O_NONBLOCK keeps a FIFO from holding up the call.
  explicit file_source(const char* path) : descriptor_(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)) {
    if (descriptor_ < 0 || fstat(descriptor_, &status_) != 0) {
      error_ = std::strerror(errno);
    } else if (!S_ISREG(status_.st_mode)) {
      error_ = S_ISDIR(status_.st_mode) ? "it is a directory" : "it is not a regular file";
    } else {
      posix_fadvise(descriptor_, 0, 0, POSIX_FADV_RANDOM);
    }
  }
  ~file_source() override {
    if (descriptor_ >= 0) close(descriptor_);
  }

  /// Why the file is not open, or empty.
  [[nodiscard]] const std::string& error() const noexcept { return error_; }
  [[nodiscard]] std::uint64_t inode() const noexcept { return status_.st_ino; }
  [[nodiscard]] std::uint64_t size() const noexcept override {
    return error_.empty() ? static_cast<std::uint64_t>(status_.st_size) : 0;
  }

  /// Reads to the end, for the files of /proc, which have no size.
  [[nodiscard]] std::string all_text() const {
    std::string text;
    char chunk[8192];
    for (ssize_t got = 1; error_.empty() && (got > 0 || (got < 0 && errno == EINTR));) {
      got = ::read(descriptor_, chunk, sizeof chunk);
      if (got > 0) text.append(chunk, static_cast<std::size_t>(got));
    }
    return text;
  }

 private:
  bool fetch(std::uint64_t offset, void* out, std::size_t count) override {
    if (count > sizeof window_) return read_fully(offset, static_cast<char*>(out), count);
    if (offset < window_at_ || offset + count > window_at_ + window_size_) {
      const auto wanted = static_cast<std::size_t>(size() - offset < sizeof window_ ? size() - offset : sizeof window_);
      window_at_ = offset;
      window_size_ = read_fully(offset, window_, wanted) ? wanted : 0;
      if (window_size_ == 0) return false;
    }
    std::memcpy(out, window_ + (offset - window_at_), count);
    return true;
  }

  bool read_fully(std::uint64_t offset, char* out, std::size_t count) const noexcept {
    for (std::size_t done = 0; done < count;) {
      const ssize_t got = pread(descriptor_, out + done, count - done, static_cast<off_t>(offset + done));
      if (got > 0) {
        done += static_cast<std::size_t>(got);
      } else if (got == 0 || errno != EINTR) {
        return false;
      }
    }
    return true;
  }

  int descriptor_;
  struct stat status_ = {};
  std::string error_;
  /// Holds a container's header, an entry's, and the start of its payload.
  char window_[256] = {};
  std::uint64_t window_at_ = 0;
  std::size_t window_size_ = 0;
};

}  // namespace detail
ARCHCOMPAT_END
