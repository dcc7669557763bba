// What archcompat_guard(TARGET) adds to a program.

#include <archcompat.h>

namespace {

// 101 is the first priority that a program may use, so its own initializers, which may launch kernels, come later.
[[gnu::constructor(101)]] void guard_at_start() { archcompat_guard(); }

}  // namespace
