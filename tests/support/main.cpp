// Catch2 2.x has no library with a main().
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
