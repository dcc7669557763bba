#pragma once

// Which kernels load, for a file that was read under read_options::name_kernels.

#include "support/basics.hpp"

namespace cli {

/// Demangled names, each in one list only.
struct kernel_lists {
  std::set<std::string> loading;
  std::set<std::string> failing;
  std::set<std::string> unknown;
};

/// A kernel that several modules hold fails if any of them does. One that is optional or accepted is listed as
/// failing all the same.
inline kernel_lists kernels_of(const ac::binary& file, const ac::conditions& on) {
  const ac::file_result judged = ac::judge_file(file, on);
  kernel_lists lists;
  for (std::size_t i = 0; i < judged.groups.size(); ++i) {
    const ac::verdict& v = judged.groups[i];
    if (v.reason() == ac::reason::no_device_code) continue;
    std::set<std::string>& list = v.loads() ? lists.loading : v.fails() ? lists.failing : lists.unknown;
    for (const ac::module_group& group : file.groups) {
      // An empty module from the link step stands for the parts.
      const bool stands_for =
          group.role == ac::module_role::part && file.groups[i].content == ac::module_content::empty;
      if (stands_for || &group == &file.groups[i]) list.insert(group.kernels.begin(), group.kernels.end());
    }
  }
  for (const std::string& name : lists.unknown) lists.loading.erase(name);
  for (const std::string& name : lists.failing) {
    lists.unknown.erase(name);
    lists.loading.erase(name);
  }
  return lists;
}

}  // namespace cli
