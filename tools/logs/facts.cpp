#include "logs/facts.hpp"

namespace cli {
namespace {

/// "2026-01-02", "10:20:30,123", "[12.345]", "2026-01-02T10:20:30Z"
bool is_time(std::string_view word) {
  if (word.find_first_not_of("0123456789TZ:.,/+-[]()") != npos || word.find_first_of("0123456789") == npos)
    return false;
  const auto count = [word](char c) { return std::count(word.begin(), word.end(), c); };
  return count(':') >= 2 || count('-') >= 2 || count('/') == 2 || (word.front() == '[' && word.back() == ']');
}

/// Removes one thing that a forum, a logger or a notebook put before a line.
bool take_prefix(std::string_view& line) {
  if (take(line, " ") || take(line, "\t") || take(line, "&gt;")) return true;
  if (!starts_with(line, ">>> ") && take(line, ">")) return true;
  const std::string_view word = line.substr(0, std::min(line.find(' '), std::size_t{64}));
  const bool level = word == "INFO" || word == "WARNING" || word == "ERROR" || word == "DEBUG" || word == "[INFO]";
  const bool tag = word.size() > 3 && word.find('[') != npos && word.substr(word.size() - 2) == "]:";
  std::size_t size = level || tag || is_time(word) ? word.size() : 0;
  // The system log: "Jun 05 09:22:29 host ollama[123]:"
  const std::size_t tag_end = line.substr(0, 100).find("]: ");
  if (size == 0 && tag_end != npos && has_pattern(line.substr(0, 16), "%n:%n:%n")) size = tag_end + 2;
  line.remove_prefix(size);
  return size > 0;
}

}  // namespace

const char* to_text(fact_kind kind) {
  const char* const names[] = {
      "gpu",           "driver",        "driver_cuda", "toolkit", "archs",       "nvcc",         "installed_toolkit",
      "conda_toolkit", "host_compiler", "program",     "error",   "build_error", "refused_arch", "own_check"};
  return names[static_cast<int>(kind)];
}

log_cursor::log_cursor(std::string_view text) {
  std::size_t number = 0;
  for (std::string_view line : lines_of(text)) {
    ++number;
    while (take_prefix(line)) continue;
    const bool fence = (starts_with(line, "```") || starts_with(line, "~~~")) && line.find(' ') == npos;
    while (take(line, "`")) continue;
    while (take_back(line, " ") || take_back(line, "\t") || take_back(line, "`")) continue;
    if (!line.empty() && !fence) lines_.emplace_back(number, line);
  }
}

std::string_view log_cursor::line(std::ptrdiff_t offset) const {
  const std::size_t at = next_ - 1 + static_cast<std::size_t>(offset);
  return at < lines_.size() ? lines_[at].second : std::string_view();
}

void log_cursor::add(fact found) {
  constexpr std::size_t most_facts = 10000;
  constexpr std::size_t most_shown = 160;
  const std::string key =
      fmt::format("{}\n{}\n{}{}", found.kind, found.value, found.device.index, static_cast<int>(found.strength));
  if (!seen_.insert(key).second) return;
  if (facts_.size() == most_facts) throw input_error("the text holds over 10,000 facts: paste one machine's output");
  found.line = lines_[next_ - 1].first;
  found.text = printable(line().substr(0, most_shown));
  found.value = printable(found.value);
  facts_.push_back(std::move(found));
}

std::vector<fact> read_facts(std::string_view text) {
  log_cursor at(text);
  list_reader lists;
  while (at.advance()) {
    read_gpus(at);
    read_versions(at);
    lists.read(at);
    read_errors(at);
  }
  return at.take_facts();
}

std::vector<const fact*> strongest(const std::vector<fact>& facts, fact_kind kind) {
  std::vector<const fact*> found;
  for (const fact& each : facts) {
    if (each.kind != kind || (!found.empty() && each.strength < found[0]->strength)) continue;
    if (!found.empty() && each.strength > found[0]->strength) found.clear();
    found.push_back(&each);
  }
  return found;
}

}  // namespace cli
