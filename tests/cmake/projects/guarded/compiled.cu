#include <archcompat/guard.hpp>
#include <cstdio>

__global__ void fill(int* out) { *out = 1; }

int main() {
  archcompat::guard();
  std::puts("It runs.");
}
