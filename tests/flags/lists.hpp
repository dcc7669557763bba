#pragma once

#include <algorithm>
#include <archcompat/compile_time.hpp>
#include <fstream>
#include <random>

#include "support/support.hpp"

namespace test {

inline std::string joined(const words& parts, const std::string& separator = " ") {
  std::string text;
  for (const std::string& part : parts) text += (text.empty() ? "" : separator) + part;
  return text;
}

/// "sm_80 compute_90", or else "malformed" or "refused".
inline std::string images_of(const ac::build& read) {
  if (!read.accepted()) return read.ok() ? "refused" : "malformed";
  words names;
  for (const ac::image& code : read.images()) names.emplace_back(to_text(code).view());
  return joined(names);
}

/// The words in the order of text, each once.
inline std::string sorted(const std::string& text) {
  words parts = split(text);
  std::sort(parts.begin(), parts.end());
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return joined(parts);
}

inline std::vector<ac::target> targets_of(ac::toolkit version) {
  std::vector<ac::target> targets;
  for (const ac::architecture_row& row : ac::architecture_table) {
    for (const ac::suffix suffix : {ac::suffix::none, ac::suffix::a, ac::suffix::f}) {
      if (ac::supports(version, ac::target{row.cc, suffix})) targets.push_back({row.cc, suffix});
    }
  }
  return targets;
}

/// The release of an nvcc or a ptxas.
inline ac::toolkit version_of(const std::string& tool) {
  const std::string text = succeed({tool, "--version"}).out;
  return ac::read_toolkit(split(text.substr(text.find("release ") + 8), ',').at(0)).value;
}

/// A tool of the usual toolkit, and then that of each one in a folder such as deps/nvcc-13.5 or deps/ptxas-12.9, oldest
/// first.
inline words installed(const std::string& tool) {
  words all;
  const std::string usual = nvcc().substr(0, nvcc().rfind('/') + 1) + tool;
  if (!nvcc().empty() && std::ifstream(usual)) all.push_back(usual);
  for (const ac::toolkit_row& row : ac::toolkit_table) {
    const std::string ending = "-" + std::string(to_text(row.version).view());
    std::string path = dependency("nvcc" + ending, "bin/" + tool);
    if (path.empty()) path = dependency(tool + ending, "bin/" + tool);
    // Conda's nvcc finds its parts only when it is called from the top.
    if (contains(path, "/targets/")) path.replace(path.rfind("/targets/"), std::string::npos, "/bin/" + tool);
    if (!path.empty()) all.push_back(path);
  }
  return all;
}

/// The same draws on every standard library.
class dice {
 public:
  explicit dice(unsigned seed) : engine_(seed) {}
  std::size_t below(std::size_t limit) { return engine_() % limit; }
  bool one_in(std::size_t n) { return below(n) == 0; }
  template <class T>
  T pick(const std::vector<T>& from) {
    return from[below(from.size())];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace test
