#include <archcompat/compile_time.hpp>
#include <cstdio>

namespace ac = archcompat;

ARCHCOMPAT_ASSERT_COVERS(ac::this_build, "T4", "A100", "H100");

const ac::build& hopper_build();

int main() {
  std::printf("main.cpp: %s\n", to_text(ac::this_build, ac::syntax::list).c_str());
  std::printf("hopper.cu: %s\n", to_text(hopper_build(), ac::syntax::list).c_str());
}
