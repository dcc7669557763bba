# The cases compile these. This target only gives clang-tidy and editors their flags.
add_library(cmake_case_sources OBJECT EXCLUDE_FROM_ALL ../../cmake/helper/main.cpp ../../examples/makefile/main.cpp
  projects/show.cpp ../package/user/main.cpp)
target_link_libraries(cmake_case_sources PRIVATE archcompat::archcompat archcompat_warnings)
target_compile_definitions(cmake_case_sources PRIVATE "ARCHCOMPAT_ARCHS=\"-arch=sm_75\"")
