#pragma once

// From the facts in a log, and the user's options, to a verdict.

#include "explain/errors.hpp"
#include "explain/facts.hpp"
#include "extension.hpp"
#include "judging.hpp"

namespace cli {

/// Each of these outranks the text.
struct explain_options {
  machine_arguments machine;
  archs_arguments archs;
  text_value toolkit;
  policy_arguments policy;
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

  [[nodiscard]] const fact* first(fact_kind kind) const;
  [[nodiscard]] bool has_error(error_class wanted) const;
  [[nodiscard]] bool lacks(std::string_view what) const;
};

/// Thrown if the toolkit refuses --archs.
struct refused_list {
  std::string why;
};

situation settle(std::vector<fact> facts, const explain_options& given);

/// A list as a file of one module.
ac::binary binary_from(const std::vector<ac::image>& images, ac::toolkit built_with);

}  // namespace cli
