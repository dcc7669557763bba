#include "inputs.hpp"

#include <lz4.h>
#include <zstd.h>

#include <archcompat/system/file.hpp>
#include <iostream>

namespace cli {

namespace {

/// The command carries its own codecs, so that its verdicts don't depend on what the system has.
class linked_decompressor final : public ac::detail::codec_decompressor {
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

}  // namespace

std::vector<parameter> input_arguments::parameters() {
  return {{"PATH", &paths, "Programs, libraries, objects, fatbins, cubins or PTX files"},
          {"--dispatching", &dispatching, "Libraries that choose among their own modules, as NVIDIA's do", "GLOB"}};
}

std::vector<ac::binary> read_inputs(const input_arguments& given, ac::read_options options) {
  options.dispatching = given.dispatching;
  linked_decompressor codecs;
  options.decompressor = &codecs;
  std::vector<ac::binary> files;
  for (const std::string& path : given.paths) files.push_back(ac::read_file(path, options));
  return files;
}

bool print_errors(const std::vector<ac::binary>& files) {
  bool any = false;
  for (const ac::binary& file : files) {
    if (file.error.empty()) continue;
    std::cerr << "archcompat: " << ac::detail::printable(file.path) << ": " << file.error << '\n';
    any = true;
  }
  return any;
}

}  // namespace cli
