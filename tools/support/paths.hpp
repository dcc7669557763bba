#pragma once

#include <filesystem>

#include "support/basics.hpp"

namespace cli {

namespace fs = std::filesystem;

/// Sorted. Empty if the folder can't be read.
inline std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error)) {
    entries.push_back(at->path());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

/// Without links. A path that leads nowhere stays as it is.
inline fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return error ? path : real;
}

}  // namespace cli
