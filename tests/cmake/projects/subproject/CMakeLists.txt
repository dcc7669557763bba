cmake_minimum_required(VERSION 3.19)
project(subproject LANGUAGES CUDA)

add_subdirectory("${ARCHCOMPAT_SOURCE}" archcompat)
archcompat_architectures(CMAKE_CUDA_ARCHITECTURES GPUS T4)
add_executable(app main.cu)
target_link_libraries(app PRIVATE archcompat::archcompat)
set_target_properties(app PROPERTIES CUDA_STANDARD 14)
archcompat_check(app GPUS T4 H100)
