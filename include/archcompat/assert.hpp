#pragma once

// ARCHCOMPAT_ASSERT_COVERS. Each GPU and reason has a static_assert of its own, since a fixed message with the
// stringified argument is the one form that reads well on every compiler.

#include <archcompat/flags/gpu.hpp>
#include <archcompat/rules/judge.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

enum class shortfall { none, bad_gpu, no_image, ptx_too_new, no_driver_fits, unsettled };

/// A list that is malformed or refused has an assertion of its own, and no shortfall on each GPU besides.
[[nodiscard]] constexpr shortfall shortfall_of(const build& b, cc device) noexcept {
  const verdict v = judge(b, device);
  if (v.loads() || !b.accepted()) return shortfall::none;
  if (!v.fails()) return shortfall::unsettled;
  if (v.problems().has(reason::no_image)) return shortfall::no_image;
  return v.reason() == reason::ptx_too_new ? shortfall::ptx_too_new : shortfall::no_driver_fits;
}

[[nodiscard]] constexpr shortfall shortfall_of(const build& b, std::string_view name) noexcept {
  const gpu_id id = gpu(name);
  return id.ok() ? shortfall_of(b, id) : shortfall::bad_gpu;
}

}  // namespace detail
ARCHCOMPAT_END

#define ARCHCOMPAT_DETAIL_DENY(found, what, message)                                                \
  static_assert(static_cast<int>(found) != static_cast<int>(::archcompat::detail::shortfall::what), \
                "archcompat: " message)

// An enumerator holds the result, since it can be declared in any scope and is worked out once.
#define ARCHCOMPAT_DETAIL_COVERS_AS(found, b, gpu, name)                                                               \
  enum { found = static_cast<int>(::archcompat::detail::shortfall_of(b, gpu)) };                                       \
  ARCHCOMPAT_DETAIL_DENY(found, bad_gpu, name " is not a compute capability, nor the name of one known GPU");          \
  ARCHCOMPAT_DETAIL_DENY(found, no_image,                                                                              \
                         "GPU " name " is not covered (no_image): no cubin or PTX in the build fits it");              \
  ARCHCOMPAT_DETAIL_DENY(found, ptx_too_new,                                                                           \
                         "GPU " name " is not covered (ptx_too_new): no driver that supports it reads this PTX");      \
  ARCHCOMPAT_DETAIL_DENY(found, no_driver_fits,                                                                        \
                         "GPU " name " is not covered (driver_too_old): no driver that supports it loads this build"); \
  ARCHCOMPAT_DETAIL_DENY(found, unsettled, "GPU " name " may not be covered (unsettled): the flags don't prove it");
#define ARCHCOMPAT_DETAIL_COVERS(b, gpu) \
  ARCHCOMPAT_DETAIL_COVERS_AS(ARCHCOMPAT_DETAIL_PASTE(archcompat_shortfall_, __COUNTER__), b, gpu, #gpu)

// clang-format off
#define ARCHCOMPAT_DETAIL_EXPAND(x) x
#define ARCHCOMPAT_DETAIL_EACH_1(b, g) ARCHCOMPAT_DETAIL_COVERS(b, g)
#define ARCHCOMPAT_DETAIL_EACH_2(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_1(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_3(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_2(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_4(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_3(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_5(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_4(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_6(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_5(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_7(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_6(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_8(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_7(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_9(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_8(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_10(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_9(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_11(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_10(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_12(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_11(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_13(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_12(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_14(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_13(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_15(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_14(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_16(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_15(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_17(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_16(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_18(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_17(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_19(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_18(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_20(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_19(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_21(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_20(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_22(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_21(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_23(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_22(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_EACH_24(b, g, ...) ARCHCOMPAT_DETAIL_COVERS(b, g) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_EACH_23(b, __VA_ARGS__))
#define ARCHCOMPAT_DETAIL_NTH(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, _18, _19, _20, _21, _22, _23, _24, n, ...) n
#define ARCHCOMPAT_DETAIL_COUNT(...) ARCHCOMPAT_DETAIL_EXPAND(ARCHCOMPAT_DETAIL_NTH(__VA_ARGS__, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0))
// clang-format on

/// Fails the compile unless the build loads on each of up to 24 GPUs, given as for gpu() or as constants of type cc.
#define ARCHCOMPAT_ASSERT_COVERS(b, ...)                                                                      \
  static_assert((b).accepted(), "archcompat: the toolkit refuses the arch list of " #b);                      \
  ARCHCOMPAT_DETAIL_EXPAND(                                                                                   \
      ARCHCOMPAT_DETAIL_PASTE(ARCHCOMPAT_DETAIL_EACH_, ARCHCOMPAT_DETAIL_COUNT(__VA_ARGS__))(b, __VA_ARGS__)) \
  static_assert(true, "")
