cmake_minimum_required(VERSION 3.19)
project(per_source LANGUAGES CXX CUDA)
find_package(archcompat REQUIRED)

add_executable(app ../main.cpp ../kernel.cu ../hopper.cu)
set_target_properties(app PROPERTIES CUDA_ARCHITECTURES OFF)
archcompat_check(app GPUS A100 NATIVE ${MORE})
set_source_files_properties(../kernel.cu PROPERTIES COMPILE_OPTIONS -arch=sm_80)
set_source_files_properties(../hopper.cu PROPERTIES COMPILE_FLAGS -arch=${HOPPER})
