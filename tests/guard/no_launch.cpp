// Stands in for the kernels of examples/cpu_fallback, which no packaged nvcc builds for Kepler.

#include "../../examples/cpu_fallback/kernels.hpp"

const char* double_on_gpu(int /*device*/, std::vector<float>& /*values*/) { return "this test launches nothing"; }
