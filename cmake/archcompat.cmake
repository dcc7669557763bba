# archcompat_check() and archcompat_architectures(). Whoever includes this sets the global property
# ARCHCOMPAT_INCLUDE_DIR to the folder of the headers.

if(CMAKE_VERSION VERSION_LESS 3.19)
  message(FATAL_ERROR "archcompat needs CMake 3.19 or later")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.19...3.31)
foreach(_archcompat_part IN ITEMS project helper toolkit architectures contents this_build check export)
  include("${CMAKE_CURRENT_LIST_DIR}/module/${_archcompat_part}.cmake")
endforeach()
unset(_archcompat_part)
cmake_policy(POP)
