// The output of `probe --json` from many nodes.

#include <nlohmann/json.hpp>

#include "fleet/collector.hpp"

namespace cli {
namespace {

std::string_view text_at(const nlohmann::json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? std::string_view() : found->get_ref<const std::string&>();
}

ac::reason problem_in(const nlohmann::json& probe) {
  for (auto each = ac::reason::no_driver; each <= ac::reason::no_device;
       each = static_cast<ac::reason>(static_cast<int>(each) + 1)) {
    if (text_at(probe, "reason") == to_text(each)) return each;
  }
  return text_at(probe, "reason").empty() ? ac::reason::no_device : ac::reason::unsettled;
}

std::vector<collector::kind> kinds_in(const nlohmann::json& probe, collector& into) {
  if (!probe.is_object() || !probe.contains("devices") || !probe["devices"].is_array() || probe.contains("status")) {
    throw std::invalid_argument("this JSON is not from `archcompat probe --json`");
  }
  if (probe.value("schema", 1) > ac::json_schema) throw std::invalid_argument("it is from a newer archcompat");
  static const nlohmann::json nothing = nlohmann::json::object();
  const auto part = [&probe](const char* key) -> const nlohmann::json& {
    return probe.contains(key) && !probe[key].is_null() ? probe[key] : nothing;
  };
  const nlohmann::json& driver = part("driver");
  const ac::jit_settings jit{part("jit").value("forced", false), part("jit").value("disabled", false)};
  std::vector<collector::kind> kinds;
  for (const nlohmann::json& device : probe["devices"]) {
    kinds.push_back(into.kind_of(
        {text_at(device, "name"), text_at(device, "cc"), text_at(driver, "version"), text_at(driver, "cuda")}, jit,
        true));
  }
  if (kinds.empty()) kinds.push_back(into.kind_of(problem_in(probe)));
  return kinds;
}

/// The length of the JSON object that `text` begins with, or all of it if the object never ends.
std::size_t object_length(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at) at += text[at] == '\\' ? 1U : 0U;
    } else if (text[at] == '{') {
      ++depth;
    } else if (text[at] == '}' && --depth == 0) {
      return at + 1;
    }
  }
  return text.size();
}

/// Most nodes of a cluster print the same, but for the host's name, which probe puts last. Each text is parsed once.
class probe_reader {
 public:
  explicit probe_reader(collector& into) : into_(into) {}

  void read(std::string_view object, std::string_view label) {
    constexpr std::string_view host_key = R"(,"host":")";
    std::string_view host;
    std::string_view common = object;
    const std::size_t key = object.rfind(host_key);
    if (key != npos && object.find_first_of("\"\\", key + host_key.size()) == object.size() - 2) {
      common = object.substr(0, key);
      host = object.substr(key + host_key.size(), object.size() - 2 - key - host_key.size());
    }
    const auto [known, added] = seen_.try_emplace(common);
    if (added) {
      const nlohmann::json probe = nlohmann::json::parse(object);
      known->second = {kinds_in(probe, into_), std::string(text_at(probe, "host"))};
    }
    if (host.empty()) host = known->second.second;
    // srun's labels are task numbers, which say less than the host's name.
    into_.add_node(label.empty() || (is_digit(label[0]) && !host.empty()) ? host : label, known->second.first);
  }

 private:
  collector& into_;
  std::unordered_map<std::string_view, std::pair<std::vector<collector::kind>, std::string>> seen_;
};

}  // namespace

void read_probes(std::string_view text, collector& into) {
  probe_reader reader(into);
  bool any = false;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    std::string_view line = whole;
    const std::string_view label = take_label(line);
    // An array of probes is read as the probes in it.
    line.remove_prefix(std::min(line.find_first_not_of(" \t[],"), line.size()));
    if (!starts_with(line, "{")) {
      if (line.find("\"devices\"") != npos) into.fail("line " + std::to_string(number), "a probe's output is garbled");
      if (!trim(line).empty()) into.skip(number, whole, !any || starts_with(line, "#") || starts_with(line, "```"));
      text.remove_prefix(std::min(text.size(), whole.size() + 1));
      continue;
    }
    text.remove_prefix(static_cast<std::size_t>(line.data() - text.data()));
    const std::string_view object = text.substr(0, object_length(text));
    try {
      reader.read(object, label);
    } catch (const nlohmann::json::parse_error&) {
      into.fail("line " + std::to_string(number), "the JSON is cut short or malformed");
    } catch (const nlohmann::json::exception&) {
      into.fail("line " + std::to_string(number), "a value has the wrong type: versions and capabilities are strings");
    } catch (const std::invalid_argument& why) {
      into.fail("line " + std::to_string(number), why.what());
    }
    any = true;
    text.remove_prefix(object.size());
    number += static_cast<std::size_t>(std::count(object.begin(), object.end(), '\n')) - 1;  // the line may go on
  }
}

}  // namespace cli
