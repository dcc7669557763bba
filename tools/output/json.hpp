#pragma once

#include <nlohmann/json.hpp>

#include "policy/assessment.hpp"

namespace cli {

enum class form { text, json, markdown };

using json = nlohmann::ordered_json;

/// The keys, after "schema".
json new_document(const json& keys = json::object());

json json_of(const assessment& found);
json json_of(const std::vector<ac::advice>& advice);

/// What check and explain print for an arch list that the toolkit refuses.
json refusal_document(const std::string& why);

inline json text_or_null(std::string_view text) { return text.empty() ? json() : json(text); }

template <class Version>
json version_or_null(const Version& version) {
  return version.known() ? json(text_of(version)) : json();
}

}  // namespace cli
