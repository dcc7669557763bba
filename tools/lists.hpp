#pragma once

// What the flags and plan commands both print about a list.

#include <archcompat/flags/write.hpp>

#include "archs.hpp"
#include "output.hpp"

namespace cli {

inline parameter to_option(text_value& value, const std::string& help) {
  return {"--to", &value, help, "SYNTAX", syntax_names()};
}

/// The images that are known to be built.
inline text_list image_names(const ac::build& list) {
  text_list names;
  for (const ac::image& code : list.images()) {
    if (code.kind != ac::image_kind::unknown) names.push_back(name_of(code));
  }
  return names;
}

inline text_list version_names(const std::vector<ac::toolkit>& versions) {
  text_list names;
  for (const ac::toolkit each : versions) names.push_back(name_of(each));
  return names;
}

/// What a translation gains or loses, and which GPUs notice.
text_list word_differences(const ac::build& original, const ac::translation& written, ac::syntax syntax);

/// The keys `text`, `exact`, `gained` and `lost`.
inline json describe(const ac::translation& written) {
  return {{"text", written.text.view()},
          {"exact", written.exact()},
          {"gained", image_names(written.gained)},
          {"lost", image_names(written.lost)}};
}

}  // namespace cli
