archcompat_add_tests(package consumers.cpp TOOLCHAIN)
