#pragma once

// What is installed on this machine.

#include <filesystem>

#include "extension.hpp"

namespace cli {

namespace fs = std::filesystem;

/// A conda or Python environment.
struct environment {
  /// Empty if none is active.
  fs::path prefix;
  /// Where its code is.
  text_list folders;
};

/// VIRTUAL_ENV, else CONDA_PREFIX, else the packages of the python on PATH.
environment active_environment();

/// The toolkit that built PyTorch, if one of the paths holds it, or is in it; the empty one if it has no CUDA.
/// Nothing is imported.
std::optional<ac::toolkit> pytorch_toolkit(const text_list& paths);

/// Those that the environment variables, the usual folders and the paths show; the selected one first.
std::vector<installed_toolkit> find_toolkits(const text_list& paths);

host_compiler find_host_compiler();

/// Empty if there is no such program on PATH.
fs::path find_program(const std::string& name);

/// Sorted. Empty if the folder can't be read.
std::vector<fs::path> entries_of(const fs::path& folder);

/// The site-packages folders in, at or above a path.
std::vector<fs::path> package_folders(const fs::path& path);

/// The first version that a pattern's last mark finds in a file.
ac::toolkit version_in_file(const fs::path& file, std::string_view pattern);

}  // namespace cli
