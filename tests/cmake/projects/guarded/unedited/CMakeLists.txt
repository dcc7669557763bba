add_executable(only_cuda only_cuda.cu)

add_executable(only_c only_c.c)
target_link_libraries(only_c kernels)

add_executable(old_cxx old_cxx.cpp)
target_link_libraries(old_cxx PRIVATE kernels)
target_compile_definitions(old_cxx PRIVATE STANDARD=201402L)
target_precompile_headers(old_cxx PRIVATE <cstdio>)
set_property(TARGET old_cxx PROPERTY UNITY_BUILD ON)
