archcompat_add_tests(command situations.cpp)
