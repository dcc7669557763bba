archcompat_add_tests(dispatch dispatch.cpp)
target_link_libraries(test_dispatch PRIVATE archcompat::hana)
archcompat_add_tests(features features.cpp TOOLCHAIN)
