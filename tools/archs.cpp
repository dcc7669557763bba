#include "archs.hpp"

#include <algorithm>
#include <archcompat/flags/detect.hpp>
#include <archcompat/report/list_advice.hpp>

#include "text/input.hpp"

namespace cli {

using ac::detail::cat;

namespace {

/// The syntaxes in which the text is well formed. If there is none, the likeliest, so that its error is shown.
std::vector<ac::syntax> readings_of(const archs_arguments& archs) {
  if (archs.syntax) return {syntax_named(*archs.syntax)};
  const std::string text = archs.text.value_or("");
  std::vector<ac::syntax> readings;
  for (const ac::syntax each : ac::possible_syntaxes(text)) {
    if (ac::from_text(text, each, ac::newest_toolkit).ok()) readings.push_back(each);
  }
  if (readings.empty()) readings.push_back(ac::likely_syntax(text));
  return readings;
}

}  // namespace

text_list syntax_names() {
  text_list names;
  for (const ac::syntax each : ac::all_syntaxes) names.emplace_back(to_text(each));
  return names;
}

ac::syntax syntax_named(const std::string& name) {
  for (const ac::syntax each : ac::all_syntaxes) {
    if (name == to_text(each)) return each;
  }
  throw input_error("no syntax is called " + quote(name));
}

std::vector<parameter> archs_arguments::parameters() {
  return {{"--archs", &text, "An arch list, such as \"80;90\" or \"-arch=sm_86\"", "TEXT"},
          {"--syntax", &syntax, "The syntax of --archs; detected if left out", "NAME", syntax_names()}};
}

ac::syntax syntax_of(const archs_arguments& archs) { return readings_of(archs).front(); }

ac::build build_from(const archs_arguments& archs, ac::toolkit version) {
  const std::string text = archs.text.value_or("");
  const ac::syntax syntax = syntax_of(archs);
  const ac::build read = ac::from_text(text, syntax, version);
  if (read.ok()) return read;
  throw input_error(cat({"--archs, read as ", to_text(syntax), ": ", ac::detail::word_fault(read, text, syntax)}));
}

ac::build build_from(const archs_arguments& archs, ac::toolkit version,
                     const std::function<std::string(const ac::build&)>& answer) {
  const ac::build likeliest = build_from(archs, version);
  const std::vector<ac::syntax> readings = readings_of(archs);
  if (readings.size() == 1) return likeliest;
  const auto answer_to = [&](const ac::build& read) { return read.accepted() ? answer(read) : "refused"; };
  const std::string first_answer = answer_to(likeliest);
  bool differ = false;
  std::string choices;
  for (const ac::syntax each : readings) {
    const ac::build read = ac::from_text(archs.text.value_or(""), each, version);
    const std::string its_answer = answer_to(read);
    const std::string images = ac::detail::name_images(read.images());
    differ = differ || its_answer != first_answer;
    choices +=
        cat({"\n  --syntax ", to_text(each), " reads it as ", images, its_answer == images ? "" : ": " + its_answer});
  }
  if (differ) throw input_error("--archs means different things to different tools. Say whose it is:" + choices);
  return likeliest;
}

ac::build build_from(const archs_arguments& archs, ac::toolkit version, const std::vector<ac::machine>& machines) {
  return build_from(archs, version, [&](const ac::build& read) {
    text_list verdicts;
    for (const ac::machine& on : machines) {
      for (const ac::device& device : on.devices) {
        const ac::verdict found = ac::judge(read, {device.cc, on.driver, on.jit, on.observed});
        const std::string verdict = cat({to_text(found.status()), " on ", to_text(device.cc),
                                         found.loads() ? "" : cat({" (", to_text(found.reason()), ")"})});
        if (std::find(verdicts.begin(), verdicts.end(), verdict) == verdicts.end()) verdicts.push_back(verdict);
      }
    }
    return joined(verdicts, ", ");
  });
}

std::string word_refusal(const ac::build& refused, const std::string& text, ac::syntax syntax) {
  const std::string who = refused.toolkit().known() ? cat({"CUDA ", to_text(refused.toolkit())}) : "nvcc";
  return cat({who, " refuses this arch list: ", ac::detail::word_fault(refused, text, syntax)});
}

std::string word_refusal(const ac::build& refused, const archs_arguments& archs) {
  using namespace ac::detail;
  const std::string text = archs.text.value_or("");
  const ac::syntax syntax = syntax_of(archs);
  const std::vector<ac::toolkit> takers = toolkits_that_take(text, syntax);
  std::string words =
      cat({word_refusal(refused, text, syntax), "\n",
           takers.empty() ? "No known toolkit takes it." : cat({word_toolkits(takers), " would take it."})});
  const ac::translation fixed = ac::translate(correction_of(refused, text, syntax), syntax);
  if (fixed.text.view().empty() || !fixed.result.accepted()) return words;
  ac::build dropped;
  for (const ac::image& code : refused.images()) {
    if (!fixed.result.has(code)) dropped.add(code);
  }
  return cat({words, "\nCorrected", dropped.images().empty() ? "" : ", without " + name_images(dropped.images()),
              ":\n    ", fixed.text});
}

}  // namespace cli
