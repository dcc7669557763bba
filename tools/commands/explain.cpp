#include "commands/commands.hpp"
#include "support/text_input.hpp"

namespace cli {
namespace {

struct explain_arguments {
  text_value path;
  explain_options options;
  form as = form::text;
};

answer run_explain(const explain_arguments& given) {
  const archs_arguments& archs = given.options.archs;
  if (archs.syntax && !archs.text) throw input_error("--syntax goes with --archs");
  const std::vector<fact> facts = read_facts(read_text(given.path.value_or("-")));
  try {
    const situation found = judge_facts(facts, given.options);
    if (const fact* const refused = found.first(fact_kind::refused_arch); refused != nullptr && !archs.text) {
      return show_refusal(explain_refusal(found, *refused), facts, given.as);
    }
    answer shown = show_situation(found, given.as);
    shown.code = exit_code_of(found.report, given.options.rules);
    return shown;
  } catch (const refusal& refused) {
    return show_refusal(refused, facts, given.as);
  }
}

}  // namespace

action declare_explain(CLI::App& app) {
  const auto given = std::make_shared<explain_arguments>();
  add_text(app, "FILE", given->path, "A traceback, a log, nvidia-smi's output, or all of them; - for stdin")
      ->required();
  add_text(app, "--toolkit", given->options.toolkit, "The CUDA version that built the program", "VERSION");
  add_json_flag(app, given->as);
  add_machine_options(app, given->options.machine);
  add_archs_options(app, given->options.archs);
  add_pass_options(app, given->options.rules);
  add_examples(app,
               "  archcompat explain log.txt\n"
               "  (nvidia-smi; python train.py) 2>&1 | archcompat explain -\n"
               "  archcompat explain log.txt --gpu 'RTX 5090'");
  return [given] { return run_explain(*given); };
}

}  // namespace cli
