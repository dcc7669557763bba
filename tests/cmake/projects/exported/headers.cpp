#include <archcompat/flags/gpu.hpp>

bool is_a_gpu(const char* name) { return archcompat::gpu(name).ok(); }
