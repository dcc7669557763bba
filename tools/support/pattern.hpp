#pragma once

// Finding phrases in logs. A pattern is written much as the phrase is, and RE2 matches it.

#include <bitset>

#include "support/basics.hpp"

namespace cli {

using captures = std::vector<std::string_view>;

/// Looks for a pattern anywhere in a line, in any letter case, and gives what its marks matched:
///   a blank  any run of blanks, or none     %n  a whole number     %v  a number with dots, such as 12.4
///   %*       as few characters as will do, up to 120               %$  the rest of the line
/// A pattern that begins or ends with a letter doesn't match within a word.
std::optional<captures> find_pattern(std::string_view line, std::string_view pattern);

inline bool has_pattern(std::string_view line, std::string_view pattern) {
  return find_pattern(line, pattern).has_value();
}

/// The pairs of letters in a line. A line is tried on some hundred patterns, and this rules most out at once.
class letter_pairs {
 public:
  explicit letter_pairs(std::string_view line = {});
  [[nodiscard]] bool may_match(std::string_view pattern) const;

 private:
  std::bitset<1024> seen_;
};

}  // namespace cli
