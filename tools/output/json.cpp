#include "output/json.hpp"

namespace cli {
namespace {

/// Takes what the library writes of a report, as a tree. Within an array, the key is null.
class json_builder {
 public:
  json root;

  void open(const char* key, char bracket) {
    open_.push_back(&(place(key) = bracket == '{' ? json::object() : json::array()));
  }
  void close(char /*bracket*/) { open_.pop_back(); }
  void number(const char* key, std::uint64_t value) { place(key) = value; }
  void boolean(const char* key, bool value) { place(key) = value; }
  void null(const char* key) { place(key) = nullptr; }
  void string(const char* key, std::string_view value) { place(key) = value; }
  void string_or_null(const char* key, bool present, std::string_view value) {
    place(key) = present ? json(value) : json();
  }

 private:
  json& place(const char* key) {
    if (open_.empty()) return root;
    return key != nullptr ? (*open_.back())[key] : open_.back()->emplace_back();
  }

  std::vector<json*> open_;
};

}  // namespace

json new_document(const json& keys) {
  json document{{"schema", ac::json_schema}};
  document.update(keys);
  return document;
}

json json_of(const assessment& found) {
  json_builder out;
  ac::write_report(out, found);
  for (std::size_t i = 0; i < found.devices().size(); ++i) {
    const ac::device_result& judged = found.devices()[i];
    json& device = out.root["devices"][i];
    for (const auto& [key, files] : {std::pair{"files", &judged.files}, std::pair{"set_aside", &judged.set_aside}}) {
      for (std::size_t j = 0; j < files->size(); ++j)
        device[key][j]["package"] = text_or_null(found.package_of((*files)[j]));
    }
    for (const package_result& package : found.packages_on(judged)) {
      if (package.name.empty()) continue;
      const ac::verdict& v = package.verdict;
      device["packages"].push_back({{"name", package.name},
                                    {"status", to_text(v.status())},
                                    {"reason", v.loads() ? json() : json(to_text(v.reason()))}});
    }
  }
  return std::move(out.root);
}

json json_of(const std::vector<ac::advice>& advice) {
  json_builder out;
  ac::write_advice(out, advice);
  return std::move(out.root);
}

json refusal_document(const std::string& why) {
  return new_document({{"status", "refused"},
                       {"reason", nullptr},
                       {"accepted", false},
                       {"refusal", why},
                       {"min_driver", nullptr},
                       {"devices", json::array()}});
}

}  // namespace cli
