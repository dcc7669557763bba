// Arch lists in every syntax, and the names of GPUs, toolkits and drivers.
// Seeds: $ cut -f 2 "$root/tests/data/nvcc-flags.tsv" | split -l 1 -a 3 - nvcc-
// Seeds: $ echo '75-real;90a;100f-virtual' >cmake && echo '7.5 8.6+PTX;Ampere' >torch && echo all-major >all
// Seeds: $ echo "['sm_80', 'compute_90']" >list && echo sm_80,compute_90 >tf && echo '8.6(8.0) 75' >opencv
// Seeds: $ echo '--offload-arch=sm_80 --no-cuda-include-ptx=all' >clang && echo 'CUDAARCHS="80;90"' >variable
// Seeds: $ printf '%s\n' 'NVIDIA A100-SXM4-40GB' 535.104.05 R535 12020 12.4 | split -l 1 - name-

#include <archcompat/compile_time.hpp>
#include <cstdint>

#include "expect.hpp"

namespace ac = archcompat;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size > 1024) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const ac::toolkit toolkits[] = {{}, {10, 2}, {12, 9}, {13, 2}, {15, 0}};
  const ac::toolkit toolkit = toolkits[size % 5];
  static_cast<void>(ac::likely_syntax(text));
  for (const ac::syntax syntax : ac::all_syntaxes) {
    const ac::build read = ac::from_text(text, syntax, toolkit);
    expect(read.accepted() || !ac::covers(read, ac::cc{8, 6}), "a list that builds nothing covers nothing");
    if (read.accepted()) static_cast<void>(ac::translate(read, syntax));
  }
  const auto gpu = ac::gpu(text);
  expect(!gpu.ok() || ac::cc(gpu).known(), "a GPU has a capability");
  const auto driver = ac::read_driver(text);
  expect(driver.error != nullptr || driver.value.given(), "a driver has a version");
  const auto version = ac::read_toolkit(text);
  expect(version.error != nullptr || version.value.known(), "a toolkit has a version");
  return 0;
}
