#pragma once

// --archs and --syntax.

#include "values.hpp"

namespace cli {

struct archs_arguments {
  text_value text;
  text_value syntax;

  std::vector<parameter> parameters();
};

/// Throws input_error if the text is malformed. A list that the toolkit refuses is no error.
ac::build build_from(const archs_arguments& archs, ac::toolkit version);

/// Why the toolkit refuses a list, and where in its text.
std::string word_refusal(const ac::build& refused, const std::string& text);

}  // namespace cli
