cmake_minimum_required(VERSION 3.19)
project(user LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(archcompat GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(archcompat)
else()
  find_package(archcompat ${VERSION} REQUIRED COMPONENTS hana)
endif()

add_executable(user main.cpp)
target_link_libraries(user PRIVATE archcompat::hana)

# Built only on request. Configuring it shows that the package has the sources.
add_executable(guarded EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(guarded PRIVATE archcompat::archcompat)
archcompat_guard(guarded)

add_library(vendor UNKNOWN IMPORTED)
set_target_properties(vendor PROPERTIES IMPORTED_LOCATION "${FATBIN}")
archcompat_check(vendor GPUS A100)
