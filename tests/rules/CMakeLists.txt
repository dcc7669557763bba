archcompat_add_tests(rules tables.cpp verdicts.cpp)
