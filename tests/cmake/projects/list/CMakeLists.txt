cmake_minimum_required(VERSION 3.19)
project(list LANGUAGES CXX CUDA)
find_package(archcompat REQUIRED)

add_executable(app ../main.cpp ../kernel.cu)
archcompat_check(app ${CHECK})
