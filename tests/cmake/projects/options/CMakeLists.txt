cmake_minimum_required(VERSION 3.19)
project(options LANGUAGES CXX CUDA)
find_package(archcompat REQUIRED)

set(CMAKE_CUDA_ARCHITECTURES OFF)
set(CMAKE_BUILD_TYPE Release)
add_library(usage INTERFACE)
add_executable(app ../main.cpp ../kernel.cu)
target_link_libraries(app PRIVATE usage)
archcompat_check(app GPUS 12.0 NATIVE)

string(APPEND CMAKE_CUDA_FLAGS " -gencode arch=compute_75,code=sm_75")
string(APPEND CMAKE_CUDA_FLAGS_RELEASE " -gencode arch=compute_80,code=sm_80")
string(APPEND CMAKE_CUDA_FLAGS_DEBUG " -gencode arch=compute_87,code=sm_87")
target_compile_options(app PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-gencode arch=compute_86,code=sm_86>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--options-file=${CMAKE_CURRENT_SOURCE_DIR}/more.txt>" "$<$<COMPILE_LANGUAGE:CXX>:-DARCH=sm_120>")
target_compile_options(usage INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:-gencode=arch=compute_89,code=sm_89>")
