cmake_minimum_required(VERSION 3.19)
project(cross LANGUAGES CXX CUDA)
find_package(archcompat REQUIRED)

add_library(kernels SHARED ../kernel.cu)
archcompat_check(kernels GPUS "Jetson AGX Orin" NATIVE)
