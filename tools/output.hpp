#pragma once

// The command's JSON.

#include <archcompat/report/json.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

#include "values.hpp"

namespace cli {

using json = nlohmann::ordered_json;

inline json new_document() { return {{"schema", ac::json_schema}}; }

/// Advice that is not part of a report, in the same form.
inline json json_of_advice(const std::vector<ac::advice>& all) {
  ac::detail::json_writer out;
  out.open(nullptr, '{');
  ac::detail::write_advice(out, all);
  out.close('}');
  return json::parse(out.text())["advice"];
}

/// What check and explain print for an arch list that the toolkit refuses.
inline json refusal_document(const std::string& why) {
  json document = new_document();
  document.update({{"status", "refused"}, {"reason", nullptr}, {"accepted", false}, {"refusal", why}});
  document.update({{"min_driver", nullptr}, {"devices", json::array()}});
  return document;
}

/// One line, so that the output of many machines can be gathered in one file.
inline void print(const json& document) {
  std::cout << document.dump(-1, ' ', false, json::error_handler_t::replace) << '\n';
}

/// The name of a version, target or image.
template <class T>
std::string name_of(const T& value) {
  return std::string(to_text(value).view());
}

/// Null for a version that is not known.
template <class Version>
json json_of(const Version& version) {
  return version.known() ? json(name_of(version)) : json();
}

}  // namespace cli
