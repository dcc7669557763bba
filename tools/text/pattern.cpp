#include "text/pattern.hpp"

#include <archcompat/model/text.hpp>

namespace cli {
namespace {

using namespace archcompat::detail;

constexpr std::size_t max_gap = 120;

/// The length of the number that `text` begins with.
std::size_t number_length(std::string_view text, bool dotted) {
  std::size_t size = 0;
  const auto digit_at = [text](std::size_t at) { return at < text.size() && is_digit(text[at]); };
  while (size < max_gap && (digit_at(size) || (dotted && size > 0 && digit_at(size + 1) && text[size] == '.'))) ++size;
  return !dotted || text.substr(0, size).find('.') != npos ? size : 0;
}

bool matches(std::string_view text, std::string_view pattern, captures& found) {
  for (bool in_word = false; !pattern.empty();) {
    if (take(pattern, " ")) {
      while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    } else if (take(pattern, "%*")) {
      const std::size_t before = found.size();
      for (std::size_t size = 0; size <= text.size() && size <= max_gap; ++size) {
        found.resize(before);
        found.push_back(trim(text.substr(0, size)));
        if (matches(text.substr(size), pattern, found)) return true;
      }
      return false;
    } else if (take(pattern, "%$")) {
      found.push_back(trim(text));
    } else if (const bool dotted = take(pattern, "%v"); dotted || take(pattern, "%n")) {
      const std::size_t size = number_length(text, dotted);
      if (size == 0) return false;
      found.push_back(text.substr(0, size));
      text.remove_prefix(size);
    } else {
      in_word = is_letter(pattern.front());
      if (!take(text, pattern.substr(0, 1))) return false;
      pattern.remove_prefix(1);
      if (pattern.empty() && in_word && !text.empty() && is_letter(text.front())) return false;
    }
  }
  return true;
}

/// A letter's low five bits are the same in either case.
std::size_t pair_at(std::string_view text, std::size_t at) {
  return (static_cast<std::size_t>(text[at - 1]) & 31) << 5 | (static_cast<std::size_t>(text[at]) & 31);
}

}  // namespace

letter_pairs::letter_pairs(std::string_view line) {
  for (std::size_t at = 1; at < line.size(); ++at) seen_[pair_at(line, at)] = true;
}

bool letter_pairs::may_match(std::string_view pattern) const {
  for (std::size_t at = 1; at < pattern.size(); ++at) {
    const bool literal = is_letter(pattern[at - 1]) && is_letter(pattern[at]) && (at < 2 || pattern[at - 2] != '%');
    if (literal && !seen_[pair_at(pattern, at)]) return false;
  }
  return true;
}

std::optional<captures> find_pattern(std::string_view line, std::string_view pattern) {
  const char first = lower(pattern.front());
  captures found;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (first == '%' ? !is_digit(line[at]) : lower(line[at]) != first) continue;
    if (at > 0 && is_alnum(line[at]) && is_alnum(line[at - 1])) continue;
    found.clear();
    if (matches(line.substr(at), pattern, found)) return found;
  }
  return std::nullopt;
}

}  // namespace cli
