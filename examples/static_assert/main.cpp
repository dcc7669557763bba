// Checks an arch list while compiling. Any C++17 compiler will do.

#include <archcompat/compile_time.hpp>
#include <cstdio>
#include <initializer_list>

namespace ac = archcompat;

constexpr auto build = ac::from_nvcc("-gencode arch=compute_80,code=sm_80 -arch=sm_90", ac::toolkit{12, 4});

// Add "T4" here, and the compiler says that no cubin or PTX fits it.
ARCHCOMPAT_ASSERT_COVERS(build, "A100", "RTX A6000", "H100", "RTX 5090");

static_assert(ac::covers_natively(build, ac::gpu("RTX A6000")));
static_assert(ac::judge(build, ac::cc{12, 0}, ac::driver::cuda(12, 8)).status() == ac::status::jit);

int main() {
  for (const char* name : {"T4", "A100", "RTX 5090"}) {
    std::printf("%s: %s\n", name, to_text(ac::judge(build, ac::gpu(name)).status()));
  }
}
