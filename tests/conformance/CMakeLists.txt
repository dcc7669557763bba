add_library(double_loader SHARED driver.cpp ../doubles/cuda.cpp)
target_link_libraries(double_loader PRIVATE archcompat_warnings zstd)
target_compile_features(double_loader PRIVATE cxx_std_17)
set_target_properties(double_loader PROPERTIES OUTPUT_NAME cuda SOVERSION 1)

# conformance/gpu.sh compiles this. The target only gives clang-tidy and editors its flags.
add_library(conformance_runner OBJECT EXCLUDE_FROM_ALL ../../conformance/gpu/main.cpp)
target_link_libraries(conformance_runner PRIVATE archcompat::archcompat archcompat_warnings)
