cmake_minimum_required(VERSION 3.19)
set(CMAKE_CUDA_ARCHITECTURES 80 CACHE STRING "The GPUs to build for")
project(cpu_fallback_example LANGUAGES CXX CUDA)

find_package(archcompat REQUIRED)

add_executable(cpu_fallback_example main.cpp kernels.cu)
target_link_libraries(cpu_fallback_example PRIVATE archcompat::archcompat)
