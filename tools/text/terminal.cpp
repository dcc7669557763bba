#include "text/terminal.hpp"

#include <unistd.h>

#include <archcompat/system/environment.hpp>
#include <iostream>

#include "text/input.hpp"

namespace cli {
namespace {

constexpr const char* red = "\x1B[1;31m";
constexpr const char* yellow = "\x1B[1;33m";
constexpr const char* green = "\x1B[1;32m";
constexpr const char* bold = "\x1B[1m";

/// Answers and fixes begin in the first column. Null for a line that stays plain.
const char* colour_of(std::string_view line) {
  if (line.empty() || line.front() == ' ' || line.substr(0, 5) == "Note:") return nullptr;
  const std::pair<const char*, const char*> phrases[] = {{"Fix:", bold},           {"Or:", bold},
                                                         {" cannot ", red},        {"only part", red},
                                                         {" refuses ", red},       {" may not ", yellow},
                                                         {"(JIT)", yellow},        {" can run ", green},
                                                         {" can be built", green}, {"No NVIDIA driver", red}};
  for (const auto& [phrase, colour] : phrases) {
    if (line.find(phrase) != std::string_view::npos) return colour;
  }
  return nullptr;
}

}  // namespace

void print_prose(const std::string& text) {
  using ac::detail::variable;
  const bool coloured = isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  for (const std::string_view line : lines_of(text)) {
    const char* const colour = coloured ? colour_of(line) : nullptr;
    std::cout << (colour != nullptr ? colour : "") << line << (colour != nullptr ? "\x1B[0m\n" : "\n");
  }
}

}  // namespace cli
