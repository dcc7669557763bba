#include "inputs.hpp"

#include <lz4.h>
#include <zstd.h>

#include <archcompat/system/file.hpp>
#include <iostream>

namespace cli {

namespace {

/// The command carries its own codecs, so that its verdicts don't depend on what the system has.
class linked_decompressor final : public ac::detail::codec_decompressor {
  zstd_function zstd() override { return &ZSTD_decompress; }
  lz4_function lz4() override { return &LZ4_decompress_safe; }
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
