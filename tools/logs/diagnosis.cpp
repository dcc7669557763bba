#include "logs/diagnosis.hpp"

namespace cli {
namespace {

/// An equality test turns away newer GPUs, but a GPU may also be older than the program allows.
text_list blame_own_check(const situation& s, const fact& check) {
  std::string_view number =
      std::string_view(check.value).substr(std::min(check.value.find_first_of("0123456789"), check.value.size()));
  const int arch = take_number(number);
  const ac::cc wanted = arch < 10 ? ac::cc{arch, 0} : ac::from_arch_number(arch);
  const auto& devices = s.report.machine().devices;
  const bool older =
      std::any_of(devices.begin(), devices.end(), [wanted](const ac::device& each) { return each.cc < wanted; });
  const std::string cause = fmt::format("the program's own check of the GPU, {}{}", check.value, on_line(check));
  if (older) return {cause, "The GPU is older than that", "Turn off the feature that needs it, or use a newer GPU"};
  return {cause, "It asks for one exact model, and turns away others that can run the code",
          "Update the program, or make it ask for the features that it needs"};
}

}  // namespace

std::vector<likely_cause> likely_causes(const situation& s) {
  std::vector<likely_cause> all;
  if (!s.report.verdict().loads()) return all;
  const fact* const check = s.first(fact_kind::own_check);
  if (check != nullptr && check->strength == strength::stated) {
    all.push_back({"own_check", blame_own_check(s, *check)});
  }
  if (s.has_error(error_class::unseen) || s.has_error(error_class::old_or_no_driver)) {
    all.push_back({"container",
                   {"that the program doesn't see the driver or the GPU that the host has",
                    "Start a container with --gpus all, ask a job for a GPU, and look at CUDA_VISIBLE_DEVICES"}});
  }
  if (s.has_error(error_class::image) || s.has_error(error_class::driver)) {
    text_list text{
        "another library or extension in the process, which was built with an arch list or a toolkit of its own",
        "`archcompat check FOLDER` on the environment names it"};
    for (const fact& other : s.facts) {
      if (other.kind != fact_kind::archs) continue;
      if (!ac::assess({binary_from(other.list.images, s.toolkit)}, s.report.machine(), {}).verdict().fails()) continue;
      text.push_back(fmt::format("The list {}{} doesn't cover the GPU", other.value, on_line(other)));
      break;
    }
    all.push_back({"other_code", text});
  }
  if (s.has_error(error_class::installation))
    all.push_back({"environment", {"the program's environment, as the error says"}});
  if (check != nullptr && all.empty()) {
    all.push_back(
        {"own_check",
         {"a false alarm", fmt::format("{}{} comes from the program's own check, which is stricter than the driver",
                                       check->value, on_line(*check))}});
  }
  return all;
}

std::string command_for_missing(const situation& s) {
  if (s.conflicting) return {};
  const bool of_build = s.lacks("archs") || s.lacks("toolkit");
  if (of_build && s.program != "PyTorch") return check_command;
  const ac::driver& driver = s.report.machine().driver;
  // The field compute_cap came with CUDA 11.6.
  const bool old_driver = driver.given() && ac::cuda_version(driver) < ac::toolkit{11, 6};
  text_list commands;
  if (s.lacks("gpu") || s.lacks("driver")) {
    commands.emplace_back(!s.lacks("gpu") ? "nvidia-smi"
                          : old_driver    ? "nvidia-smi -L"
                                          : "nvidia-smi --query-gpu=name,compute_cap,driver_version --format=csv");
  }
  if (of_build) commands.emplace_back("python -c \"import torch; print(torch.__config__.show())\"");
  return joined(commands, "; ");
}

std::vector<ac::advice> general_advice(const situation& s) {
  const ac::machine& on = s.report.machine();
  if (const std::string command = command_for_missing(s); !command.empty()) return {{"supply_facts", "run " + command}};
  if (s.cpu_only) return {{"change_library", "install a build that was made with CUDA"}};
  if (on.problem == ac::reason::unsettled) return {};
  if (on.problem != ac::reason::driver_too_old) return s.report.advice();
  ac::toolkit newest;
  for (const ac::toolkit_row& row : ac::toolkit_table) {
    if (ac::driver_meets(on.driver, ac::need_of_toolkit(row.version)) == ac::answer::yes) newest = row.version;
  }
  const ac::driver needed = ac::min_driver(s.toolkit);
  std::vector<ac::advice> all;
  if (newest.known())
    all.push_back({"change_toolkit", fmt::format("use a build made with CUDA {} or earlier", newest), {}, {}, newest});
  all.push_back(
      {"update_driver",
       fmt::format("update to {} or later, if that still supports the GPU", ac::format_needed_driver(needed, {})),
       {},
       {},
       {},
       needed});
  return all;
}

}  // namespace cli
