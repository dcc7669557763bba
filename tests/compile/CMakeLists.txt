archcompat_add_tests(compile assertions.cpp TOOLCHAIN)
