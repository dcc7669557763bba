#include <cstdio>

// The guard must come before this initializer.
const bool said = std::puts("It runs.") >= 0;

int main() { return said ? 0 : 2; }
