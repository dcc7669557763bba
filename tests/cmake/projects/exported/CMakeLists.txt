cmake_minimum_required(VERSION 3.19)
project(exported LANGUAGES CXX CUDA)
set(CMAKE_CUDA_ARCHITECTURES 80-real)
include(../bring_in.cmake)

add_library(headers STATIC ../kernel.cu headers.cpp)
target_link_libraries(headers PRIVATE archcompat::archcompat)
archcompat_check(headers GPUS A100)

add_library(wrapped STATIC headers.cpp)
target_link_libraries(wrapped PRIVATE "$<BUILD_INTERFACE:archcompat::archcompat>")

add_library(compiled STATIC compiled.cpp)
target_link_libraries(compiled PRIVATE archcompat::compiled)

install(TARGETS headers wrapped compiled EXPORT mine)
install(EXPORT mine NAMESPACE mine:: FILE mine-config.cmake DESTINATION lib/cmake/mine)
export(EXPORT mine NAMESPACE mine:: FILE mine-config.cmake)
