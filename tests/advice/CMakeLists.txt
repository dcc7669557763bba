archcompat_add_tests(advice advice.cpp)
