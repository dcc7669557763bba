#pragma once

// What explain concludes beyond the verdict.

#include "logs/situation.hpp"

namespace cli {

struct likely_cause {
  /// own_check, other_code, container, driver or environment
  const char* kind;
  /// Without their full stops.
  text_list sentences;
};

/// For a program that fails although its build covers the GPU; the likeliest first.
std::vector<likely_cause> likely_causes(const situation& s);

inline constexpr const char* check_command = "archcompat check PATH";

/// The one command that prints the missing facts. Empty if none is missing, or only a choice is.
std::string command_for_missing(const situation& s);

/// Advice where no GPU is known, or the machine is at fault.
std::vector<ac::advice> general_advice(const situation& s);

/// The answer, the cause and the fix for a target that nvcc refused.
refusal explain_refusal(const situation& s, const fact& refused);

inline std::string on_line(const fact& found) { return fmt::format(" (line {})", found.line); }

}  // namespace cli
