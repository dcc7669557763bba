#pragma once

#include <lz4.h>
#include <zstd.h>

#include <archcompat/system/codecs.hpp>

#include "values.hpp"

namespace cli {

/// The command carries its own codecs, so that its verdicts don't depend on what the system has. Threads may share one.
class ARCHCOMPAT_DETAIL_HIDDEN linked_decompressor final : public ac::detail::codec_decompressor {
  void* function(ac::compression /*codec*/, const char* name) override {
    const std::pair<std::string_view, void*> all[] = {
        {"ZSTD_decompress", reinterpret_cast<void*>(&ZSTD_decompress)},
        {"ZSTD_createDStream", reinterpret_cast<void*>(&ZSTD_createDStream)},
        {"ZSTD_decompressStream", reinterpret_cast<void*>(&ZSTD_decompressStream)},
        {"ZSTD_freeDStream", reinterpret_cast<void*>(&ZSTD_freeDStream)},
        {"LZ4_decompress_safe", reinterpret_cast<void*>(&LZ4_decompress_safe)},
        {"LZ4_decompress_safe_partial", reinterpret_cast<void*>(&LZ4_decompress_safe_partial)}};
    for (const auto& [known, address] : all) {
      if (known == name) return address;
    }
    return nullptr;
  }
};

}  // namespace cli
