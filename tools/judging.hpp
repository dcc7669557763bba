#pragma once

// What check, explain, doctor and pick share: the GPUs and code that the user names, and how a report ends.

#include "archs.hpp"
#include "assessment.hpp"
#include "inputs.hpp"

namespace cli {

/// Where the code is to run.
struct machine_arguments {
  text_list gpus;
  text_value driver;

  std::vector<parameter> parameters();
  /// The GPUs that were named, or else this machine's.
  [[nodiscard]] ac::machine machine() const;
  /// Puts --driver in place of a machine's own.
  void override_driver(ac::machine& on) const;
};

/// What passes.
struct policy_arguments {
  text_value require;
  text_value allow;

  std::vector<parameter> parameters();
  [[nodiscard]] int exit_code_of(const assessment& found) const;
};

/// The worse of two exit codes: unreadable input, then a failure, then doubt.
int worse(int a, int b);

/// Judges, and adds the notes that a newcomer needs.
assessment judge_for(const input_files& files, ac::machine on, const policy_arguments& policy, const char* subject);

/// A report's text and its notes, for output that puts something between them.
std::string word_verdict(const assessment& found);
std::string word_notes(const text_list& notes);

/// Empty unless a fix in the report takes a toolkit that can't build for one of `others`.
std::string word_clash(const ac::report& found, const std::vector<ac::device>& others);

/// Makes the files other than NVIDIA's count as built by a toolkit. Gives a note for each that shows a newer one.
text_list set_toolkit(input_files& files, ac::toolkit version);

std::vector<parameter> concatenated(std::initializer_list<std::vector<parameter>> lists);

}  // namespace cli
