// Prints the images of this_build.

#include <archcompat/this_build.hpp>
#include <cstdio>

int main() {
  for (const archcompat::image& code : archcompat::this_build.images()) std::printf("%s ", to_text(code).c_str());
  std::printf("CUDA %s\n", to_text(archcompat::this_build.toolkit()).c_str());
}
