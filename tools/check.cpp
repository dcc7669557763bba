#include <algorithm>
#include <archcompat/report/text.hpp>
#include <archcompat/system/probe.hpp>
#include <memory>

#include "archs.hpp"
#include "commands.hpp"
#include "inputs.hpp"
#include "output.hpp"

namespace cli {
namespace {

struct arguments {
  input_arguments inputs;
  archs_arguments archs;
  text_list gpus;
  text_value driver;
  text_value toolkit;
  text_value require;
  text_value allow;
  bool json = false;
};

/// The GPUs that were named, or else this machine's.
ac::machine machine_from(const arguments& given) {
  const ac::driver driver = driver_from(given.driver);
  ac::machine on = given.gpus.empty() ? ac::probe(ac::probe_method::libcuda, true) : ac::machine{};
  for (const std::string& name : given.gpus) on.devices.push_back(device_from(name));
  if (driver.given()) {
    on.driver = driver;
    on.observed = false;
  }
  return on;
}

int exit_code_of(const ac::report& found, const arguments& given) {
  const auto fails = [&](ac::status status) {
    return status == ac::status::unsupported || (status == ac::status::partial && !given.allow) ||
           (status == ac::status::jit && given.require);
  };
  bool unknown = found.status() == ac::status::unknown;
  for (const ac::device_result& device : found.devices()) {
    if (fails(device.verdict.status())) return failed;
    unknown = unknown || device.verdict.status() == ac::status::unknown;
    // Allowing some kernels to fail does not allow the rest to need JIT.
    for (const ac::file_result& file : device.files) {
      const bool needs_jit = file.verdict.status() == ac::status::jit || (file.verdict.fails() && file.modules.jit > 0);
      if (given.require && needs_jit) return failed;
    }
  }
  return fails(found.status()) ? failed : unknown ? not_settled : passed;
}

int print_refusal(const ac::build& refused, const arguments& given) {
  const std::string why = word_refusal(refused, given.archs.text.value_or(""));
  if (given.json) {
    json document = new_document();
    document.update({{"status", "refused"}, {"reason", nullptr}, {"accepted", false}, {"refusal", why}});
    document.update({{"min_driver", nullptr}, {"devices", json::array()}});
    print(document);
  } else {
    std::cout << why << '\n';
  }
  return failed;
}

int run(const arguments& given) {
  if (given.inputs.paths.empty() && !given.archs.text)
    throw input_error("check needs a file, or an arch list in --archs");
  if (given.archs.syntax && !given.archs.text) throw input_error("--syntax goes with --archs");
  const ac::toolkit toolkit = toolkit_from(given.toolkit);
  ac::machine on = machine_from(given);

  std::vector<ac::binary> files = read_inputs(given.inputs);
  const bool unreadable = print_errors(files);
  text_list notes;
  for (ac::binary& file : files) {
    if (!toolkit.known() || file.nvidia) continue;
    if (file.toolkit > toolkit) {
      notes.push_back(ac::detail::printable(file.path) + " shows signs of CUDA " + name_of(file.toolkit) +
                      ", but was judged as --toolkit says.");
    }
    file.toolkit = toolkit;
  }
  if (given.archs.text) {
    const ac::build read = build_from(given.archs, toolkit);
    if (!read.accepted()) return std::max<int>(print_refusal(read, given), unreadable ? bad_input : failed);
    files.push_back(ac::binary_of(read));
  }
  const bool none_read =
      std::all_of(files.begin(), files.end(), [](const ac::binary& file) { return !file.error.empty(); });

  const ac::assess_options options{ac::device_scope::all, given.require.has_value(),
                                   given.inputs.paths.empty() ? "this build" : "this code"};
  ac::report found = ac::assess(std::move(files), std::move(on), options);
  for (const std::string& note : notes) found.add_note(note);
  if (found.devices().empty()) found.add_note("To judge for a GPU that is elsewhere, name it: --gpu A100");
  if (given.json) {
    std::cout << found.json() << '\n';
  } else if (!none_read) {
    std::cout << found.text();
  }
  return unreadable ? bad_input : exit_code_of(found, given);
}

}  // namespace

command check_command() {
  const auto given = std::make_shared<arguments>();
  std::vector<parameter> parameters{
      {"--gpu", &given->gpus, "8.6, sm_86 or a product name; may be repeated. Without it, this machine's GPUs", "GPU"},
      {"--driver", &given->driver, "535.104.05, 535, R535, or its CUDA version as 12.2 or 12020", "DRIVER"},
      {"--toolkit", &given->toolkit, "The CUDA version that builds --archs, or that built the files", "VERSION"},
      {"--require", &given->require, "Fail if the driver must compile PTX", "LEVEL", {"native"}},
      {"--allow", &given->allow, "Pass if only some modules load", "LEVEL", {"partial"}},
      json_flag(given->json)};
  for (const parameter& each : given->inputs.parameters()) parameters.push_back(each);
  for (const parameter& each : given->archs.parameters()) parameters.push_back(each);
  return {"check", "Say whether code will load on a GPU, and how to fix it if not", parameters,
          [given] { return run(*given); },
          "  archcompat check ./app\n"
          "  archcompat check libfoo.so --gpu T4 --gpu H100 --driver 535\n"
          "  archcompat check --archs '8.0 9.0+PTX' --toolkit 12.4 --gpu 'RTX 5090'"};
}

}  // namespace cli
