#include "support/pattern.hpp"

#include <re2/re2.h>

namespace cli {
namespace {

std::string regex_of(std::string_view pattern) {
  const std::pair<const char*, const char*> marks[] = {
      {" ", "[[:space:]]*"}, {"%n", R"((\d+))"}, {"%v", R"((\d+(?:\.\d+)+))"}, {"%*", "(.{0,120}?)"}, {"%$", "(.*)"}};
  std::string regex = is_alnum(pattern.front()) || pattern.front() == '%' ? "(?is)(?:^|[^[:alnum:]])" : "(?is)";
  for (bool ends_in_word = false;;) {
    if (pattern.empty()) return ends_in_word ? regex + "(?:[^[:alpha:]]|$)" : regex;
    const auto* const mark =
        std::find_if(std::begin(marks), std::end(marks), [&](const auto& each) { return take(pattern, each.first); });
    const bool literal = mark == std::end(marks);
    ends_in_word = literal && is_letter(pattern.front());
    regex += literal ? RE2::QuoteMeta({pattern.data(), 1}) : mark->second;
    if (literal) pattern.remove_prefix(1);
  }
}

const RE2& compiled(std::string_view pattern) {
  static std::map<std::string, RE2, std::less<>> known;
  const auto found = known.find(pattern);
  // A log need not be valid UTF-8, so each byte is a character.
  return (found != known.end() ? found : known.try_emplace(std::string(pattern), regex_of(pattern), RE2::Latin1).first)
      ->second;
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
  const RE2& regex = compiled(pattern);
  std::vector<re2::StringPiece> groups(static_cast<std::size_t>(regex.NumberOfCapturingGroups()) + 1);
  if (!regex.Match({line.data(), line.size()}, 0, line.size(), RE2::UNANCHORED, groups.data(),
                   static_cast<int>(groups.size())))
    return std::nullopt;
  captures found;
  for (std::size_t i = 1; i < groups.size(); ++i) found.push_back(trim({groups[i].data(), groups[i].size()}));
  return found;
}

}  // namespace cli
