cmake_minimum_required(VERSION 3.19)
set(CMAKE_CUDA_ARCHITECTURES 80 CACHE STRING "The GPUs to build for")
project(guard_example LANGUAGES CXX CUDA)

find_package(archcompat REQUIRED)

add_executable(guard_example main.cu)
target_link_libraries(guard_example PRIVATE archcompat::archcompat)
