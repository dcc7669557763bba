#include <archcompat/report/text.hpp>
#include <memory>

#include "commands.hpp"
#include "explain/reply.hpp"
#include "extension_json.hpp"
#include "text/input.hpp"
#include "text/terminal.hpp"

namespace cli {
namespace {

struct explain_arguments {
  text_value path;
  explain_options options;
  bool json = false;
};

json json_of_facts(const std::vector<fact>& facts) {
  json all = json::array();
  for (const fact& each : facts) {
    all.push_back({{"kind", to_text(each.kind)}, {"value", each.value}, {"line", each.line}, {"text", each.text}});
  }
  return all;
}

int print_refusal(const refusal& refused, const std::vector<fact>& facts, bool as_json) {
  json document = refusal_document(refused.why);
  document.update({{"advice", json_of_advice(refused.advice)}, {"facts", json_of_facts(facts)}});
  as_json ? print(document)
          : print_prose(refused.why + "\n" + ac::detail::word_advice(refused.advice) + word_facts(facts));
  return failed;
}

void print_json(const situation& s, const std::optional<extension_verdict>& extension) {
  json document = json::parse(s.report.json());
  json causes = json::array();
  for (const likely_cause& cause : likely_causes(s)) causes.push_back({{"kind", cause.kind}, {"text", cause.text}});
  const std::string command = command_for_missing(s);
  document.update({{"advice", json_of_advice(general_advice(s))},
                   {"facts", json_of_facts(s.facts)},
                   {"missing", s.missing},
                   {"command", command.empty() ? json() : json(command)},
                   {"likely_causes", causes},
                   {"toolkits", json_of_toolkits(s.setup)},
                   {"extension_build", extension ? json_of_extension(*extension, s.setup) : json()},
                   {"reply", word_situation(s)}});
  print(document);
}

int explain(const std::vector<fact>& facts, const explain_arguments& given) {
  situation s = settle(facts, given.options);
  if (const fact* const refused = s.first(fact_kind::refused_arch); refused != nullptr && !given.options.archs.text) {
    return print_refusal(explain_refusal(s, *refused), facts, given.json);
  }
  const installed_toolkit* const nvcc = s.setup.selected();
  const bool build_failed = s.first(fact_kind::build_error) != nullptr;
  const bool nvcc_is_another = nvcc != nullptr && s.toolkit.known() && nvcc->version != s.toolkit;
  std::optional<extension_verdict> extension;
  if ((build_failed || s.program == "PyTorch") && (nvcc != nullptr || s.first(fact_kind::nvcc) != nullptr))
    extension = judge_extension(s.setup, s.report.machine());
  if (nvcc_is_another && !build_failed) {
    s.report.add_note("The nvcc in the text (CUDA " + name_of(nvcc->version) +
                      ") plays no part in running a program that is already built.");
  }
  if (const std::string driver = word_driver_for(s.toolkit, s.report.machine().driver);
      given.json && extension && !driver.empty()) {
    s.report.add_note(driver);
  }

  if (given.json) {
    print_json(s, extension);
  } else if (build_failed && extension) {
    // Someone whose build failed has not asked whether it would run.
    const bool run_matters = !s.errors.empty() || s.report.status() != ac::status::unknown;
    print_prose(word_extension(*extension, s.setup) + "\n" + word_versions(s.setup, s.report.machine().driver) +
                (run_matters
                     ? "\n" + word_situation(s) + word_notes(s.report.notes())
                     : "Note: whether it then runs on the GPU is another question, which the text doesn't settle.\n") +
                word_facts(facts));
  } else {
    print_prose(word_situation(s) + word_notes(s.report.notes()) + word_facts(facts));
  }
  return given.options.policy.exit_code_of(s.report);
}

int run(const explain_arguments& given) {
  if (given.options.archs.syntax && !given.options.archs.text) throw input_error("--syntax goes with --archs");
  const std::vector<fact> facts = read_facts(read_text(given.path.value_or("-")));
  try {
    return explain(facts, given);
  } catch (const refused_list& refused) {
    return print_refusal({refused.why, {}}, facts, given.json);
  }
}

}  // namespace

command explain_command() {
  const auto given = std::make_shared<explain_arguments>();
  explain_options& options = given->options;
  const std::vector<parameter> own{
      {"FILE", &given->path, "A traceback, a log, nvidia-smi's output, or all of them; - for stdin", {}, {}, true},
      {"--toolkit", &options.toolkit, "The CUDA version that built the program", "VERSION"},
      json_flag(given->json)};
  return {"explain", "Read a pasted log, and say what is wrong and how to fix it",
          concatenated({own, options.machine.parameters(), options.archs.parameters(), options.policy.parameters()}),
          [given] { return run(*given); },
          "  archcompat explain log.txt\n"
          "  (nvidia-smi; python train.py) 2>&1 | archcompat explain -\n"
          "  archcompat explain log.txt --gpu 'RTX 5090'"};
}

}  // namespace cli
