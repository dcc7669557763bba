#pragma once

#include <algorithm>
#include <archcompat/compile_time.hpp>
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
