#include <cstdio>

#if defined(STANDARD)
static_assert(__cplusplus == STANDARD, "the guard has changed the standard");
#endif

// The guard must come before this initializer.
const bool said = std::puts("It runs.") >= 0;

int main() { return said ? 0 : 2; }
