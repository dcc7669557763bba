add_library(double_loader SHARED driver.cpp ../doubles/cuda.cpp)
target_link_libraries(double_loader PRIVATE archcompat_warnings zstd)
target_compile_features(double_loader PRIVATE cxx_std_17)
set_target_properties(double_loader PROPERTIES OUTPUT_NAME cuda SOVERSION 1)

archcompat_add_script_tests(conformance conformance.py)
