// Uses a GPU that the program has code for, or else the CPU.

#include <archcompat.hpp>
#include <cstdio>

#include "kernels.hpp"

int main() {
  std::vector<float> values{1, 2, 3};

  const archcompat::report report = archcompat::check();
  const std::vector<int> usable = report.usable_devices();
  bool done = false;
  if (usable.empty()) {
    std::fputs(report.text().c_str(), stdout);
  } else {
    std::printf("Using GPU %d.\n", usable[0]);
    const char* const error = double_on_gpu(usable[0], values);
    if (error != nullptr) std::printf("That failed: %s\n", error);
    done = error == nullptr;
  }
  if (!done) {
    std::puts("Using the CPU.");
    for (float& value : values) value *= 2;
  }
  std::printf("%g %g %g\n", values[0], values[1], values[2]);
}
