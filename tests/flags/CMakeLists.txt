archcompat_add_tests(flags measured.cpp readers.cpp writers.cpp plan.cpp commands.cpp)
archcompat_add_tests(flags_differential differential.cpp TOOLCHAIN)
