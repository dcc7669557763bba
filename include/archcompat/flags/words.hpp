#pragma once

// Cutting an arch list into words.

#include <archcompat/model/text.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

/// Removes the next item of a list from `text`; empty at the end. Quotes and brackets only part items.
constexpr std::string_view take_item(std::string_view& text) noexcept {
  constexpr const char* separators = ",;\"'[]\\";
  take(text, "\xEF\xBB\xBF");
  while (!text.empty() && (is_space(text.front()) || is_one_of(text.front(), separators))) text.remove_prefix(1);
  std::size_t size = 0;
  while (size < text.size() && !is_space(text[size]) && !is_one_of(text[size], separators)) ++size;
  const std::string_view item = text.substr(0, size);
  text.remove_prefix(size);
  return item;
}

/// Removes the next word of a command line from `text`; empty at the end. `;` parts words too, as in PyTorch's
/// build summary. Blanks inside brackets don't.
constexpr std::string_view take_argument(std::string_view& text) noexcept {
  constexpr const char* quotes = "\"'\\";
  take(text, "\xEF\xBB\xBF");
  while (!text.empty() && (is_space(text.front()) || text.front() == ';' || is_one_of(text.front(), quotes))) {
    text.remove_prefix(1);
  }
  std::size_t size = 0;
  for (bool bracketed = false; size < text.size(); ++size) {
    const char c = text[size];
    if (c == '[' || c == ']') bracketed = c == '[';
    if (c == ';' || (is_space(c) && !(bracketed && text[size - 1] == ','))) break;
  }
  std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  while (!word.empty() && is_one_of(word.back(), quotes)) word.remove_suffix(1);
  return word;
}

}  // namespace detail
ARCHCOMPAT_END
