cmake_minimum_required(VERSION 3.10)
project(old_style LANGUAGES CXX CUDA)
find_package(archcompat REQUIRED)

set(CMAKE_CUDA_FLAGS "-gencode arch=compute_80,code=sm_80")
add_definitions(-gencode arch=compute_90,code=sm_90)
add_library(old-kernels STATIC ../kernel.cu)
archcompat_check(old-kernels GPUS T4)
