#include <archcompat/compile_time.hpp>

ARCHCOMPAT_ASSERT_COVERS(archcompat::this_build, "T4", "H100");
