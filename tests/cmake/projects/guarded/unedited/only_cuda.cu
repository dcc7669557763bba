#include <cstdio>

__global__ void fill(int* out) { *out = 1; }

int main() { std::puts("It runs."); }
