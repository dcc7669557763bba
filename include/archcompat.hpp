#pragma once

// The compile-time checks, and the guard: guard(), require() and check().

#include <archcompat/compile_time.hpp>
#include <archcompat/guard/api.hpp>

// nvcc parses this file once more for each arch, and needs no host code there.
#if !defined(__CUDA_ARCH__) || !defined(__NVCC__)
#include <archcompat/guard/enforce.hpp>
#include <archcompat/report/json.hpp>
#endif
