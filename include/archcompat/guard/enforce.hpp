#pragma once

// What guard() and require() do about a report.

#include <archcompat/guard/survey.hpp>
#include <archcompat/report/text.hpp>
#include <cstdio>

#if defined(_MSC_VER)
#include <intrin.h>
#endif

ARCHCOMPAT_BEGIN
namespace detail {

/// True for the first caller only. A lock, even that of a local static, could deadlock with the loader's when one
/// thread is in a library's initializer.
[[nodiscard]] inline bool first_to(bool& flag) noexcept {
#if defined(_MSC_VER) && !defined(__clang__)
  return _InterlockedExchange8(reinterpret_cast<char*>(&flag), 1) == 0;
#else
  return !__atomic_test_and_set(&flag, __ATOMIC_ACQ_REL);
#endif
}

inline void say(const options& chosen, const std::string& text) {
  if (chosen.log != nullptr) return chosen.log(text.c_str(), chosen.log_context);
  static_cast<void>(std::fputs(text.c_str(), stderr));
}

enum class guard_mode : unsigned char { normal, off, warn, strict, verbose };

[[nodiscard]] inline guard_mode mode_from_environment(const options& chosen) {
  const std::string_view value = trim(variable("ARCHCOMPAT_GUARD"));
  const char* const names[] = {"", "off", "warn", "strict", "verbose"};
  for (int mode = 0; mode <= static_cast<int>(guard_mode::verbose); ++mode) {
    if (same_word(value, names[mode])) return static_cast<guard_mode>(mode);
  }
  static bool told = false;
  if (first_to(told)) {
    say(chosen, cat({"archcompat: ARCHCOMPAT_GUARD=", printable(value),
                     " is ignored: it takes off, warn, strict or verbose.\n"}));
  }
  return guard_mode::normal;
}

/// Makes the report and gives any warning. True if the caller must stop.
[[nodiscard]] inline bool must_stop(const options& chosen, caller who, report& found) {
  const guard_mode mode = mode_from_environment(chosen);
  if (mode == guard_mode::off) return false;
  found = survey(chosen, who);
  const reason why = found.reason();
  const bool excused =
      chosen.gpu_optional && (why == reason::no_driver || why == reason::stub_driver || why == reason::no_device);
  const status stops_at = mode == guard_mode::strict ? status::partial : status::unsupported;
  if (!excused && mode != guard_mode::warn && found.status() >= stops_at) return true;

  static bool warned = false;
  const bool doubtful = !excused && (found.verdict().fails() || why == reason::unsettled);
  if (mode == guard_mode::verbose || (doubtful && first_to(warned))) {
    say(chosen, cat({doubtful ? "archcompat: warning: " : "archcompat: ", found.text()}));
  }
  return false;
}

inline constexpr const char* how_to_override = "To go on regardless, set ARCHCOMPAT_GUARD=warn.\n";

}  // namespace detail

inline void guard(const options& chosen) {
  report found;
  if (!detail::must_stop(chosen, detail::caller::program, found)) return;
  static bool leaving = false;
  while (!detail::first_to(leaving)) detail::sleep_a_while();  // another thread is about to end the process
  detail::say(chosen, detail::cat({found.text(), detail::how_to_override}));
  // exit() would destroy statics under other threads, or before they are made.
  static_cast<void>(std::fflush(nullptr));
  std::_Exit(1);
}

#if defined(__cpp_exceptions)
inline void require(const options& chosen) {
  report found;
  if (!detail::must_stop(chosen, detail::caller::library, found)) return;
  std::string text = detail::cat({found.text(), detail::how_to_override});
  throw incompatible(std::move(found), std::move(text));
}
#endif

ARCHCOMPAT_END
