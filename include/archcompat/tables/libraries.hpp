#pragma once

#include <archcompat/model/config.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

// clang-format off
/// NVIDIA's libraries, without "lib", "_static", a version or an ending. Whole names, since libcublas_helper.so
/// is somebody else's.
inline constexpr const char* nvidia_libraries[] = {
    "cublas", "cublasLt", "cublasmp", "nvblas",
    "cuda", "cudadevrt", "cudart", "cufile", "cupti", "nvJitLink", "nvrtc", "nvrtc-builtins", "nvperf_host", "nvperf_target",
    "cudnn", "cudnn_adv", "cudnn_adv_infer", "cudnn_adv_train", "cudnn_cnn", "cudnn_cnn_infer", "cudnn_cnn_train",
    "cudnn_engines_precompiled", "cudnn_engines_runtime_compiled", "cudnn_engines_tensor_ir", "cudnn_ext",
    "cudnn_graph", "cudnn_heuristic", "cudnn_ops", "cudnn_ops_infer", "cudnn_ops_train",
    "cudss", "cufft", "cufftMp", "cufftw", "curand",
    "cusolver", "cusolverMg", "cusolverMp", "cusparse", "cusparseLt",
    "custatevec", "cutensor", "cutensorMg", "cutensornet",
    "nccl", "nvshmem", "nvshmem_device", "nvshmem_host",
    "nppc", "nppial", "nppicc", "nppicom", "nppidei", "nppif", "nppig", "nppim", "nppist", "nppisu", "nppitc", "npps",
    "nvcomp", "nvgraph", "nvinfer", "nvinfer_lean", "nvinfer_plugin", "nvjpeg", "nvjpeg2k", "nvtiff",
};
// clang-format on

}  // namespace detail
ARCHCOMPAT_END
