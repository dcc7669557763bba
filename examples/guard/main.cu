// One line turns "no kernel image is available" into a message that says what to do.

#include <archcompat.hpp>
#include <cstdio>

__global__ void greet() { printf("Hello from the GPU.\n"); }

int main() {
  archcompat::guard();
  std::puts("This GPU is covered.");

  greet<<<1, 1>>>();
  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) error = cudaDeviceSynchronize();
  if (error != cudaSuccess) std::printf("The launch failed: %s\n", cudaGetErrorString(error));
  return error == cudaSuccess ? 0 : 2;
}
