#pragma once

// The functions of <archcompat.h>.

#include <archcompat.h>

#include <archcompat/guard/enforce.hpp>
#include <archcompat/report/json.hpp>

ARCHCOMPAT_BEGIN_COLD
namespace detail {

/// What an archcompat_report points to. All is worked out at once, so that reading it can't fail.
struct c_report {
  archcompat::verdict verdict;
  light_vector<int> usable;
  std::string text;
  std::string json;
};

[[nodiscard]] inline const c_report* from_c(const archcompat_report* handle) noexcept {
  return reinterpret_cast<const c_report*>(handle);
}

[[nodiscard]] inline archcompat_report* survey_for_c(caller who, const char* const* required) noexcept {
  c_report* made = nullptr;
  without_throwing([&]() {
    options chosen;
    for (; required != nullptr && *required != nullptr; ++required) chosen.required.push_back(*required);
    const report found = survey(chosen, who);
    made = new c_report{found.verdict(), usable_ordinals(findings::of(found)), found.text(), found.json()};
  });
  return reinterpret_cast<archcompat_report*>(made);
}

static_assert(static_cast<int>(status::unsupported) == ARCHCOMPAT_STATUS_UNSUPPORTED);

inline constexpr const char* out_of_memory_json = R"({"schema": 1, "status": "unknown", "reason": "unsettled"})";

inline void guard_for_c() noexcept {
  if (without_throwing([]() { guard(); })) return;
  write_to_stderr("archcompat: warning: ");
  write_to_stderr(out_of_memory_text);
}

}  // namespace detail
ARCHCOMPAT_END_COLD

extern "C" {

ARCHCOMPAT_DETAIL_ENTRY void archcompat_guard() { archcompat::detail::guard_for_c(); }

ARCHCOMPAT_DETAIL_ENTRY archcompat_report* archcompat_check() {
  return archcompat::detail::survey_for_c(archcompat::detail::caller::program, nullptr);
}

ARCHCOMPAT_DETAIL_ENTRY archcompat_report* archcompat_check_library(const char* const* required) {
  return archcompat::detail::survey_for_c(archcompat::detail::caller::library, required);
}

ARCHCOMPAT_DETAIL_ENTRY archcompat_status archcompat_report_status(const archcompat_report* report) {
  if (report == nullptr) return ARCHCOMPAT_STATUS_UNKNOWN;
  return static_cast<archcompat_status>(archcompat::detail::from_c(report)->verdict.status());
}

ARCHCOMPAT_DETAIL_ENTRY const char* archcompat_report_reason(const archcompat_report* report) {
  return to_text(report == nullptr ? archcompat::reason::unsettled
                                   : archcompat::detail::from_c(report)->verdict.reason());
}

ARCHCOMPAT_DETAIL_ENTRY size_t archcompat_report_usable_devices(const archcompat_report* report, int* ordinals,
                                                                size_t capacity) {
  if (report == nullptr) return 0;
  const archcompat::light_vector<int>& usable = archcompat::detail::from_c(report)->usable;
  for (size_t i = 0; ordinals != nullptr && i < capacity && i < usable.size(); ++i) ordinals[i] = usable[i];
  return usable.size();
}

ARCHCOMPAT_DETAIL_ENTRY const char* archcompat_report_text(const archcompat_report* report) {
  return report == nullptr ? archcompat::detail::out_of_memory_text : archcompat::detail::from_c(report)->text.c_str();
}

ARCHCOMPAT_DETAIL_ENTRY const char* archcompat_report_json(const archcompat_report* report) {
  return report == nullptr ? archcompat::detail::out_of_memory_json : archcompat::detail::from_c(report)->json.c_str();
}

ARCHCOMPAT_DETAIL_ENTRY void archcompat_report_free(archcompat_report* report) {
  delete archcompat::detail::from_c(report);
}
}
