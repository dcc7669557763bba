// The second part of a program with relocatable code.

__device__ unsigned one() { return 1; }
