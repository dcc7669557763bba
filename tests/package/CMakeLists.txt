archcompat_add_tests(package consumers.cpp TOOLCHAIN)
archcompat_add_script_tests(package packages.py)
archcompat_add_script_tests(package adopting.py)
