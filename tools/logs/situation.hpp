#pragma once

// From the facts in a log, and the user's options, to a verdict.

#include "logs/errors.hpp"
#include "logs/facts.hpp"
#include "policy/arch_list.hpp"
#include "policy/exit_code.hpp"
#include "policy/machines.hpp"
#include "toolchain/extension.hpp"

namespace cli {

/// Each of these outranks the text.
struct explain_options {
  machine_arguments machine;
  archs_arguments archs;
  text_value toolkit;
  pass_rules rules;
};

struct situation {
  std::vector<fact> facts;
  /// Such as "PyTorch"; empty if the text doesn't tell.
  std::string program;
  std::vector<const known_error*> errors;
  /// The toolkit that built the program.
  ac::toolkit toolkit;
  /// Has no images if there is no list.
  listed_images list;
  /// Where the list is a whole one, the report's own text describes it.
  bool whole_list = false;
  /// The program says that it was built without CUDA.
  bool cpu_only = false;
  assessment report;
  /// Some of "gpu", "archs", "driver" and "toolkit", if the verdict waits for them.
  text_list missing;
  /// The text has too many values for one of those, so that more output would not help.
  bool conflicting = false;
  /// Why facts that are there don't settle it.
  text_list doubts;
  build_setup setup;
  /// Where the text tells of building an extension, or of PyTorch and an nvcc.
  std::optional<extension_verdict> extension;

  [[nodiscard]] const fact* first(fact_kind kind) const;
  [[nodiscard]] bool has_error(error_class wanted) const;
  [[nodiscard]] bool lacks(std::string_view what) const;
};

/// Why a compiler refuses an arch, and the fix.
struct refusal {
  std::string why;
  std::vector<ac::advice> advice = {};
};

/// Throws a refusal if the toolkit refuses --archs.
situation judge_facts(std::vector<fact> facts, const explain_options& given);

/// A list as a file of one module.
ac::binary binary_from(const std::vector<ac::image>& images, ac::toolkit built_with);

}  // namespace cli
