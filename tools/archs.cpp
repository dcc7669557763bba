#include "archs.hpp"

#include <archcompat/flags/syntax.hpp>
#include <archcompat/model/strings.hpp>

namespace cli {

using ac::detail::cat;

namespace {

std::string word_complaint(const ac::complaint& why, const std::string& text) {
  if (why.length == 0) return why.message;
  return cat({quote(text.substr(why.offset, why.length)), " at character ", ac::detail::digits(why.offset + 1), ": ",
              why.message});
}

}  // namespace

std::vector<parameter> archs_arguments::parameters() {
  text_list names;
  for (const ac::syntax each : ac::all_syntaxes) names.emplace_back(to_text(each));
  return {{"--archs", &text, "An arch list, such as \"80;90\" or \"-arch=sm_86\"", "TEXT"},
          {"--syntax", &syntax, "The syntax of --archs; detected if left out", "NAME", names}};
}

ac::build build_from(const archs_arguments& archs, ac::toolkit version) {
  const std::string text = archs.text.value_or("");
  ac::syntax syntax = ac::likely_syntax(text);
  for (const ac::syntax each : ac::all_syntaxes) {
    if (archs.syntax == to_text(each)) syntax = each;
  }
  const ac::build read = ac::from_text(text, syntax, version);
  if (!read.ok())
    throw input_error(cat({"--archs, read as ", to_text(syntax), ": ", word_complaint(read.complaint(), text)}));
  return read;
}

std::string word_refusal(const ac::build& refused, const std::string& text) {
  const std::string who = refused.toolkit().known() ? cat({"CUDA ", to_text(refused.toolkit())}) : "nvcc";
  return cat({who, " refuses this arch list: ", word_complaint(refused.complaint(), text), "."});
}

}  // namespace cli
