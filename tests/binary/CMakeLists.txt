archcompat_add_tests(binary formats.cpp)
target_include_directories(test_binary PRIVATE "${PROJECT_SOURCE_DIR}/tools")
