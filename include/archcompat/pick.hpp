#pragma once

// For a launcher that ships several builds of one library.

#include <archcompat/model/config.hpp>

#if defined(ARCHCOMPAT_DETAIL_HAS_CXX17)
#include <archcompat/report/choice.hpp>
#include <archcompat/report/json.hpp>
#include <archcompat/report/text.hpp>
#include <archcompat/system/file.hpp>
#include <archcompat/system/probe.hpp>

ARCHCOMPAT_BEGIN_COLD

/// The file that suits a machine best. Nothing is loaded or run. A file that can't be read is never the best, and its
/// report says why.
[[nodiscard]] inline choice pick_build(const std::vector<std::string>& paths, const machine& on) {
  std::vector<report> reports;
  reports.reserve(paths.size());
  for (const std::string& path : paths) reports.push_back(assess({read_file(path)}, on, {}));
  return choose(std::move(reports));
}

/// For this machine's visible GPUs. It leaves `fork` safe, as require() does.
[[nodiscard]] inline choice pick_build(const std::vector<std::string>& paths) {
  return pick_build(paths, probe(probe_method::fork_safe));
}

ARCHCOMPAT_END_COLD
#endif
