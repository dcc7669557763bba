#pragma once

// What guard() and require() do about a report.

#include <archcompat/guard/survey.hpp>
#include <archcompat/report/text.hpp>
#include <archcompat/system/streams.hpp>

ARCHCOMPAT_BEGIN_COLD
namespace detail {

inline void say(const options& chosen, const std::string& text) {
  if (chosen.log != nullptr) return chosen.log(text.c_str(), chosen.log_context);
  write_to_stderr(text.c_str());
}

/// Makes the report and gives any warning. True if the caller must stop.
[[nodiscard]] inline bool must_stop(const options& chosen, caller who, report& found) {
  const guard_mode mode = mode_from_environment();
  if (mode == guard_mode::off) return false;
  static long told = 0;
  if (mode == guard_mode::misspelt && first_to(told)) {
    say(chosen, cat({"archcompat: ARCHCOMPAT_GUARD=", printable(guard_variable()),
                     " is ignored: it takes off, warn, strict or verbose.\n"}));
  }
  found = survey(chosen, who);
  const reason why = found.reason();
  const bool excused =
      chosen.gpu_optional && (why == reason::no_driver || why == reason::stub_driver || why == reason::no_device);
  const status stops_at = mode == guard_mode::strict ? status::partial : status::unsupported;
  if (!excused && mode != guard_mode::warn && found.status() >= stops_at) return true;

  static long warned = 0;
  const bool doubtful = !excused && (found.verdict().fails() || why == reason::unsettled);
  if (mode == guard_mode::verbose || (doubtful && first_to(warned))) {
    say(chosen, cat({doubtful ? "archcompat: warning: " : "archcompat: ", found.text()}));
  }
  return false;
}

inline constexpr const char* how_to_override = "To go on regardless, set ARCHCOMPAT_GUARD=warn.\n";

}  // namespace detail

ARCHCOMPAT_DETAIL_ENTRY void guard(const options& chosen) {
  report found;
  if (!detail::must_stop(chosen, detail::caller::program, found)) return;
  static long leaving = 0;
  while (!detail::first_to(leaving)) detail::sleep_a_second();  // another thread is about to end the process
  detail::say(chosen, detail::cat({found.text(), detail::how_to_override}));
  detail::flush_and_exit();
}

#if defined(__cpp_exceptions)
ARCHCOMPAT_DETAIL_ENTRY void require(const options& chosen) {
  report found;
  if (!detail::must_stop(chosen, detail::caller::library, found)) return;
  const std::string text = detail::cat({found.text(), detail::how_to_override});
  throw incompatible(static_cast<report&&>(found), text);
}
#endif

ARCHCOMPAT_END_COLD
