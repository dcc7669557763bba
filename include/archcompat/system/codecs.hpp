#pragma once

#include <archcompat/binary/bytes.hpp>
#include <archcompat/system/library.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

/// Decompresses with zstd and lz4, wherever their two functions come from.
class codec_decompressor : public decompressor {
 public:
  using zstd_function = std::size_t (*)(void* out, std::size_t out_size, const void* in, std::size_t in_size);
  using lz4_function = int (*)(const char* in, char* out, int in_size, int out_size);

  result decompress(compression codec, const char* in, std::size_t in_size, char* out, std::size_t out_size) final {
    if (const zstd_function run = codec == compression::zstd ? zstd() : nullptr) {
      return run(out, out_size, in, in_size) == out_size ? result::done : result::corrupt;
    }
    if (const lz4_function run = codec == compression::lz4 ? lz4() : nullptr) {
      const auto wanted = static_cast<int>(out_size);
      return run(in, out, static_cast<int>(in_size), wanted) == wanted ? result::done : result::corrupt;
    }
    return result::unavailable;
  }

 private:
  virtual zstd_function zstd() = 0;
  virtual lz4_function lz4() = 0;
};

/// Opens the system's zstd or lz4 when a payload first needs it. Either may be absent.
class system_decompressor final : public codec_decompressor {
  struct codec {
    void* function = nullptr;
    bool sought = false;

    void* find(const char* file, const char* name) {
      if (!sought) function = library(file).symbol(name);
      sought = true;
      return function;
    }
  };

  zstd_function zstd() override {
    return reinterpret_cast<zstd_function>(zstd_.find("libzstd.so.1", "ZSTD_decompress"));
  }
  lz4_function lz4() override {
    return reinterpret_cast<lz4_function>(lz4_.find("liblz4.so.1", "LZ4_decompress_safe"));
  }

  codec zstd_;
  codec lz4_;
};

}  // namespace detail
ARCHCOMPAT_END
