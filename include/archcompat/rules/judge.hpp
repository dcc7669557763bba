#pragma once

// The verdict on one module, and so on an arch list.

#include <archcompat/model/build.hpp>
#include <archcompat/rules/driver_limits.hpp>

ARCHCOMPAT_BEGIN_COLD
namespace detail {

[[nodiscard]] constexpr bool only_lto(span<image> images) noexcept {
  for (const image& i : images) {
    if (i.kind != image_kind::lto) return false;
  }
  return !images.empty();
}

/// What the link step keeps of relocatable code.
[[nodiscard]] constexpr span<image> cubins_of(const build& b) noexcept {
  const span<image> all = b.images();
  std::size_t cubins = 0;
  while (cubins < all.size() && all[cubins].kind == image_kind::cubin) ++cubins;
  return {all.begin(), cubins};
}

/// Whether an image that the rules can't judge might be for this GPU.
[[nodiscard]] constexpr bool may_hide_a_fit(span<image> images, cc device) noexcept {
  for (const image& i : images) {
    if ((i.kind == image_kind::unknown || i.kind == image_kind::tile) && i.target.cc <= device) return true;
  }
  return false;
}

/// What happens if just the images that fit at least as surely as `least` do fit. The pick is final.
[[nodiscard]] constexpr verdict outcome(span<image> images, toolkit built_with, const conditions& on,
                                        answer least) noexcept {
  demands asked(on);
  asked.require(need_of_toolkit(built_with), reason::driver_too_old);
  const image picked = pick_image(images, on, least);
  if (!picked.target.cc.known()) {
    const conditions with_jit{on.device, on.driver, {on.jit.forced, false}};
    const bool only_ptx_fits = on.jit.disabled && pick_image(images, with_jit, least).target.cc.known();
    const bool open = only_lto(images) || may_hide_a_fit(images, on.device);
    asked.fail(open ? reason::unsettled : only_ptx_fits ? reason::jit_disabled : reason::no_image);
    return asked.result(status::unknown, picked);
  }
  if (fits(picked, on.device, on.driver) == answer::in_doubt &&
      fits(picked, on.device, first_driver_with(since::tegra_takes_more_cubins)) == answer::yes) {
    asked.require({since::tegra_takes_more_cubins}, reason::unsettled);
  }
  if (picked.kind == image_kind::ptx) asked.require({first_with_isa(picked.isa)}, reason::ptx_too_new);
  if (picked.compression == compression::zstd) asked.require({since::zstd_images}, reason::compression_too_new);
  for (const image& unpicked : images) {
    if (unpicked.compression != compression::zstd) continue;
    asked.require({since::zstd_images}, reason::unsettled);
    break;
  }
  return asked.result(picked.kind == image_kind::cubin ? status::native : status::jit, picked);
}

/// Where every outcome loads, the worse one; where all fail, a failure; otherwise unknown.
[[nodiscard]] constexpr verdict either(const verdict& sure, const verdict& hoped) noexcept {
  if (sure.loads() && hoped.loads()) return sure.status() >= hoped.status() ? sure : hoped;
  if (sure.fails() && hoped.fails()) return sure;
  if (sure.loads() && !hoped.fails()) return sure;
  return {status::unknown, reason::unsettled, newer_of(sure.min_driver(), hoped.min_driver())};
}

}  // namespace detail

/// The verdict on one module.
[[nodiscard]] constexpr verdict judge_module(span<image> images, toolkit built_with, conditions on) noexcept {
  if (!on.device.known()) return {status::unknown, reason::unsettled};
  on.device = detail::as_reported(on.device, on.driver);
  const verdict sure = detail::outcome(images, built_with, on, answer::yes);
  if (detail::pick_image(images, on, answer::in_doubt) == sure.picked()) return sure;
  return detail::either(sure, detail::outcome(images, built_with, on, answer::in_doubt));
}

/// The verdict on a module that was linked from relocatable code (-rdc). If none of its cubins fits, a driver as
/// new as the toolkit links it again from its parts, each of which then needs an image that fits.
[[nodiscard]] constexpr verdict judge_linked(span<image> linked, span<span<image>> parts, toolkit built_with,
                                             conditions on) noexcept {
  const verdict direct = judge_module(linked, built_with, on);
  if (direct.picked().target.cc.known() || parts.empty() || !on.device.known()) return direct;
  on.device = detail::as_reported(on.device, on.driver);
  detail::demands asked(on);
  asked.require({built_with}, reason::driver_too_old);
  image picked;
  for (const span<image> part : parts) {
    const verdict of_part = judge_module(part, built_with, on);
    asked.include(of_part);
    if (detail::only_lto(part)) asked.fail(reason::no_image);
    if (parts.size() == 1) picked = of_part.picked();
  }
  const verdict relinked = asked.result(status::jit, picked);
  return direct.fails() || relinked.loads() ? relinked : direct;
}

/// The verdict on an arch list. It is unknown if the list is malformed or refused, since nothing gets built.
[[nodiscard]] constexpr verdict judge(const build& b, const conditions& on) noexcept {
  if (!b.accepted()) return {status::unknown, reason::unsettled};
  const span<image> all = b.images();
  if (all.empty()) return {};
  if (!b.relocatable() || detail::only_lto(all)) return judge_module(all, b.toolkit(), on);
  return judge_linked(detail::cubins_of(b), {&all, 1}, b.toolkit(), on);
}

[[nodiscard]] constexpr verdict judge(const build& b, cc device, const driver& d = {}) noexcept {
  return judge(b, conditions{device, d});
}

/// The build loads on the GPU, natively or through JIT.
[[nodiscard]] constexpr bool covers(const build& b, cc device, const driver& d = {}) noexcept {
  return judge(b, device, d).loads();
}

/// The build has a cubin for the GPU.
[[nodiscard]] constexpr bool covers_natively(const build& b, cc device, const driver& d = {}) noexcept {
  return judge(b, device, d).status() == status::native;
}

ARCHCOMPAT_END_COLD
