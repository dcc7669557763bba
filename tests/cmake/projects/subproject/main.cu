#include <archcompat/compile_time.hpp>

ARCHCOMPAT_ASSERT_COVERS(archcompat::this_build, "T4", "H100");
static_assert(!archcompat::covers_natively(archcompat::this_build, archcompat::gpu("H100")));

__global__ void fill(int* out) { *out = 1; }
int main() {}
