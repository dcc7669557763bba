#pragma once

// The best of several builds.

#include <archcompat/report/assess.hpp>

ARCHCOMPAT_BEGIN_COLD

struct ARCHCOMPAT_PUBLIC choice {
  ARCHCOMPAT_HIDDEN static constexpr std::size_t none = ~std::size_t{0};

  /// The position of the best build, or `none` if no build is known to load on every device.
  std::size_t best = none;
  /// One for each build, in the order given.
  std::vector<report> reports;

  [[nodiscard]] ARCHCOMPAT_HIDDEN bool found() const noexcept { return best != none; }
};

namespace detail {

/// What makes one build that loads better than another, most important first.
struct merit {
  /// The devices that need no JIT.
  int native_devices = 0;
  /// The sum of the archs that are picked: code made for a GPU beats code for an older one.
  int nearness = 0;
  toolkit newest_used;

  explicit merit(const report& judged) noexcept {
    for (const device_result& device : judged.devices()) {
      native_devices += device.verdict.status() == status::native ? 1 : 0;
      cc highest;
      for (const file_result& file : device.files) {
        if (!file.subject) continue;
        if (judged.files()[file.file].toolkit > newest_used) newest_used = judged.files()[file.file].toolkit;
        for (const verdict& group : file.groups) {
          if (group.picked().target.cc > highest) highest = group.picked().target.cc;
        }
      }
      nearness += arch_number(highest);
    }
  }

  [[nodiscard]] bool beats(const merit& other) const noexcept {
    if (native_devices != other.native_devices) return native_devices > other.native_devices;
    return nearness != other.nearness ? nearness > other.nearness : newest_used > other.newest_used;
  }
};

}  // namespace detail

/// Among the builds that load, prefers native code to JIT, then the nearer arch, the newer toolkit, and the earlier
/// in the list.
[[nodiscard]] inline choice choose(std::vector<report> builds) {
  choice result{choice::none, std::move(builds)};
  for (std::size_t i = 0; i < result.reports.size(); ++i) {
    if (!result.reports[i].verdict().loads()) continue;
    if (!result.found() || detail::merit(result.reports[i]).beats(detail::merit(result.reports[result.best])))
      result.best = i;
  }
  return result;
}

ARCHCOMPAT_END_COLD
