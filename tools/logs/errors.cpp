#include "logs/errors.hpp"

#include "logs/facts.hpp"

namespace cli {
namespace {

using ac::reason;

const std::vector<known_error>& known_errors() {
  constexpr const char* in_disguise = "often means that the build has no code for the GPU, though it doesn't say so";
  // clang-format off
  static const std::vector<known_error> all = {
      {209, "cudaErrorNoKernelImageForDevice",
       {"CUDA_ERROR_NO_BINARY_FOR_GPU", "no kernel image", "not compiled with any CUDA arch"}, error_class::image,
       reason::none, "means that some code in the process was not built for the GPU"},
      {98, "cudaErrorInvalidDeviceFunction", {"invalid device function"}, error_class::image, reason::none,
       in_disguise},
      {500, "cudaErrorSymbolNotFound", {"CUDA_ERROR_NOT_FOUND", "named symbol not found"}, error_class::image,
       reason::none, in_disguise},
      {13, "cudaErrorInvalidSymbol", {"invalid device symbol"}, error_class::image, reason::none, in_disguise},
      {0, "CUBLAS_STATUS_ARCH_MISMATCH", {}, error_class::image, reason::none,
       "means that this cuBLAS lacks the GPU, or the GPU a feature"},
      {222, "cudaErrorUnsupportedPtxVersion",
       {"CUDA_ERROR_UNSUPPORTED_PTX_VERSION", "compiled with an unsupported toolchain"}, error_class::driver,
       reason::none,
       "means that only PTX fits the GPU, and that a toolkit newer than the driver wrote it. A build that includes "
       "the GPU, or a newer driver, mends that"},
      {218, "cudaErrorInvalidPtx", {"CUDA_ERROR_INVALID_PTX", "PTX JIT compilation failed"}, error_class::driver,
       reason::none,
       "means that the driver could not compile PTX. Drivers before CUDA 11.1 say this of PTX that is too new"},
      {200, "cudaErrorInvalidKernelImage", {"CUDA_ERROR_INVALID_IMAGE", "device kernel image is invalid"},
       error_class::driver, reason::none,
       "often means that the code is compressed or written in a way that is too new for the driver"},
      {300, "cudaErrorInvalidSource", {"CUDA_ERROR_INVALID_SOURCE"}, error_class::driver, reason::none,
       "often means that the code is for another GPU, or too new for the driver"},
      {36, "cudaErrorCallRequiresNewerDriver", {"not supported in the installed CUDA driver"}, error_class::driver,
       reason::none, "means that the program uses a feature of a newer driver"},
      {221, "cudaErrorJitCompilerNotFound", {"CUDA_ERROR_JIT_COMPILER_NOT_FOUND", "PTX JIT compiler library not found"},
       error_class::installation, reason::none,
       "means that the driver's libnvidia-ptxjitcompiler is missing, as in a container that got only libcuda"},
      {223, "cudaErrorJitCompilationDisabled", {"CUDA_ERROR_JIT_COMPILATION_DISABLED", "JIT compilation was disabled"},
       error_class::installation, reason::none,
       "means that only PTX fits the GPU, and that CUDA_DISABLE_PTX_JIT forbids compiling it: unset that"},
      {35, "cudaErrorInsufficientDriver", {"driver version is insufficient", "NVIDIA driver on your system is too old"},
       error_class::old_or_no_driver, reason::none,
       "means that the driver is too old for the program's toolkit, or that the program sees no driver at all"},
      {100, "cudaErrorNoDevice", {"CUDA_ERROR_NO_DEVICE", "no CUDA-capable device", "No CUDA GPUs are available"},
       error_class::unseen, reason::no_device, "means that the program sees a driver, but no GPU"},
      {0, "no driver",
       {"Found no NVIDIA driver", "libcuda.so.1: cannot open", "NVIDIA Driver was not detected",
        "couldn't communicate with the NVIDIA driver"}, error_class::unseen, reason::no_driver,
       "means that the program can't reach NVIDIA's driver"},
      {34, "cudaErrorStubLibrary", {"CUDA_ERROR_STUB_LIBRARY", "driver is a stub library"}, error_class::installation,
       reason::stub_driver,
       "means that the toolkit's stub, which is only for linking, was loaded in place of the driver"},
      {803, "cudaErrorSystemDriverMismatch",
       {"CUDA_ERROR_SYSTEM_DRIVER_MISMATCH", "unsupported display driver / cuda driver",
        "Driver/library version mismatch"}, error_class::installation, reason::driver_mismatch,
       "means that the driver's library and its kernel module are of different releases"},
      {804, "cudaErrorCompatNotSupportedOnDevice",
       {"CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE", "forward compatibility was attempted"}, error_class::installation,
       reason::driver_mismatch, "means that a cuda-compat library was loaded, which this GPU doesn't support"},
      {0, "CPU-only build",
       {"Torch not compiled with CUDA enabled", "CUDA used to build PyTorch: None", "torch%*%v+cpu"},
       error_class::cpu_only, reason::none, "means that this build holds no GPU code at all"},
  };
  // clang-format on
  return all;
}

/// The number in "CUDA error 209" and its like, or -1.
int code_in(const log_cursor& at) {
  const bool of_cuda = has_pattern(at.line(), "cuInit") || at.line().find("cuda") != npos ||
                       at.line().find("CUDA") != npos || at.line().find("Cuda") != npos;
  // make, shells and Docker report exit codes of their own.
  if (at.has("***") || at.has("exit") || at.has("exited") || at.has("non-zero")) return -1;
  for (const char* pattern : {"error %n", "error: %n", "error (%n)", "error = %n", "error #%n", "code %n", "code: %n",
                              "code=%n", "returned %n", "failed: %n", "failure %n"}) {
    auto found = at.find(pattern);
    if (!found) continue;
    const int code = take_number(found->front());
    // Other programs have errors 13, 100 and 500 too, but these numbers are CUDA's alone.
    const bool telling = code == 209 || code == 222 || code == 803 || code == 804;
    if (of_cuda || (telling && starts_with(at.line(), "error"))) return code;
  }
  return -1;
}

void read_runtime_error(log_cursor& at) {
  bool named = false;
  for (const known_error& each : known_errors()) {
    const auto is_there = [&at](const char* sign) { return at.has(sign); };
    const bool by_name = each.name[0] != 'n' && at.has(each.name);
    if (!by_name && std::none_of(each.signs.begin(), each.signs.end(), is_there)) continue;
    at.add({fact_kind::error, each.label()});
    named = true;
  }
  // Words outrank a number: CUDA 10.1 renumbered the errors.
  const int code = named ? -1 : code_in(at);
  for (const known_error& each : known_errors()) {
    if (code > 0 && each.code == code) at.add({fact_kind::error, each.label()});
  }
}

void read_build_error(log_cursor& at) {
  for (const char* pattern :
       {"Unsupported gpu architecture '%*'", "Value '%*' is not defined for option 'gpu", "Unknown CUDA arch (%*)"}) {
    const auto found = at.find(pattern);
    if (found && !found->front().empty()) at.add({fact_kind::refused_arch, std::string(found->front())});
  }
  if (at.has("detected CUDA version")) {
    at.add({fact_kind::build_error,
            at.has("minor version mismatch") ? "nvcc's minor version is not PyTorch's" : nvcc_refused});
  }
  if (at.has("unsupported GNU version")) at.add({fact_kind::build_error, "the host compiler is too new"});
  if (auto limit = at.find("gcc versions later than %n")) {
    at.add({fact_kind::host_compiler, "GCC " + std::to_string(take_number(limit->front()) + 1) + " or later",
            strength::hint});
  }
  if (at.has("CUDA_HOME environment variable is not set") || at.has("No such file or directory: %*nvcc")) {
    at.add({fact_kind::build_error, "no nvcc"});
    at.add({fact_kind::nvcc, "none"});
  }
}

void read_own_check(log_cursor& at) {
  if (const auto found = at.find("is_sm%n")) at.add({fact_kind::own_check, fmt::format("is_sm{}", found->front())});
  if (at.has("only supports Ampere GPUs or newer")) at.add({fact_kind::own_check, "Ampere (sm80) or newer"});
  if (at.has("major == %n && %*minor == %n")) at.add({fact_kind::own_check, "a test of major and minor for equality"});
  if (at.has("not in compiled architectures"))
    at.add({fact_kind::own_check, "a search of the arch list for an exact match"});
  if (at.has("is not compatible with the current PyTorch") || at.has("Found GPU %n %* which is of")) {
    at.add({fact_kind::own_check, "PyTorch's warning", strength::hint});
  }
}

}  // namespace

std::string known_error::label() const { return code == 0 ? name : fmt::format("{} ({})", code, name); }

const known_error* error_labelled(const std::string& label) {
  for (const known_error& each : known_errors()) {
    if (each.label() == label) return &each;
  }
  return nullptr;
}

void read_errors(log_cursor& at) {
  read_runtime_error(at);
  read_build_error(at);
  read_own_check(at);
}

}  // namespace cli
