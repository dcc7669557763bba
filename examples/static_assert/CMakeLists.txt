cmake_minimum_required(VERSION 3.19)
project(static_assert_example LANGUAGES CXX)

find_package(archcompat REQUIRED)

add_executable(static_assert_example main.cpp)
target_link_libraries(static_assert_example PRIVATE archcompat::archcompat)
