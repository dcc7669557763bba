#pragma once

// Which kernels load, for a file that was read under read_options::name_kernels.

#include <algorithm>
#include <archcompat/report/judge_files.hpp>

ARCHCOMPAT_BEGIN_COLD

/// Demangled names, sorted, each in one list only.
struct ARCHCOMPAT_PUBLIC kernel_lists {
  std::vector<std::string> loading;
  std::vector<std::string> failing;
  std::vector<std::string> unknown;
};

namespace detail {

template <class Names>
void sort_once_each(Names& names) {
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

/// `unwanted` is sorted.
inline void remove_names(std::vector<std::string>& names, const std::vector<std::string>& unwanted) {
  const auto is_unwanted = [&](const std::string& name) {
    return std::binary_search(unwanted.begin(), unwanted.end(), name);
  };
  names.erase(std::remove_if(names.begin(), names.end(), is_unwanted), names.end());
}

}  // namespace detail

/// A kernel that several modules hold fails if any of them does. One that is optional or accepted is listed as
/// failing all the same.
[[nodiscard]] inline kernel_lists kernels_of(const binary& file, const conditions& on) {
  const file_result judged = detail::judge_file(file, on);
  kernel_lists lists;
  for (std::size_t i = 0; i < judged.groups.size(); ++i) {
    const verdict& v = judged.groups[i];
    if (v.reason() == reason::no_device_code) continue;
    std::vector<std::string>& list = v.loads() ? lists.loading : v.fails() ? lists.failing : lists.unknown;
    for (const module_group& group : file.groups) {
      // An empty module from the link step stands for the parts.
      const bool stands_for = group.role == module_role::part && file.groups[i].content == module_content::empty;
      if (stands_for || &group == &file.groups[i]) list.insert(list.end(), group.kernels.begin(), group.kernels.end());
    }
  }
  for (auto* list : {&lists.loading, &lists.failing, &lists.unknown}) detail::sort_once_each(*list);
  detail::remove_names(lists.unknown, lists.failing);
  detail::remove_names(lists.loading, lists.failing);
  detail::remove_names(lists.loading, lists.unknown);
  return lists;
}

ARCHCOMPAT_END_COLD
