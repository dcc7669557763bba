// What an extension would be built with, and against.

#include "toolchain/installed.hpp"

namespace cli {
namespace {

/// With no nvcc named or on PATH, PyTorch takes that of /usr/local/cuda. One of another major is of no use to it.
void select_default_toolkit(build_setup& setup) {
  for (installed_toolkit& one : setup.toolkits) {
    std::error_code ignored;
    if (setup.selected() != nullptr || !one.has_nvcc || !fs::equivalent(one.path, "/usr/local/cuda", ignored)) continue;
    one.selected = one.version.major_number == setup.base_toolkit.major_number;
    if (one.selected) one.source = "default";
  }
}

/// What extensions are built against: PyTorch if it is there, else the newest of the code that is not NVIDIA's.
void find_base(build_setup& setup, const text_list& paths, const input_files& files) {
  if (const std::optional<ac::toolkit> version = pytorch_toolkit(paths)) {
    setup.base = "PyTorch";
    setup.base_toolkit = *version;
    setup.base_is_cpu_only = !version->known();
    return select_default_toolkit(setup);
  }
  for (const ac::binary& file : files) {
    if (file.nvidia || !file.holds_code() || (!setup.base.empty() && file.toolkit <= setup.base_toolkit)) continue;
    setup.base = printable(base_name(file.path));
    setup.base_toolkit = file.toolkit;
  }
}

}  // namespace

build_setup find_build_setup(const text_list& paths, const input_files& files) {
  build_setup setup{find_toolkits(paths), find_host_compiler(), {}, {}};
  find_base(setup, paths, files);
  return setup;
}

}  // namespace cli
