// `kubectl get nodes -o json`, with the labels of NVIDIA's GPU feature discovery.

#include <nlohmann/json.hpp>

#include "fleet/collector.hpp"

namespace cli {
namespace {

struct node {
  std::string name;
  /// Those under nvidia.com/, without that.
  std::map<std::string, std::string> labels;
  bool offers_gpus = false;
};

/// Keeps the little that matters of a document that has about 10 KB for each node.
class node_listener final : public nlohmann::json::json_sax_t {
 public:
  std::vector<node> nodes;
  std::size_t error_offset = 0;

  bool key(std::string& name) override {
    path_.back().swap(name);
    return true;
  }

  bool string(std::string& value) override {
    std::string_view last = up(0);
    if (nodes.empty()) return true;
    if (last == "name" && up(1) == "metadata") nodes.back().name = value;
    if (!take(last, "nvidia.com/")) return true;
    if (up(1) == "labels") nodes.back().labels[std::string(last)] = value;
    if (up(1) == "capacity" && value != "0") nodes.back().offers_gpus = true;
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    if (path_.empty() || (path_.size() == 1 && path_[0] == "items")) nodes.emplace_back();
    path_.emplace_back();
    return true;
  }

  bool end_object() override {
    path_.pop_back();
    return true;
  }

  bool parse_error(std::size_t offset, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    error_offset = offset;
    return false;
  }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(nlohmann::json::number_integer_t value) override { return number(std::to_string(value)); }
  bool number_unsigned(nlohmann::json::number_unsigned_t value) override { return number(std::to_string(value)); }
  bool number_float(nlohmann::json::number_float_t /*value*/, const std::string& text) override { return number(text); }
  bool binary(nlohmann::json::binary_t& /*value*/) override { return true; }
  bool start_array(std::size_t /*size*/) override { return true; }
  bool end_array() override { return true; }

 private:
  bool number(std::string text) { return string(text); }

  [[nodiscard]] std::string_view up(std::size_t levels) const {
    return levels < path_.size() ? path_[path_.size() - 1 - levels] : std::string_view();
  }

  /// The current key of each open object.
  std::vector<std::string> path_;
};

/// The parts of a version, which each have a label, joined by dots. Empty if the first is missing.
std::string dotted(const node& one, const std::string& prefix, std::initializer_list<const char*> parts) {
  std::string text;
  for (const char* part : parts) {
    const auto found = one.labels.find(prefix + part);
    if (found == one.labels.end() || found->second.empty()) break;
    text += (text.empty() ? "" : ".") + found->second;
  }
  return text;
}

std::string first_of(std::initializer_list<std::string> texts) {
  for (const std::string& text : texts) {
    if (!text.empty()) return text;
  }
  return {};
}

/// False if the node has no GPU labels.
bool add_node(const node& one, collector& into) {
  const std::string name = dotted(one, "gpu.", {"product"});
  const std::string capability = dotted(one, "gpu.compute.", {"major", "minor"});
  if (name.empty() && capability.empty()) return false;
  // Despite its name, the "runtime" label is the driver's CUDA version.
  const std::string driver = first_of({dotted(one, "cuda.driver-version.", {"full"}),
                                       dotted(one, "cuda.driver-version.", {"major", "minor", "revision"}),
                                       dotted(one, "cuda.driver.", {"major", "minor", "rev"})});
  const std::string cuda = first_of({dotted(one, "cuda.runtime-version.", {"full"}),
                                     dotted(one, "cuda.runtime-version.", {"major", "minor"}),
                                     dotted(one, "cuda.runtime.", {"major", "minor"})});
  const std::string count_label = dotted(one, "gpu.", {"count"});
  std::string_view count = count_label;
  try {
    into.add(one.name, into.kind_of({name, capability, driver, cuda}),
             static_cast<std::size_t>(std::max(1, take_number(count))));
  } catch (const std::invalid_argument& why) {
    into.fail("node " + quote(one.name), why.what());
  }
  return true;
}

}  // namespace

void read_kubernetes(std::string_view text, collector& into) {
  const std::size_t start = std::min(text.find('{'), text.size());
  const std::string_view document = text.substr(start, text.rfind('}') + 1 - start);
  node_listener listener;
  if (!nlohmann::json::sax_parse(document, &listener)) {
    const std::string_view before = text.substr(0, start + listener.error_offset);
    into.fail("line " + std::to_string(1 + std::count(before.begin(), before.end(), '\n')),
              "the JSON is cut short or malformed");
  }
  std::size_t labelled = 0;
  std::size_t without_gpus = 0;
  for (const node& one : listener.nodes) {
    if (add_node(one, into)) {
      ++labelled;
    } else if (one.offers_gpus || dotted(one, "gpu.", {"present"}) == "true") {
      into.add_unanswered("node " + quote(one.name) + " has GPUs, but no labels that say which");
    } else if (!one.name.empty()) {
      ++without_gpus;
    }
  }
  if (labelled == 0) into.fail("", "no node has the label nvidia.com/gpu.product, which GPU feature discovery adds");
  if (without_gpus > 0) into.add_note("Passed over " + counted(without_gpus, "node") + " without GPUs.");
}

}  // namespace cli
