__device__ int answer();
__global__ void ask(int* out) { *out = answer(); }
int main() {}
