#include "judging.hpp"

#include <archcompat/report/text.hpp>
#include <archcompat/system/probe.hpp>

namespace cli {

using ac::detail::cat;

std::vector<parameter> machine_arguments::parameters() {
  return {{"--gpu", &gpus, "8.6, sm_86 or a product name; may be repeated", "GPU"},
          {"--driver", &driver, "535.104.05, 535, R535, or its CUDA version as 12.2 or 12020", "DRIVER"}};
}

void machine_arguments::override_driver(ac::machine& on) const {
  if (!driver) return;
  on.driver = driver_from(driver);
  on.observed = false;
}

ac::machine machine_arguments::machine() const {
  ac::machine on = gpus.empty() ? ac::probe(ac::probe_method::libcuda, true) : ac::machine{};
  for (const std::string& name : gpus) on.devices.push_back(device_from(name));
  override_driver(on);
  return on;
}

std::vector<parameter> policy_arguments::parameters() {
  return {{"--require", &require, "Fail if the driver must compile PTX", "LEVEL", {"native"}},
          {"--allow", &allow, "Pass if only some modules load", "LEVEL", {"partial"}}};
}

int policy_arguments::exit_code_of(const assessment& found) const {
  const auto code_of = [this](ac::status status) {
    const bool fails = status == ac::status::unsupported || (status == ac::status::partial && !allow) ||
                       (status == ac::status::jit && require);
    return fails ? failed : status == ac::status::unknown ? not_settled : passed;
  };
  int code = found.devices().empty() || !found.verdict().fails() ? code_of(found.status()) : passed;
  for (const ac::device_result& device : found.devices()) {
    if (found.fails_as_before(device)) continue;
    code = worse(code, code_of(device.verdict.status()));
    // Allowing some kernels to fail does not allow the rest to need JIT.
    for (const ac::file_result& file : device.files) {
      const bool needs_jit = file.verdict.status() == ac::status::jit || (file.verdict.fails() && file.modules.jit > 0);
      if (require && needs_jit) code = failed;
    }
  }
  return code;
}

int worse(int a, int b) {
  for (const int code : {bad_input, failed, not_settled}) {
    if (a == code || b == code) return code;
  }
  return passed;
}

assessment judge_for(const input_files& files, ac::machine on, const policy_arguments& policy, const char* subject) {
  assessment found(files, std::move(on), {ac::device_scope::all, policy.require.has_value(), subject});
  for (const ac::device_result& device : found.devices()) {
    if (!found.fails_as_before(device)) continue;
    found.add_note(cat({"The baseline accepts the failure on compute capability ", to_text(device.device.cc), "."}));
  }
  for (const ac::device_result& device : found.devices()) {
    if (device.verdict.status() != ac::status::jit) continue;
    found.add_note(
        "JIT takes from seconds to many minutes, by the amount of code. The driver keeps the result in "
        "~/.nv/ComputeCache, so later starts are quick, until the driver changes or a container starts afresh. "
        "CUDA_CACHE_PATH moves that cache, and CUDA_CACHE_MAXSIZE enlarges it.");
    break;
  }
  return found;
}

std::string word_clash(const ac::report& found, const std::vector<ac::device>& others) {
  for (const ac::device_result& judged : found.devices()) {
    if (judged.advice.empty() || !judged.advice[0].newest_toolkit.known()) continue;
    for (const ac::device& other : others) {
      if (judged.advice[0].newest_toolkit >= ac::detail::architecture(other.cc).first_toolkit) continue;
      return cat({"CUDA ", to_text(judged.advice[0].newest_toolkit), " can't build for ",
                  ac::detail::printable(other.name),
                  ". `archcompat plan` shows how to split these GPUs among builds."});
    }
  }
  return {};
}

std::string word_notes(const text_list& notes) {
  std::string text;
  for (const std::string& note : notes) text += cat({"Note: ", note, "\n"});
  return text;
}

std::string word_verdict(const assessment& found) {
  const std::string text = found.text();
  return text.substr(0, text.size() - word_notes(found.notes()).size());
}

text_list set_toolkit(input_files& files, ac::toolkit version) {
  text_list notes;
  for (ac::binary& file : files) {
    if (!version.known() || file.nvidia) continue;
    if (file.toolkit > version) {
      notes.push_back(cat({ac::detail::printable(file.path), " shows signs of CUDA ", to_text(file.toolkit),
                           ", but was judged as --toolkit says."}));
    }
    file.toolkit = version;
  }
  return notes;
}

std::vector<parameter> concatenated(std::initializer_list<std::vector<parameter>> lists) {
  std::vector<parameter> all;
  for (const std::vector<parameter>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

}  // namespace cli
