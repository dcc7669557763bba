cmake_minimum_required(VERSION 3.19)
project(repeated_option LANGUAGES CXX CUDA)
find_package(archcompat REQUIRED)

set(CMAKE_CUDA_ARCHITECTURES OFF)
add_library(kernels SHARED ../kernel.cu)
target_compile_options(kernels PRIVATE -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80)
archcompat_check(kernels GPUS T4 A100)
