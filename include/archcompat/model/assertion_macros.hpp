#pragma once

// What the two assertion macros are made of. Each GPU and reason has a static_assert of its own, since a fixed message
// with the stringified argument is the one form that reads well on every compiler.

#include <archcompat/model/config.hpp>

#define ARCHCOMPAT_DETAIL_NEW_NAME ARCHCOMPAT_DETAIL_PASTE(archcompat_assertion_, __COUNTER__)

// An enumerator holds each result, since it can be declared in any scope and is worked out once. nvcc lets no kernel
// call a host function, even for a constant, but it does let a class within the kernel do so. Other compilers don't let
// such a class read a local build.
#if defined(__NVCC__)
#define ARCHCOMPAT_DETAIL_CONSTANT(name, expression) \
  struct name {                                      \
    enum { value = static_cast<int>(expression) };   \
  };
#define ARCHCOMPAT_DETAIL_VALUE(name) static_cast<int>(name::value)
#else
#define ARCHCOMPAT_DETAIL_CONSTANT(name, expression) enum { name = static_cast<int>(expression) };
#define ARCHCOMPAT_DETAIL_VALUE(name) static_cast<int>(name)
#endif

/// Fails with the message if the constant of that name has the denied value.
#define ARCHCOMPAT_DETAIL_DENY(name, denied, message) \
  static_assert(ARCHCOMPAT_DETAIL_VALUE(name) != static_cast<int>(denied), "archcompat: " message);

#define ARCHCOMPAT_DETAIL_BAD_GPU " is not a compute capability, nor the name of one known GPU"

// clang-format off
#define ARCHCOMPAT_DETAIL_EXPAND(x) x
#define ARCHCOMPAT_DETAIL_EACH_1(f, b, g) f(ARCHCOMPAT_DETAIL_NEW_NAME, b, g, #g)
#define ARCHCOMPAT_DETAIL_EACH_2(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_1(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_3(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_2(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_4(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_3(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_5(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_4(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_6(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_5(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_7(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_6(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_8(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_7(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_9(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_8(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_10(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_9(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_11(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_10(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_12(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_11(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_13(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_12(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_14(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_13(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_15(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_14(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_16(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_15(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_17(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_16(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_18(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_17(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_19(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_18(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_20(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_19(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_21(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_20(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_22(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_21(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_23(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_22(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_24(f, b, g, ...) ARCHCOMPAT_DETAIL_EACH_1(f, b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_23(f, b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_NTH(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, _18, _19, _20, _21, _22, _23, _24, n, ...) n
#define ARCHCOMPAT_DETAIL_COUNT(...) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_NTH(__VA_ARGS__, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0))
// clang-format on

/// Expands f(a new name, b, GPU, "GPU") for each of up to 24 GPUs.
#define ARCHCOMPAT_DETAIL_FOR_EACH_GPU(f, b, ...) \
  ARCHCOMPAT_DETAIL_EXPAND(                       \
      ARCHCOMPAT_DETAIL_PASTE(ARCHCOMPAT_DETAIL_EACH_, ARCHCOMPAT_DETAIL_COUNT(__VA_ARGS__))(f, b, __VA_ARGS__))
