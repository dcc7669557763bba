#include "fleet/collector.hpp"

#include "support/gpu_names.hpp"
#include "support/pattern.hpp"
#include "support/text_input.hpp"

namespace cli {
namespace {

/// Empty for the ways in which tools and people write "no value". A spreadsheet's decimal comma becomes a point.
std::string number_in(std::string_view cell) {
  for (const char* none : {"[N/A]", "N/A", "NA", "#N/A", "[Not Supported]", "-", "?", "unknown", "null", "none"}) {
    if (same_word(cell, none)) return {};
  }
  take_back(cell, "E+00");
  std::string text(cell);
  std::replace(text.begin(), text.end(), ',', '.');
  return text;
}

ac::cc capability_in(const gpu_fields& fields) {
  std::string text = number_in(fields.capability);
  const ac::cc by_name = capability_of(fields.name);
  if (text.empty() && by_name.known()) return by_name;
  if (text.empty()) {
    throw std::invalid_argument("the name " + quote(fields.name) +
                                " doesn't tell the compute capability: add compute_cap to the query or the columns");
  }
  // A spreadsheet makes 8 of 8.0, or 8.60 of 8.6. No GPU in use has capability 1.0 to 1.3, so 12 is 12.0.
  std::string_view rest = text;
  const int whole = take_number(rest);
  if (rest.empty() && whole > 0 && whole < 20) text += ".0";
  while (text.find('.') != npos && text.size() > text.find('.') + 2 && text.back() == '0') text.pop_back();
  const ac::cc capability = ac::read_capability(text);
  if (!capability.known())
    throw std::invalid_argument(quote(fields.capability) + " is no compute capability, such as 8.6");
  return capability;
}

ac::driver driver_in(std::string_view cell, bool is_cuda) {
  std::string text = number_in(cell);
  if (text.empty()) return {};
  if (is_cuda && text.size() <= 2) text += ".0";
  const ac::parsed<ac::driver> read = ac::read_driver(text);
  if (read.error != nullptr) throw std::invalid_argument(fmt::format("driver {}: {}", quote(cell), read.error));
  return read.value;
}

}  // namespace

bool tells_of_failure(std::string_view line) {
  const auto signs = {"error",     "failed",    "not found",        "no such",  "refused",
                      "denied",    "timed out", "unreachable",      "no route", "no devices",
                      "unable to", "could not", "not a valid field"};
  return std::any_of(signs.begin(), signs.end(), [line](const char* sign) { return has_pattern(line, sign); });
}

std::string_view take_label(std::string_view& line) {
  std::string_view rest = line;
  while (take(rest, " ")) continue;
  std::size_t size = 0;
  while (size < rest.size() && (is_alnum(rest[size]) || is_one_of(rest[size], "._-@"))) ++size;
  if (size == 0 || rest.substr(size, 2) != ": ") return {};
  line = rest.substr(size + 2);
  return rest.substr(0, size);
}

void collector::fail(const std::string& place, const std::string& why) const {
  throw input_error(fmt::format("{}{}{}: {}", input_, place.empty() ? "" : ", ", place, why));
}

collector::kind collector::intern(const ac::machine& one) {
  const ac::device device = one.devices.empty() ? ac::device{} : one.devices[0];
  const auto [known, added] = by_meaning_.try_emplace(
      fmt::format("{}\n{}\n{}\n{}{}{}{}", ac::gpu_name_key(device.name), device.cc, one.driver.number(),
                  one.driver.stated_cuda(), one.problem, one.jit.forced ? "f" : "", one.jit.disabled ? "d" : ""),
      kinds_.size());
  if (added) kinds_.push_back(one);
  return known->second;
}

collector::kind collector::kind_of(const gpu_fields& fields, ac::jit_settings jit, bool observed) {
  const std::string key = fmt::format("{}\n{}\n{}\n{}{}{}", fields.name, fields.capability, fields.driver, fields.cuda,
                                      jit.forced ? "f" : "", jit.disabled ? "d" : "");
  if (const auto known = by_fields_.find(key); known != by_fields_.end()) return known->second;
  ac::machine one;
  const ac::driver number = driver_in(fields.driver, false);
  const ac::toolkit cuda = driver_in(fields.cuda, true).stated_cuda();
  one.driver = {cuda.known() ? cuda : number.stated_cuda(), number.number()};
  one.devices.push_back({-1, std::string(fields.name), capability_in(fields)});
  one.jit = jit;
  one.observed = observed;
  return by_fields_[key] = intern(one);
}

collector::kind collector::kind_of(ac::reason problem) {
  ac::machine one;
  one.problem = problem;
  return intern(one);
}

void collector::add(std::string_view node, kind what, std::size_t count) {
  if (node.empty()) {
    loose_[what] += count;
    return;
  }
  const auto [known, added] = node_by_name_.try_emplace(std::string(node), nodes_.size());
  if (added) nodes_.emplace_back(node, counts{});
  nodes_[known->second].second[what] += count;
}

void collector::add_node(std::string_view name, const std::vector<kind>& gpus) {
  nodes_.emplace_back(name, counts{});
  for (const kind what : gpus) ++nodes_.back().second[what];
}

void collector::skip(std::size_t number, std::string_view line, bool is_title) {
  // probe itself exits with 1 on a node without a GPU, and the launchers remark on that.
  if (has_pattern(line, "exited with exit code 1") && take_back(line, " 1")) return;
  if (tells_of_failure(line)) {
    add_unanswered(fmt::format("line {}: {}", number, printable(trim(line).substr(0, 200))));
  } else if (!is_title) {
    skipped_.push_back(number);
  }
}

fleet collector::finish() {
  const auto start_group = [this](const counts& kinds) -> node_group& {
    node_group& group = result_.groups.emplace_back();
    group.machine = kinds_[kinds.begin()->first];
    group.machine.devices.clear();
    for (const auto& each : kinds) {
      for (const ac::device& device : kinds_[each.first].devices) group.machine.devices.push_back(device);
    }
    group.gpus.resize(group.machine.devices.size());
    return group;
  };

  std::map<counts, std::size_t> group_of;
  for (const auto& [name, all] : nodes_) {
    // A node has one driver. Rows that share a name but not a driver are of different nodes.
    std::map<std::string, counts> by_driver;
    for (const auto& each : all) {
      const ac::driver& driver = kinds_[each.first].driver;
      by_driver[all.size() == 1 ? "" : fmt::format("{}{}", driver.number(), driver.stated_cuda())].insert(each);
    }
    for (const auto& part : by_driver) {
      const auto [known, added] = group_of.try_emplace(part.second, result_.groups.size());
      node_group& group = added ? start_group(part.second) : result_.groups[known->second];
      ++group.nodes;
      if (!name.empty()) group.names.push_back(name);
      auto count = part.second.begin();
      for (std::size_t& total : group.gpus) total += (count++)->second;
    }
  }
  for (const auto& each : loose_) start_group({each}).gpus = {each.second};

  if (result_.groups.empty())
    fail("", result_.unanswered.empty() ? "it lists no GPU" : "it lists no GPU; " + result_.unanswered[0]);
  if (!skipped_.empty()) {
    add_note(fmt::format("Passed over {} with no data, the first at line {}.", counted(skipped_.size(), "line"),
                         skipped_[0]));
  }
  return std::move(result_);
}

fleet read_fleet(const std::string& path) { return fleet_in(read_text(path), input_name(path)); }

fleet fleet_in(const std::string& text, const std::string& name) {
  collector into(name);
  const auto mentions = [&text](const char* key) { return text.find(key) != npos; };
  if (mentions("\"metadata\"") && (mentions("\"kind\"") || mentions("\"labels\""))) {
    read_kubernetes(text, into);
  } else if (mentions("\"devices\"") || starts_with(trim(text), "{")) {
    read_probes(text, into);
  } else {
    read_csv(text, into);
  }
  return into.finish();
}

}  // namespace cli
