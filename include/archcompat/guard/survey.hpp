#pragma once

// Joins the machine and the loaded code into a report.

#include <archcompat/guard/api.hpp>
#include <archcompat/report/assess.hpp>
#include <archcompat/system/codecs.hpp>
#include <archcompat/system/probe.hpp>
#include <archcompat/system/process.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

enum class caller : unsigned char { program, library };

/// Whether a module shows that a dispatching library serves every device, so that the rest need not be read.
inline bool settles_library(span<image> images, const void* context) {
  constexpr int enough_majors = 3;
  return majors_spanned(images) >= enough_majors &&
         worst_status(images, *static_cast<const machine*>(context)) == status::native;
}

/// Reads no more than the verdict for a machine takes.
[[nodiscard]] inline read_options reading_for(const machine& on, const options& chosen, decompressor& codecs) {
  constexpr std::uint64_t naming_budget = std::uint64_t{1} << 20;
  return {&codecs,           chosen.dispatching, false, &settles_library, &on,
          &loads_everywhere, chosen.optional,    true,  naming_budget};
}

inline void add_named_files(const options& chosen, const read_options& how, light_vector<binary>& files) {
  for (std::size_t i = 0; i < chosen.files.size(); ++i) files.push_back(read_for_host(chosen.files[i], how));
}

/// The loaded files that bear on the verdict, each marked as subject or dependency.
[[nodiscard]] inline light_vector<binary> loaded_code(caller who, bool count_others, const read_options& how) {
  const process self;
  light_vector<binary> files;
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
    const light_vector<std::string> needed = files[next].needed;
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

  light_vector<binary> files;
  if (!on.devices.empty()) {
    system_decompressor codecs;
    const read_options how = reading_for(on, chosen, codecs);
    files = loaded_code(who, count_others, how);
    add_named_files(chosen, how, files);
  }
  return assess(std::move(files), std::move(on),
                {chosen.devices, false, who == caller::program ? "this program" : "this library"});
}

/// Judges the file that `read(how)` gives, and nothing that is loaded.
template <class Read>
[[nodiscard]] report survey_one(const options& chosen, Read read) {
  machine on = probe(chosen.ask == options::asking::fork_safe ? probe_method::fork_safe : probe_method::libcuda);
  system_decompressor codecs;
  const read_options how = reading_for(on, chosen, codecs);
  light_vector<binary> files;
  files.push_back(read(how));
  add_named_files(chosen, how, files);
  return assess(std::move(files), std::move(on), {chosen.devices, false, "this code"});
}

}  // namespace detail

inline report check(const options& chosen) { return detail::survey(chosen, detail::caller::program); }

inline report check_file(const std::string& path, const options& chosen) {
  return detail::survey_one(chosen, [&path](const read_options& how) { return detail::read_for_host(path, how); });
}

inline report check_memory(const void* data, std::size_t size, const options& chosen) {
  memory_source bytes(data, data != nullptr ? size : 0);
  return detail::survey_one(
      chosen, [&bytes](const read_options& how) { return detail::read_for_host(bytes, "the code in memory", how); });
}

ARCHCOMPAT_END
