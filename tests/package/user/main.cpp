#include <archcompat/compile_time.hpp>

ARCHCOMPAT_ASSERT_COVERS(archcompat::from_cmake("80", archcompat::toolkit{12, 4}), "A100");

int main() {}
