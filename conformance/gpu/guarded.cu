// Holds the guard to its promises, and then launches. With FORK set: require(), and a launch in a forked child.

#include <sys/wait.h>

#include <archcompat.hpp>

#include "driver.cuh"
#include "launch.cuh"

namespace {

void stop(const char* line) {
  std::puts(line);
  std::exit(0);
}

void launch_after_guard() {
  archcompat::guard();
  CUcontext current = nullptr;
  if (DRIVER(cuCtxGetCurrent)(&current) != CUDA_SUCCESS) stop("broken cuCtxGetCurrent failed");
  if (current != nullptr) stop("fault a context is current");
  int count = 0;
  if (DRIVER(cuDeviceGetCount)(&count) != CUDA_SUCCESS) stop("broken cuDeviceGetCount failed");
  for (int index = 0; index < count; ++index) {
    CUdevice device = 0;
    unsigned flags = 0;
    int active = 0;
    if (DRIVER(cuDeviceGet)(&device, index) != CUDA_SUCCESS ||
        DRIVER(cuDevicePrimaryCtxGetState)(device, &flags, &active) != CUDA_SUCCESS) {
      stop("broken the state of a device is not to be had");
    }
    if (active != 0) stop("fault a primary context is active");
  }
  if (cudaPeekAtLastError() != cudaSuccess) stop("fault an error is pending");
  launch();
}

void launch_after_fork() {
  archcompat::require();
  int count = 0;
  if (DRIVER(cuDeviceGetCount)(&count) == CUDA_SUCCESS) stop("fault CUDA was initialised; perhaps NVML has no answer");
  const pid_t child = fork();
  if (child == 0) return launch();
  if (child < 0 || waitpid(child, nullptr, 0) != child) stop("broken fork failed");
}

}  // namespace

int main() {
  alarm(conformance::seconds_for_a_case);
  std::getenv("FORK") != nullptr ? launch_after_fork() : launch_after_guard();
}
