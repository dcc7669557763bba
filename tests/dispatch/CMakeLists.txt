find_path(ARCHCOMPAT_HANA_INCLUDE boost/hana.hpp REQUIRED)

archcompat_add_tests(dispatch dispatch.cpp)
target_include_directories(test_dispatch SYSTEM PRIVATE "${ARCHCOMPAT_HANA_INCLUDE}")
archcompat_add_tests(features features.cpp TOOLCHAIN)
