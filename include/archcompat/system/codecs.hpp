#pragma once

#include <archcompat/binary/bytes.hpp>
#include <archcompat/system/library.hpp>

ARCHCOMPAT_BEGIN_COLD
namespace detail {

/// Decompresses with zstd and lz4, wherever their functions come from.
class codec_decompressor : public decompressor {
 public:
  result decompress(compression codec, const char* in, std::size_t in_size, char* out, std::size_t out_size) final {
    if (void* const run = codec == compression::zstd ? function(codec, "ZSTD_decompress") : nullptr) {
      return call<std::size_t>(run, out, out_size, in, in_size) == out_size ? result::done : result::corrupt;
    }
    if (void* const run = codec == compression::lz4 ? function(codec, "LZ4_decompress_safe") : nullptr) {
      const auto wanted = static_cast<int>(out_size);
      return call<int>(run, in, out, static_cast<int>(in_size), wanted) == wanted ? result::done : result::corrupt;
    }
    return result::unavailable;
  }

  std::size_t decompress_front(compression codec, const char* in, std::size_t in_size, char* out,
                               std::size_t out_size) final {
    if (void* const run = codec == compression::lz4 ? function(codec, "LZ4_decompress_safe_partial") : nullptr) {
      const auto wanted = static_cast<int>(out_size);
      const int got = call<int>(run, in, out, static_cast<int>(in_size), wanted, wanted);
      return got > 0 ? static_cast<std::size_t>(got) : 0;
    }
    void* const create = codec == compression::zstd ? function(codec, "ZSTD_createDStream") : nullptr;
    void* const stream = create != nullptr ? call<void*>(create) : nullptr;
    if (stream == nullptr) return 0;
    zstd_buffer input{in, in_size, 0};
    zstd_buffer output{out, out_size, 0};
    call<std::size_t>(function(codec, "ZSTD_decompressStream"), stream, &output, &input);
    call<std::size_t>(function(codec, "ZSTD_freeDStream"), stream);
    return output.position;
  }

 private:
  /// The layout of ZSTD_inBuffer and ZSTD_outBuffer.
  struct zstd_buffer {
    const void* bytes;
    std::size_t size;
    std::size_t position;
  };

  /// Null if the codec is absent.
  virtual void* function(compression codec, const char* name) = 0;
};

/// Opens the system's zstd or lz4 when a payload first needs it. Either may be absent.
class system_decompressor final : public codec_decompressor {
  void* function(compression codec, const char* name) override {
    const bool zstd = codec == compression::zstd;
    library& opened = zstd ? zstd_ : lz4_;
    if (!opened && opened.error().empty()) opened = library(zstd ? zstd_library : lz4_library);
    return opened.symbol(name);
  }

  library zstd_;
  library lz4_;
};

}  // namespace detail
ARCHCOMPAT_END_COLD
