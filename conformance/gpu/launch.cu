#include "launch.cuh"

int main() { launch(); }
