archcompat_add_tests(binary formats.cpp)
archcompat_add_tests(toolkit toolkit.cpp TOOLCHAIN)
