#pragma once

#include <vector>

/// Gives null, or what went wrong.
const char* double_on_gpu(int device, std::vector<float>& values);
