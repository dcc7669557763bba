cmake_minimum_required(VERSION 3.19)
project(this_build LANGUAGES CXX CUDA)
find_package(archcompat REQUIRED)

add_executable(app ../show.cpp ../kernel.cu)
target_link_libraries(app PRIVATE archcompat::archcompat)
target_compile_options(app PRIVATE "$<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<CONFIG:Release>>:-gencode=arch=compute_90,code=sm_90>")
archcompat_check(app ${CHECK})
