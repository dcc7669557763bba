#pragma once

// Joins the machine and the loaded code into a report.

#include <archcompat/guard/api.hpp>
#include <archcompat/report/assess.hpp>
#include <archcompat/system/probe.hpp>
#include <archcompat/system/process.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

enum class caller : unsigned char { program, library };

/// Whether a module shows that a dispatching library serves every device, so that the rest need not be read.
inline bool settles_library(span<image> images, const void* context) {
  constexpr int enough_majors = 3;
  const auto& on = *static_cast<const machine*>(context);
  for (const device& each : on.devices) {
    if (judge_module(images, {}, conditions_of(on, each.cc)).status() != status::native) return false;
  }
  return majors_spanned(images) >= enough_majors;
}

/// The loaded files that bear on the verdict, each marked as subject or dependency.
[[nodiscard]] inline std::vector<binary> loaded_code(caller who, bool count_others, const read_options& how) {
  const process self;
  std::vector<binary> files;
  std::string seen(self.files(), '\0');
  const auto add = [&](std::size_t index, bool dependency) {
    if (index >= seen.size() || seen[index] != 0) return;
    seen[index] = 1;
    files.push_back(self.read(index, how));
    files.back().dependency = dependency;
  };

  // This function is hidden, so every program and library has a copy of its own, and its address tells who calls.
  add(self.file_with(reinterpret_cast<std::uintptr_t>(&loaded_code)), false);
  const bool has_own_code = !files.empty() && (files[0].holds_code() || !files[0].error.empty());
  for (std::size_t next = 0; who == caller::library && !has_own_code && next < files.size(); ++next) {
    const std::vector<std::string> needed = files[next].needed;
    for (const std::string& name : needed) {
      for (std::size_t i = 0; i < self.files(); ++i) {
        if (self.loaded_as(i, name)) add(i, false);
      }
    }
  }
  const bool all_are_subject = who == caller::program && !has_own_code;
  for (std::size_t i = 0; (all_are_subject || count_others) && i < self.files(); ++i) add(i, !all_are_subject);
  return files;
}

[[nodiscard]] inline report survey(const options& chosen, caller who) {
  const bool fork_safe =
      chosen.ask == options::asking::by_default ? who == caller::library : chosen.ask == options::asking::fork_safe;
  const bool count_others = chosen.other_files == options::others::by_default
                                ? who == caller::program
                                : chosen.other_files == options::others::count;
  machine on = probe(fork_safe ? probe_method::fork_safe : probe_method::libcuda);

  std::vector<binary> files;
  if (!on.devices.empty()) {
    system_decompressor codecs;
    const read_options how{&codecs, chosen.dispatching, false, &settles_library, &on};
    files = loaded_code(who, count_others, how);
    for (const std::string& path : chosen.files) files.push_back(read_file(path, how));
  }
  return assess(std::move(files), std::move(on),
                {chosen.devices, false, who == caller::program ? "this program" : "this library"});
}

}  // namespace detail

inline report check(const options& chosen) { return detail::survey(chosen, detail::caller::program); }

ARCHCOMPAT_END
