archcompat_add_tests(binary formats.cpp)
archcompat_add_tests(toolkit toolkit.cpp TOOLCHAIN)
target_include_directories(test_binary PRIVATE "${PROJECT_SOURCE_DIR}/tools")
