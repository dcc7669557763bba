// load FATBIN: hands a fatbin to the driver, and launches its kernel. Host code only.

#include <unistd.h>

#include <fstream>
#include <iterator>
#include <vector>

#include "driver.cuh"
#include "protocol.hpp"

namespace {

void stop_unless(CUresult result, const char* word) {
  if (result == CUDA_SUCCESS) return;
  const char* name = nullptr;
  DRIVER(cuGetErrorName)(result, &name);
  std::printf("%s %d %s\n", word, static_cast<int>(result), name != nullptr ? name : "");
  std::exit(0);
}

void prepare(CUresult result) { stop_unless(result, "broken"); }
void attempt(CUresult result) { stop_unless(result, "error"); }

}  // namespace

int main(int count, char** words) {
  alarm(conformance::seconds_for_a_case);
  std::ifstream file(count == 2 ? words[1] : "", std::ios::binary);
  const std::vector<char> fatbin(std::istreambuf_iterator<char>(file), {});
  if (fatbin.empty()) return std::puts("broken there is no fatbin");

  CUdevice device = 0;
  CUcontext context = nullptr;
  CUdeviceptr place = 0;
  unsigned tag = 0;
  prepare(DRIVER(cuInit)(0));
  prepare(DRIVER(cuDeviceGet)(&device, 0));
  prepare(DRIVER(cuDevicePrimaryCtxRetain)(&context, device));
  prepare(DRIVER(cuCtxSetCurrent)(context));
  prepare(DRIVER(cuMemAlloc)(&place, sizeof tag));
  prepare(DRIVER(cuMemcpyHtoD)(place, &tag, sizeof tag));

  // Under lazy loading, any of these may be the first to see that no image will do.
  CUmodule module = nullptr;
  CUfunction kernel = nullptr;
  void* arguments[] = {&place};
  attempt(DRIVER(cuModuleLoadData)(&module, fatbin.data()));
  attempt(DRIVER(cuModuleGetFunction)(&kernel, module, "report"));
  attempt(DRIVER(cuLaunchKernel)(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  attempt(DRIVER(cuCtxSynchronize)());

  prepare(DRIVER(cuMemcpyDtoH)(&tag, place, sizeof tag));
  std::printf("ran %u\n", tag);
}
