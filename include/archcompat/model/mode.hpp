#pragma once

// Where the guard's functions are defined: in each file that includes them, or in one file of the program.
//   (nothing)                   header-only
//   ARCHCOMPAT_COMPILED         this file gets only declarations
//   ARCHCOMPAT_IMPLEMENTATION   this file holds the definitions for those that get only declarations

#include <archcompat/model/config.hpp>

#if defined(ARCHCOMPAT_COMPILED) && !defined(ARCHCOMPAT_IMPLEMENTATION)
#define ARCHCOMPAT_DETAIL_DEFINED_ELSEWHERE
#endif

// nvcc parses a file once more for each arch, and needs no host code there.
#if defined(ARCHCOMPAT_DETAIL_DEFINED_ELSEWHERE) || (defined(__CUDA_ARCH__) && defined(__NVCC__))
#define ARCHCOMPAT_DETAIL_DECLARATIONS_ONLY
#endif

// ARCHCOMPAT_DETAIL_ENTRY starts the definition of a function that other files may call. It stays inline where it can,
// so that two static libraries that each hold the implementation link together.
#if !defined(ARCHCOMPAT_IMPLEMENTATION)
#define ARCHCOMPAT_DETAIL_ENTRY inline
#elif defined(__GNUC__)
#define ARCHCOMPAT_DETAIL_ENTRY __attribute__((used)) inline
#else
#define ARCHCOMPAT_DETAIL_ENTRY
#endif
