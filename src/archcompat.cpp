// All the code of the compiled mode and of <archcompat.h>. Compile it as C++17 into each program or shared library.

#define ARCHCOMPAT_IMPLEMENTATION
#include <archcompat/guard.hpp>
