#include "kernels.hpp"

__global__ void double_each(float* values) { values[threadIdx.x] *= 2; }

const char* double_on_gpu(int device, std::vector<float>& values) {
  const std::size_t bytes = values.size() * sizeof(float);
  float* copy = nullptr;
  cudaError_t error = cudaSetDevice(device);
  if (error == cudaSuccess) error = cudaMalloc(&copy, bytes);
  if (error == cudaSuccess) error = cudaMemcpy(copy, values.data(), bytes, cudaMemcpyHostToDevice);
  if (error == cudaSuccess) {
    double_each<<<1, static_cast<unsigned>(values.size())>>>(copy);
    error = cudaGetLastError();
  }
  if (error == cudaSuccess) error = cudaMemcpy(values.data(), copy, bytes, cudaMemcpyDeviceToHost);
  cudaFree(copy);
  return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}
