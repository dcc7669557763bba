cmake_minimum_required(VERSION 3.19)
project(user LANGUAGES CXX)
set(CMAKE_DISABLE_FIND_PACKAGE_archcompat ON)
find_package(mine REQUIRED)

add_executable(user main.cpp)
target_link_libraries(user PRIVATE mine::headers mine::wrapped mine::compiled)
