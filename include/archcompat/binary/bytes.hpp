#pragma once

// Where the readers get their bytes. They ask for headers, and seldom for a payload.

#include <archcompat/model/image.hpp>
#include <cstdint>
#include <cstring>
#include <string>

ARCHCOMPAT_BEGIN_COLD

/// A type that is used through references, and never copied.
class ARCHCOMPAT_PUBLIC interface_base {
 public:
  interface_base(const interface_base&) = delete;
  interface_base& operator=(const interface_base&) = delete;

 protected:
  ARCHCOMPAT_HIDDEN interface_base() = default;
  ARCHCOMPAT_HIDDEN ~interface_base() = default;
};

class ARCHCOMPAT_PUBLIC byte_source : interface_base {
 public:
  ARCHCOMPAT_HIDDEN virtual ~byte_source() = default;

  [[nodiscard]] ARCHCOMPAT_HIDDEN virtual std::uint64_t size() const noexcept = 0;

  [[nodiscard]] ARCHCOMPAT_HIDDEN bool holds(std::uint64_t offset, std::uint64_t count) const noexcept {
    return offset <= size() && count <= size() - offset;
  }
  /// False if the bytes are not all there.
  [[nodiscard]] ARCHCOMPAT_HIDDEN bool read(std::uint64_t offset, void* out, std::size_t count) {
    return holds(offset, count) && (count == 0 || fetch(offset, out, count));
  }
  /// A source that is slow to search may know every offset at which a fatbin could begin. False if it doesn't.
  ARCHCOMPAT_HIDDEN virtual bool index_fatbins(span<std::uint64_t>& /*offsets*/) const noexcept { return false; }

 private:
  /// Called only for bytes within size().
  ARCHCOMPAT_HIDDEN virtual bool fetch(std::uint64_t offset, void* out, std::size_t count) = 0;
};

class ARCHCOMPAT_PUBLIC memory_source final : public byte_source {
 public:
  ARCHCOMPAT_HIDDEN memory_source(const void* data, std::size_t size) noexcept
      : data_(static_cast<const char*>(data)), size_(size) {}
  [[nodiscard]] ARCHCOMPAT_HIDDEN std::uint64_t size() const noexcept override { return size_; }

 private:
  ARCHCOMPAT_HIDDEN bool fetch(std::uint64_t offset, void* out, std::size_t count) override {
    std::memcpy(out, data_ + offset, count);
    return true;
  }

  const char* data_;
  std::size_t size_;
};

/// A stretch of another source.
class ARCHCOMPAT_PUBLIC slice_source final : public byte_source {
 public:
  ARCHCOMPAT_HIDDEN slice_source(byte_source& whole, std::uint64_t offset, std::uint64_t size) noexcept
      : whole_(whole), offset_(offset), size_(size) {}
  [[nodiscard]] ARCHCOMPAT_HIDDEN std::uint64_t size() const noexcept override { return size_; }

 private:
  ARCHCOMPAT_HIDDEN bool fetch(std::uint64_t offset, void* out, std::size_t count) override {
    return whole_.read(offset_ + offset, out, count);
  }

  byte_source& whole_;
  std::uint64_t offset_;
  std::uint64_t size_;
};

/// Opens compressed payloads.
class ARCHCOMPAT_PUBLIC decompressor : interface_base {
 public:
  enum class result { done, unavailable, corrupt };

  ARCHCOMPAT_HIDDEN virtual ~decompressor() = default;
  /// `done` means that exactly `out_size` bytes came out.
  ARCHCOMPAT_HIDDEN virtual result decompress(compression codec, const char* in, std::size_t in_size, char* out,
                                              std::size_t out_size) = 0;
  /// Fills `out` from the first bytes of a payload, as far as they go, and gives the number of bytes that came out.
  ARCHCOMPAT_HIDDEN virtual std::size_t decompress_front(compression /*codec*/, const char* /*in*/,
                                                         std::size_t /*in_size*/, char* /*out*/,
                                                         std::size_t /*out_size*/) {
    return 0;
  }
};

namespace detail {

/// Every format here is little-endian, as is every host that CUDA runs on.
template <class T>
[[nodiscard]] T load(const char* bytes) noexcept {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}
[[nodiscard]] inline std::uint16_t u16(const char* bytes) noexcept { return load<std::uint16_t>(bytes); }
[[nodiscard]] inline std::uint32_t u32(const char* bytes) noexcept { return load<std::uint32_t>(bytes); }
[[nodiscard]] inline std::uint64_t u64(const char* bytes) noexcept { return load<std::uint64_t>(bytes); }

/// No real table or image comes near this, and it keeps a garbled size from exhausting memory.
inline constexpr std::uint64_t max_table_size = std::uint64_t{256} << 20;

[[nodiscard]] inline bool read_into(byte_source& source, std::uint64_t offset, std::uint64_t size, std::string& out) {
  if (size > max_table_size || !source.holds(offset, size)) return false;
  out.resize(static_cast<std::size_t>(size));
  return source.read(offset, out.data(), out.size());
}

/// What is wrong with some bytes, and where. It is false if nothing is.
struct [[nodiscard]] fault {
  const char* message = nullptr;
  std::uint64_t offset = 0;

  explicit operator bool() const noexcept { return message != nullptr; }
};

}  // namespace detail
ARCHCOMPAT_END_COLD
