#include <archcompat/compile_time.hpp>

namespace ac = archcompat;

ARCHCOMPAT_ASSERT_COVERS(ac::this_build, "H100");

__global__ void on_hopper(int* out) { *out = 90; }

const ac::build& hopper_build() { return ac::this_build; }
