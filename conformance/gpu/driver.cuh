#pragma once

#include <cuda.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

inline void* driver_function(const char* name) {
  void* const library = dlopen("libcuda.so.1", RTLD_NOW);
  void* const function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function != nullptr) return function;
  std::printf("broken %s\n", dlerror());
  std::exit(0);
}

// cuda.h gives each function its type, and its real name, such as cuMemAlloc_v2.
#define DRIVER_NAME(function) #function
#define DRIVER(function) reinterpret_cast<decltype(&(function))>(driver_function(DRIVER_NAME(function)))
