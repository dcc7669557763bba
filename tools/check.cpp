#include <algorithm>
#include <archcompat/report/text.hpp>
#include <memory>

#include "amend.hpp"
#include "commands.hpp"
#include "files/contents.hpp"
#include "fleet/verdict.hpp"
#include "matrix.hpp"
#include "output.hpp"
#include "text/terminal.hpp"

namespace cli {
namespace {

struct check_arguments {
  input_arguments inputs;
  archs_arguments archs;
  text_value toolkit;
  machine_arguments machine;
  text_value fleet;
  policy_arguments policy;
  bool matrix = false;
  bool markdown = false;
  bool sizes = false;
  bool json = false;
};

void check_usage(const check_arguments& given) {
  if (given.inputs.paths.empty() && !given.archs.text)
    throw input_error("check needs a file, or an arch list in --archs");
  if (given.archs.syntax && !given.archs.text) throw input_error("--syntax goes with --archs");
  if (given.markdown && (!given.matrix || given.json))
    throw input_error("--markdown goes with --matrix, and not with --json");
  if (given.matrix && (given.fleet || !given.machine.gpus.empty())) {
    throw input_error("--matrix is for every generation, and takes no --gpu or --fleet");
  }
}

/// The fleet, with the GPUs named beside it as groups of their own.
fleet fleet_from(const check_arguments& given) {
  fleet all = read_node_groups(given.fleet.value_or(""));
  for (const std::string& name : given.machine.gpus) {
    node_group& group = all.groups.emplace_back();
    group.machine.devices = {device_from(name)};
    group.gpus = {1};
  }
  for (node_group& group : all.groups) given.machine.override_driver(group.machine);
  return all;
}

/// The machines that the code is judged for.
std::vector<ac::machine> machines_from(const check_arguments& given, const fleet& all) {
  std::vector<ac::machine> machines;
  for (const node_group& group : all.groups) machines.push_back(group.machine);
  if (!given.fleet) machines.push_back(given.matrix ? every_generation() : given.machine.machine());
  if (given.matrix) given.machine.override_driver(machines[0]);
  return machines;
}

int print_refusal(const ac::build& refused, const check_arguments& given) {
  const std::string why = word_refusal(refused, given.archs);
  given.json ? print(refusal_document(why)) : print_prose(why);
  return failed;
}

int run(const check_arguments& given) {
  check_usage(given);
  const ac::toolkit toolkit = toolkit_from(given.toolkit);
  const fleet all = given.fleet ? fleet_from(given) : fleet{};
  const std::vector<ac::machine> machines = machines_from(given, all);

  input_files files = read_inputs(given.inputs, machines);
  const int input_code = print_errors(files) ? bad_input : passed;
  const text_list notes = set_toolkit(files, toolkit);
  const ac::build read = given.archs.text ? build_from(given.archs, toolkit, machines) : ac::build{};
  if (given.archs.text) {
    if (!read.accepted()) return worse(print_refusal(read, given), input_code);
    files.push_back(ac::binary_of(read));
  }
  const auto unreadable = [](const ac::binary& file) { return !file.error.empty(); };
  if (!given.json && !files.empty() && std::all_of(files.begin(), files.end(), unreadable)) return bad_input;

  std::vector<ac::device> every_gpu;
  for (const ac::machine& on : machines) every_gpu.insert(every_gpu.end(), on.devices.begin(), on.devices.end());
  const auto judge = [&](const ac::machine& on) {
    assessment found = judge_for(files, on, given.policy, given.inputs.paths.empty() ? "this build" : "this code");
    for (const std::string& note : notes) found.add_note(note);
    if (const std::string clash = word_clash(found, every_gpu); !clash.empty() && !given.matrix) found.add_note(clash);
    return found;
  };
  if (given.fleet) return worse(print_fleet_verdict(all, judge, given.policy, given.json), input_code);

  assessment found = judge(machines[0]);
  if (given.matrix) {
    print_matrix(found, given.json ? matrix_form::json : given.markdown ? matrix_form::markdown : matrix_form::text);
    return worse(found.reason() == ac::reason::no_device_code ? not_settled : passed, input_code);
  }
  if (given.inputs.paths.empty()) {
    const std::string amended = word_amended_list(read, syntax_of(given.archs), found);
    if (!amended.empty()) found.add_note(amended);
  }
  if (found.devices().empty()) found.add_note("To judge for a GPU that is elsewhere, name it: --gpu A100");
  if (given.sizes) note_sizes(found);
  if (given.json) {
    std::cout << found.json() << '\n';
  } else {
    print_prose(found.text());
    if (given.inputs.kernels) print_kernels(found);
  }
  return worse(given.policy.exit_code_of(found), input_code);
}

}  // namespace

command check_command() {
  const auto given = std::make_shared<check_arguments>();
  const std::vector<parameter> own{
      {"--toolkit", &given->toolkit, "The CUDA version that builds --archs, or that built the files", "VERSION"},
      {"--fleet", &given->fleet, "A cluster's GPUs: probe --json lines, CSV, or kubectl's JSON; - for stdin", "FILE"},
      {"--matrix", &given->matrix, "Print a table of every GPU generation"},
      {"--markdown", &given->markdown, "Write that table as Markdown"},
      {"--kernels", &given->inputs.kernels, "List every kernel, and whether it loads"},
      {"--sizes", &given->sizes, "Show the bytes that each image takes, and which are never picked"},
      json_flag(given->json)};
  return {"check", "Say whether code will load on a GPU (this machine's, unless one is named), and how to fix it",
          concatenated({given->machine.parameters(), given->archs.parameters(), own, given->policy.parameters(),
                        given->inputs.parameters()}),
          [given] { return run(*given); },
          "  archcompat check ./app\n"
          "  archcompat check libfoo.so --gpu T4 --gpu H100 --driver 535\n"
          "  archcompat check --archs '8.0 9.0+PTX' --toolkit 12.4 --gpu 'RTX 5090'\n"
          "  archcompat check foo.whl --matrix --markdown"};
}

}  // namespace cli
