// A double of libnvidia-ml.so.1. GPU 1 has the UUID GPU-11111111-aaaa.

#include "script.hpp"

namespace {

constexpr int not_supported = 3;

char handles[1024];

int index_of(void* handle) { return static_cast<int>(static_cast<char*>(handle) - handles); }

}  // namespace

extern "C" {

int nvmlInit_v2() {
  script::trace("nvmlInit");
  return 0;
}

int nvmlShutdown() { return 0; }

int nvmlSystemGetDriverVersion(char* text, unsigned size) {
  const char* const number = std::getenv("DOUBLE_DRIVER");
  if (number == nullptr) return not_supported;
  std::snprintf(text, size, "%s", number);
  return 0;
}

int nvmlDeviceGetCount_v2(unsigned* count) {
  *count = static_cast<unsigned>(script::gpus());
  return 0;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, void** handle) {
  *handle = handles + index;
  return 0;
}

int nvmlDeviceGetCudaComputeCapability(void* handle, int* major_number, int* minor_number) {
  *major_number = script::at(index_of(handle)).major_number;
  *minor_number = script::at(index_of(handle)).minor_number;
  return script::number("DOUBLE_NVML_ERROR");
}

int nvmlDeviceGetName(void* handle, char* name, unsigned size) {
  std::snprintf(name, size, "%s", script::at(index_of(handle)).name);
  return 0;
}

int nvmlDeviceGetUUID(void* handle, char* uuid, unsigned size) {
  std::snprintf(uuid, size, "GPU-%08d-aaaa", index_of(handle) * 11111111);
  return 0;
}
}
