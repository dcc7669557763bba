#pragma once

// What explain says beyond the verdict.

#include "explain/situation.hpp"

namespace cli {

struct likely_cause {
  /// own_check, other_code, container, driver or environment
  const char* kind;
  std::string text;
};

/// For a program that fails although its build covers the GPU; the likeliest first.
std::vector<likely_cause> likely_causes(const situation& s);

/// The one command that prints the missing facts. Empty if none is missing, or only a choice is.
std::string command_for_missing(const situation& s);

/// Advice where no GPU is known, or the machine is at fault.
std::vector<ac::advice> general_advice(const situation& s);

/// The answer, the cause and the fix for a target that nvcc refused.
struct refusal {
  std::string why;
  std::vector<ac::advice> advice;
};
refusal explain_refusal(const situation& s, const fact& refused);

/// The whole reply on running the program, less the notes.
std::string word_situation(const situation& s);

std::string word_facts(const std::vector<fact>& facts);

}  // namespace cli
