cmake_minimum_required(VERSION 3.19)
project(architectures LANGUAGES NONE)
find_package(archcompat REQUIRED)

archcompat_architectures(list ${ASK})
message(STATUS "The list is <${list}>")
