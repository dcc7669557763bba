archcompat_add_tests(command situations.cpp usage.cpp explain.cpp doctor.cpp fleets.cpp releases.cpp)
add_dependencies(test_command archcompat_cli double_cuda double_nvml)
