cmake_minimum_required(VERSION 3.19)
project(late_change LANGUAGES CXX CUDA)
find_package(archcompat REQUIRED)

add_subdirectory(inner)
cmake_language(DEFER CALL set_target_properties app PROPERTIES CUDA_ARCHITECTURES ${LATE})
