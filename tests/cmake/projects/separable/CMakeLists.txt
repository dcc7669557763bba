cmake_minimum_required(VERSION 3.19)
project(separable LANGUAGES CXX CUDA)
find_package(archcompat REQUIRED)

add_executable(app caller.cu callee.cu)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES 80)
archcompat_check(app GPUS A100 NATIVE DRIVER 580)
archcompat_check(app GPUS H100 DRIVER ${DRIVER})
