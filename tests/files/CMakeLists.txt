archcompat_add_tests(files files.cpp)
add_dependencies(test_files archcompat_cli)
