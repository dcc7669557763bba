// The flags command: validates an arch list, and translates it.

#include <archcompat/flags/spelling.hpp>
#include <archcompat/report/list_advice.hpp>
#include <memory>

#include "commands.hpp"
#include "lists.hpp"

namespace cli {
namespace {

using ac::detail::cat;

struct flags_arguments {
  archs_arguments archs;
  text_value toolkit;
  text_value to;
  bool strict = false;
  bool json = false;
};

/// What the text leaves open.
text_list notes_on(const ac::build& read) {
  text_list notes;
  bool clang_ptx = false;
  for (const ac::image& code : read.images()) {
    if (code.kind != ac::image_kind::unknown) continue;
    clang_ptx = clang_ptx || code.target.cc.known();
    if (!code.target.cc.known()) {
      notes.emplace_back(
          "The text doesn't show all that is built: a word such as native, an options file or a variable decides.");
    }
  }
  if (clang_ptx)
    notes.emplace_back("Clang 14 and 19 add PTX too, and clang 22 doesn't. --cuda-include-ptx=all settles it.");
  if (!read.toolkit().known()) notes.emplace_back("No --toolkit was given, so a target of any toolkit passes.");
  if (ac::newer_than_tables(read.toolkit())) {
    notes.push_back(
        cat({"CUDA ", to_text(read.toolkit()), " is newer than archcompat's tables, and may have other targets."}));
  }
  return notes;
}

int run(const flags_arguments& given) {
  if (!given.archs.text) throw input_error("flags needs an arch list in --archs");
  const std::string& text = *given.archs.text;
  const ac::build read = build_from(given.archs, toolkit_from(given.toolkit),
                                    [](const ac::build& each) { return ac::detail::name_images(each.images()); });
  const ac::syntax from = syntax_of(given.archs);
  const ac::syntax to = given.to ? syntax_named(*given.to) : from;
  const ac::translation written = ac::translate(read, to);

  std::vector<ac::complaint> spelling;
  ac::check_spelling(text, from, [&](const ac::complaint& each) { spelling.push_back(each); });
  text_list notes = notes_on(read);
  if (given.to && read.accepted()) {
    for (const std::string& note : word_differences(read, written, to)) notes.push_back(note);
  }

  if (given.json) {
    json document = new_document();
    document.update({{"accepted", read.accepted()}, {"syntax", to_text(from)}, {"toolkit", json_of(read.toolkit())}});
    document["images"] = read.accepted() ? image_names(read) : text_list{};
    document.update(describe(written));
    if (!read.accepted()) {
      const ac::arch_text fixed = to_text(ac::detail::correction_of(read, text, from), to);
      document["refusal"] = word_refusal(read, text, from);
      document["toolkits"] = version_names(ac::detail::toolkits_that_take(text, from));
      document["corrected"] = fixed.view().empty() ? json() : json(fixed.view());
    }
    document["spelling"] = json::array();
    for (const ac::complaint& each : spelling) {
      document["spelling"].push_back({{"offset", each.offset}, {"length", each.length}, {"text", each.message}});
    }
    document["notes"] = notes;
    print(document);
  } else {
    // With --to, standard output holds the list alone, for a script to take.
    std::ostream& remarks = given.to ? std::cerr : std::cout;
    if (!read.accepted()) {
      remarks << word_refusal(read, given.archs) << '\n';
    } else if (given.to) {
      if (!written.text.view().empty()) std::cout << written.text.view() << '\n';
    } else {
      std::cout << (read.toolkit().known() ? "CUDA " + name_of(read.toolkit()) : "nvcc") << " takes this list, read as "
                << to_text(from) << ".\n";
      if (!image_names(read).empty()) std::cout << "It builds " << to_text(read, ac::syntax::list).view() << ".\n";
    }
    for (const ac::complaint& each : spelling)
      remarks << "Spelling: " << ac::detail::word_complaint(each, text) << ".\n";
    for (const std::string& note : notes) remarks << "Note: " << note << '\n';
  }
  if (!read.accepted() || (given.strict && (!spelling.empty() || (given.to && !written.exact())))) return failed;
  return given.to && written.text.view().empty() ? not_settled : passed;
}

}  // namespace

command flags_command() {
  const auto given = std::make_shared<flags_arguments>();
  std::vector<parameter> parameters = given->archs.parameters();
  parameters.push_back({"--toolkit", &given->toolkit, "The CUDA version that is to build it", "VERSION"});
  parameters.push_back(to_option(given->to, "Print the list in this syntax"));
  parameters.push_back(
      {"--strict", &given->strict, "Also fail on a spelling that its tool refuses, or an inexact --to"});
  parameters.push_back(json_flag(given->json));
  return {"flags", "Check an arch list against a toolkit, or translate it", parameters, [given] { return run(*given); },
          "  archcompat flags --archs '52;70;80' --toolkit 13.0\n"
          "  archcompat flags --archs '8.0 9.0+PTX' --toolkit 12.4 --to nvcc"};
}

}  // namespace cli
