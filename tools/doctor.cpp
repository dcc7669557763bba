#include <archcompat/report/text.hpp>
#include <archcompat/system/environment.hpp>
#include <memory>

#include "commands.hpp"
#include "doctor/installed.hpp"
#include "extension_json.hpp"
#include "judging.hpp"
#include "text/input.hpp"
#include "text/pattern.hpp"
#include "text/terminal.hpp"

namespace cli {
namespace {

using namespace ac::detail;

struct doctor_arguments {
  input_arguments inputs;
  machine_arguments machine;
  policy_arguments policy;
  bool json = false;
};

/// "stub", "compat" or "driver"
const char* kind_of_library(const ac::machine& on) {
  if (on.problem == ac::reason::stub_driver) return "stub";
  const fs::path folder = fs::path(on.library).parent_path();
  const bool in_compat = has_pattern(folder.filename().native(), "compat") ||
                         has_pattern(folder.parent_path().filename().native(), "compat");
  return in_compat ? "compat" : "driver";
}

/// Empty unless something stands in for the driver's own library.
std::string word_shadow(const ac::machine& on) {
  const std::string_view kind = kind_of_library(on);
  if (kind == "driver") return {};
  std::string through;
  for (const std::string_view folder : split(variable("LD_LIBRARY_PATH"), ':')) {
    std::error_code ignored;
    if (!through.empty() || !fs::equivalent(fs::path(folder) / "libcuda.so.1", on.library, ignored)) continue;
    through = cat({", since LD_LIBRARY_PATH has ", printable(folder)});
  }
  return cat({kind == "stub" ? "The toolkit's stub" : "A cuda-compat library",
              " shadows the driver: ", printable(on.library), " is loaded", through, ".",
              kind == "stub" ? ""
                             : " The driver's CUDA version here is that library's. It works only on data-centre GPUs, "
                               "over an older driver."});
}

/// With no nvcc named or on PATH, PyTorch takes that of /usr/local/cuda. One of another major is of no use to it.
void fall_back(build_setup& setup) {
  for (installed_toolkit& one : setup.toolkits) {
    std::error_code ignored;
    if (setup.selected() != nullptr || !one.has_nvcc || !fs::equivalent(one.path, "/usr/local/cuda", ignored)) continue;
    one.selected = one.version.major_number == setup.base_toolkit.major_number;
    if (one.selected) one.source = "default";
  }
}

/// What extensions are built against: PyTorch if it is there, else the newest of the code that is not NVIDIA's.
void find_base(build_setup& setup, const text_list& paths, const input_files& files) {
  if (const std::optional<ac::toolkit> version = pytorch_toolkit(paths)) {
    setup.base = "PyTorch";
    setup.base_toolkit = *version;
    setup.base_is_cpu_only = !version->known();
    return fall_back(setup);
  }
  for (const ac::binary& file : files) {
    if (file.nvidia || !file.holds_code() || (!setup.base.empty() && file.toolkit <= setup.base_toolkit)) continue;
    setup.base = printable(base_name(file.path));
    setup.base_toolkit = file.toolkit;
  }
}

int run(const doctor_arguments& given) {
  const environment active = given.inputs.paths.empty() ? active_environment() : environment{};
  input_arguments inputs = given.inputs;
  if (inputs.paths.empty()) inputs.paths = active.folders;
  const ac::machine on = given.machine.machine();
  input_files files = read_inputs(inputs, on);
  const int input_code = print_errors(files) ? bad_input : passed;

  text_list places = inputs.paths;
  if (!active.prefix.empty()) places.push_back(active.prefix);
  build_setup setup{find_toolkits(places), find_host_compiler(), {}, {}};
  find_base(setup, places, files);
  const extension_verdict extension = judge_extension(setup, on);

  assessment found =
      judge_for(files, on, given.policy, given.inputs.paths.empty() ? "this environment's code" : "this code");
  if (const std::string shadow = word_shadow(on); !shadow.empty()) found.add_note(shadow);
  if (given.inputs.paths.empty()) {
    found.add_note(active.prefix.empty()
                       ? "No conda or Python environment is active. Name a program or a folder to have it judged."
                       : "The environment is " + printable(active.prefix.native()) + ".");
  }
  if (given.json) {
    if (const std::string driver = word_driver_for(setup.base_toolkit, on.driver); !driver.empty())
      found.add_note(driver);
    json document = json::parse(found.json());
    document.update(
        {{"environment", active.prefix.empty() ? json() : json(active.prefix.native())},
         {"driver_library", on.library.empty() ? json() : json{{"path", on.library}, {"kind", kind_of_library(on)}}},
         {"toolkits", json_of_toolkits(setup)},
         {"extension_build", json_of_extension(extension, setup)}});
    print(document);
  } else {
    const std::string versions = word_versions(setup, on.driver);
    print_prose(cat({word_verdict(found), "\n", word_extension(extension, setup), versions.empty() ? "" : "\n",
                     versions, word_notes(found.notes())}));
  }
  return worse(given.policy.exit_code_of(found), input_code);
}

}  // namespace

command doctor_command() {
  const auto given = std::make_shared<doctor_arguments>();
  return {"doctor", "Tell this machine's CUDA versions apart, and say whether code will run and extensions will build",
          concatenated({given->inputs.parameters(),
                        given->machine.parameters(),
                        given->policy.parameters(),
                        {json_flag(given->json)}}),
          [given] { return run(*given); },
          "  archcompat doctor                 (the active conda or Python environment)\n"
          "  archcompat doctor ./libfoo.so"};
}

}  // namespace cli
