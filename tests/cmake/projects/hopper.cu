__global__ void hopper_only(int* out) { *out = 90; }
void launch_on_hopper(int* out) { hopper_only<<<1, 1>>>(out); }
