cmake_minimum_required(VERSION 3.19)
project(tidy LANGUAGES CXX CUDA)
include(../bring_in.cmake)

add_library(hopper INTERFACE)
target_compile_options(hopper INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-gencode arch=compute_90,code=sm_90>")
add_library(kernels STATIC ../asserts.cpp ../kernel.cu)
target_link_libraries(kernels PRIVATE archcompat::archcompat hopper)
archcompat_check(kernels GPUS H100)
