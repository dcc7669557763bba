#pragma once

// The files in a wheel, a conda or Debian package, a zip or tar file, or a saved image. Nothing is written to disk.

#include "scan/reading.hpp"

namespace cli {

/// In a tree or a package, only these are opened.
bool has_package_name(std::string_view path);
/// A path that the user names may be called anything.
bool looks_like_package(const std::string& path);

/// The files that hold device code or can't be read, named as "foo.whl!pkg/libfoo.so".
input_files read_package(const std::string& path, const reading& how, std::size_t most_threads);

}  // namespace cli
