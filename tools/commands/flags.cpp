#include "commands/commands.hpp"

namespace cli {
namespace {

struct flags_arguments {
  archs_arguments archs;
  text_value toolkit;
  text_value to;
  bool strict = false;
  form as = form::text;
};

answer run_flags(const flags_arguments& given) {
  if (!given.archs.text) throw input_error("flags needs an arch list in --archs");
  const checked_list found = check_list(given.archs, toolkit_from(given.toolkit), given.to);
  answer shown = show_checked_list(found, given.to.has_value(), given.as);
  const bool imperfect = !found.spelling.empty() || (given.to && !found.written.exact());
  if (given.to && found.written.text.view().empty()) shown.code = not_settled;
  if (!found.read.accepted() || (given.strict && imperfect)) shown.code = failed;
  return shown;
}

}  // namespace

action declare_flags(CLI::App& app) {
  const auto given = std::make_shared<flags_arguments>();
  add_archs_options(app, given->archs);
  add_text(app, "--toolkit", given->toolkit, "The CUDA version that is to build it", "VERSION");
  add_text(app, "--to", given->to, "Print the list in this syntax", "SYNTAX")->transform(one_of(syntax_names()));
  app.add_flag("--strict", given->strict, "Also fail on a spelling that its tool refuses, or an inexact --to");
  add_json_flag(app, given->as);
  add_examples(app,
               "  archcompat flags --archs '52;70;80' --toolkit 13.0\n"
               "  archcompat flags --archs '8.0 9.0+PTX' --toolkit 12.4 --to nvcc");
  return [given] { return run_flags(*given); };
}

}  // namespace cli
