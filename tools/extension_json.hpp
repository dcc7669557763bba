#pragma once

// The keys that doctor and explain add to a report.

#include "extension.hpp"
#include "output.hpp"

namespace cli {

inline json json_of_toolkits(const build_setup& setup) {
  json all = json::array();
  for (const installed_toolkit& one : setup.toolkits) {
    all.push_back({{"path", one.path.empty() ? json() : json(one.path)},
                   {"version", json_of(one.version)},
                   {"selected", one.selected},
                   {"has_nvcc", one.has_nvcc},
                   {"source", one.source}});
  }
  return all;
}

inline json json_of_extension(const extension_verdict& found, const build_setup& setup) {
  const char* const names[] = {"ok", "warning", "no_compiler", "mismatch"};
  const installed_toolkit* const nvcc = setup.selected();
  json host;
  if (setup.host.major_number > 0) {
    host = {{"path", setup.host.path.empty() ? json() : json(setup.host.path)},
            {"name", setup.host.clang ? "clang" : "gcc"},
            {"version", std::to_string(setup.host.major_number)}};
  }
  return {{"status", names[static_cast<int>(found.status)]},
          {"nvcc", nvcc != nullptr && nvcc->has_nvcc ? json_of(nvcc->version) : json()},
          {"built_with", json_of(setup.base_toolkit)},
          {"host_compiler", host},
          {"causes", found.causes},
          {"advice", json_of_advice(found.advice)}};
}

}  // namespace cli
