#include "explain/reply.hpp"

#include <algorithm>
#include <archcompat/flags/gpu.hpp>
#include <archcompat/flags/versions.hpp>
#include <archcompat/report/text.hpp>
#include <archcompat/rules/plan.hpp>

#include "text/input.hpp"

namespace cli {
namespace {

using namespace ac::detail;

std::string on_line(const fact& found) { return cat({" (line ", digits(found.line), ")"}); }

std::string word_errors(const situation& s) {
  std::string text;
  for (const fact* each : strongest(s.facts, fact_kind::error)) {
    text += cat({"  The error on line ", digits(each->line), " ", error_labelled(each->value)->meaning, ".\n"});
  }
  return text;
}

/// What follows from the GPU and the toolkit alone.
std::string word_toolkits_for(const situation& s, ac::cc device) {
  const ac::architecture_row row = architecture(device);
  if (row.name == nullptr) return {};
  std::string text = row.last_toolkit.known()
                         ? cat({"  No toolkit after CUDA ", to_text(row.last_toolkit), " can target it"})
                         : cat({"  Toolkits from CUDA ", to_text(row.first_toolkit), " on can target it"});
  if (!s.toolkit.known()) return text + ".\n";
  text += cat({ac::supports(s.toolkit, device) ? ", and " : ", but ", s.setup.base, " was built with CUDA ",
               to_text(s.toolkit), "."});
  if (s.toolkit < row.first_toolkit) text += " Only code for an older GPU could serve it.";
  return text + "\n";
}

/// Empty unless the driver is known to be too old for the toolkit's PTX.
std::string word_ptx_limit(const situation& s, ac::cc device) {
  const ac::driver& driver = s.report.machine().driver;
  const ac::toolkit needed = ac::first_with_isa(ac::isa_of(s.toolkit));
  if (!needed.known() || meets(driver, {needed}) != ac::answer::no) return {};
  const ac::driver newer = ac::first_driver_with(needed);
  return cat({"  The driver (", describe(driver), ") can't compile PTX from CUDA ", to_text(s.toolkit),
              ". If that is the cause, ",
              ac::supports(s.toolkit, device)
                  ? cat({"build with sm_", to_text(ac::target{device}), " among the targets, or "})
                  : "",
              "update to ", name_driver(newer, device), " or later.\n"});
}

/// An equality test turns away newer GPUs, but a GPU may also be older than the program allows.
std::string word_own_check(const situation& s, const fact& check) {
  std::string_view number =
      std::string_view(check.value).substr(std::min(check.value.find_first_of("0123456789"), check.value.size()));
  const int arch = take_number(number);
  const ac::cc wanted = arch < 10 ? ac::cc{arch, 0} : from_arch_number(arch);
  const auto& devices = s.report.machine().devices;
  const bool older =
      std::any_of(devices.begin(), devices.end(), [wanted](const ac::device& each) { return each.cc < wanted; });
  return cat({"the program's own check of the GPU, ", check.value, on_line(check),
              older ? ". The GPU is older than that. Turn off the feature that needs it, or use a newer GPU"
                    : ". It asks for one exact model, and turns away others that can run the code. Update the program, "
                      "or make it ask for the features that it needs"});
}

/// Where there is no list, or only part of one.
std::string word_open_verdict(const situation& s) {
  const ac::machine& on = s.report.machine();
  std::string text;
  for (std::size_t i = 0; i < on.devices.size(); ++i) {
    const ac::device_result& judged = s.report.devices()[i];
    const std::string who = word_devices(on.devices, i);
    if (who.empty()) continue;
    text += cat({text.empty() ? "" : "\n", who, word_answer(judged.verdict, "this program")});
    if (const fact* const list = s.first(fact_kind::archs); list != nullptr && s.doubts.empty()) {
      text += cat({"  The build's archs: ", list->value, on_line(*list), ".\n"});
    }
    if (!judged.verdict.loads()) text += word_toolkits_for(s, judged.device.cc);
    const std::string driver = word_driver_for(s.toolkit, on.driver);
    if (judged.verdict.status() != ac::status::unknown) {
      text += word_driver_state(judged.verdict, s.toolkit, conditions_of(on, judged.device.cc)) +
              word_advice(judged.advice);
      continue;
    }
    text += s.has_error(error_class::driver) ? word_ptx_limit(s, judged.device.cc)
            : driver.empty()                 ? ""
                                             : cat({"  ", driver, "\n"});
    if (s.has_error(error_class::image) && s.doubts.empty() && !judged.advice.empty()) {
      const std::string& fix = judged.advice[0].text;
      text += cat({"  If the build lacks it, ", fix.substr(0, fix.find('\n')), ".\n"});
    }
  }
  return text;
}

std::string word_without_gpu(const situation& s) {
  const ac::machine& on = s.report.machine();
  const std::string driver = word_driver_for(s.toolkit, on.driver);
  const std::string cause = driver.empty() ? "" : cat({"  ", driver, "\n"});
  if (on.problem == ac::reason::driver_too_old)
    return "This program cannot run on this driver, whatever the GPU.\n" + cause;
  if (on.problem != ac::reason::unsettled) return word_machine(on);
  return cat({"This program may or may not run: ",
              s.facts.empty() ? "the text has no facts that archcompat knows.\n" : "the text doesn't settle it.\n",
              cause});
}

std::string word_missing(const situation& s) {
  const std::pair<const char*, const char*> names[] = {
      {"gpu", "the GPU (--gpu)"},
      {"archs", "the arch list: what the program was built for (--archs)"},
      {"driver", "the driver (--driver)"},
      {"toolkit", "the CUDA version that built the program (--toolkit)"}};
  text_list missing;
  for (const auto& [key, name] : names) {
    if (s.lacks(key)) missing.emplace_back(name);
  }
  const std::string command = command_for_missing(s);
  if (command.empty()) return {};
  const bool final = starts_with(command, "archcompat");
  return cat({"Missing: ", joined(missing, "; "), ".\n",
              final ? "On that machine, this gives the answer for a program, a library, a wheel or a folder:\n"
                    : "Run this on that machine, and add its output to the text:\n",
              "    ", command, "\n"});
}

}  // namespace

std::vector<likely_cause> likely_causes(const situation& s) {
  std::vector<likely_cause> all;
  if (!s.report.verdict().loads()) return all;
  const fact* const check = s.first(fact_kind::own_check);
  if (check != nullptr && check->strength == strength::stated) {
    all.push_back({"own_check", word_own_check(s, *check)});
  }
  if (s.has_error(error_class::unseen) || s.has_error(error_class::old_or_no_driver)) {
    all.push_back(
        {"container",
         "that the program doesn't see the driver or the GPU that the host has. Start a container with --gpus "
         "all, ask a job for a GPU, and look at CUDA_VISIBLE_DEVICES"});
  }
  if (s.has_error(error_class::image) || s.has_error(error_class::driver)) {
    std::string text =
        "another library or extension in the process, which was built with an arch list or a toolkit of its own. "
        "`archcompat check FOLDER` on the environment names it";
    for (const fact& other : s.facts) {
      if (other.kind != fact_kind::archs) continue;
      if (!ac::assess({binary_from(other.list.images, s.toolkit)}, s.report.machine(), {}).verdict().fails()) continue;
      text += cat({". The list ", other.value, on_line(other), " doesn't cover the GPU"});
      break;
    }
    all.push_back({"other_code", text});
  }
  if (s.has_error(error_class::installation))
    all.push_back({"environment", "the program's environment, as the error says"});
  if (check != nullptr && all.empty()) {
    all.push_back({"own_check", cat({"a false alarm. ", check->value, on_line(*check),
                                     " comes from the program's own check, which is stricter than the driver"})});
  }
  return all;
}

std::string command_for_missing(const situation& s) {
  if (s.conflicting) return {};
  const bool of_build = s.lacks("archs") || s.lacks("toolkit");
  if (of_build && s.program != "PyTorch") return "archcompat check PATH";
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
    if (meets(on.driver, need_of_toolkit(row.version)) == ac::answer::yes) newest = row.version;
  }
  const ac::driver needed = ac::min_driver(s.toolkit);
  std::vector<ac::advice> all;
  if (newest.known())
    all.push_back(
        {"change_toolkit", cat({"use a build made with CUDA ", to_text(newest), " or earlier"}), {}, {}, newest});
  all.push_back({"update_driver",
                 cat({"update to ", name_driver(needed, {}), " or later, if that still supports the GPU"}),
                 {},
                 {},
                 {},
                 needed});
  return all;
}

refusal explain_refusal(const situation& s, const fact& refused) {
  std::string_view name = refused.value;
  take_back(name, "+PTX");
  const bool prefixed = take(name, "compute_") || take(name, "sm_");
  const ac::target wanted = prefixed ? take_target(name) : ac::target{read_capability(name)};
  const fact* const nvcc = s.first(fact_kind::nvcc);
  const ac::toolkit used = nvcc != nullptr ? ac::read_toolkit(nvcc->value).value : ac::toolkit{};
  refusal found{cat({prefixed ? "nvcc" : "The build", prefixed && used.known() ? cat({" ", to_text(used)}) : "",
                     " refuses ", refused.value, on_line(refused), "."}),
                {}};

  remedy takers;
  for (const ac::toolkit_row& row : ac::toolkit_table) {
    if (!ac::supports(row.version, wanted)) continue;
    if (!takers.oldest.known()) takers.oldest = row.version;
    takers.newest = row.version;
  }
  if (!takers.oldest.known()) {
    found.why += wanted.cc.known() ? "\n  No toolkit in archcompat's tables has that target."
                                   : "\n  That names no target, or none that this nvcc knows.";
    found.advice.push_back(
        {"remove_target", "take it out of the arch list. `archcompat plan --gpu NAME` writes a list"});
    return found;
  }
  if (!prefixed || (used.known() && ac::supports(used, wanted))) {
    found.why += prefixed ? "\n  That toolkit has the target, so the build must have run another nvcc."
                          : "\n  That is PyTorch's own list of archs, which ends with the GPUs of its day.";
    found.advice.push_back(
        prefixed ? ac::advice{"set_cuda_home", "see which nvcc a build picks: archcompat doctor"}
                 : ac::advice{"change_toolkit",
                              "use a newer PyTorch, or name an older arch with +PTX in TORCH_CUDA_ARCH_LIST"});
    return found;
  }
  const bool dropped = takers.newest != ac::newest_toolkit && (!used.known() || used > takers.newest);
  found.why += dropped ? cat({"\n  No toolkit after CUDA ", to_text(takers.newest), " has that target."})
                       : cat({"\n  That target came with CUDA ", to_text(takers.oldest),
                              ". The CUDA version in nvidia-smi is the driver's, and plays no part."});
  std::string range = name_toolkits(takers);
  if (range.back() == ',') range.pop_back();
  found.advice.push_back({"change_toolkit", "build with " + range, {}, takers.oldest, takers.newest});
  const ac::arch_plan instead = ac::plan({wanted.cc}, used);
  const bool older_serves = used.known() && ac::covers(instead.list, wanted.cc);
  const auto& devices = s.report.machine().devices;
  const bool needed =
      std::any_of(devices.begin(), devices.end(), [wanted](const ac::device& each) { return each.cc == wanted.cc; });
  if (dropped && wanted.cc == thor_on_cuda_12)
    found.why += cat({" Later ones call it ", to_text(ac::target{thor}), "."});
  if (needed && !older_serves) return found;
  found.advice.insert(
      dropped ? found.advice.begin() : found.advice.end(),
      {"remove_target",
       older_serves ? cat({"build ", name_images(instead.list.images()), " in its place, which such a GPU runs too"})
                    : cat({"take it out of the arch list, unless you need GPUs of capability ", to_text(wanted.cc)})});
  return found;
}

std::string word_situation(const situation& s) {
  if (s.cpu_only)
    return "This program cannot use any GPU: it was built without CUDA.\n" + word_errors(s) +
           word_advice(general_advice(s));
  const bool no_gpu = s.report.devices().empty();
  std::string text = no_gpu ? word_without_gpu(s) : s.whole_list ? word_verdict(s.report) : word_open_verdict(s);
  for (const std::string& doubt : s.doubts) text += cat({"  ", doubt, "\n"});
  if (no_gpu || !s.report.verdict().fails()) text += word_errors(s);
  if (no_gpu && s.missing.empty()) text += word_advice(general_advice(s));
  const char* lead = "The build is not at fault. The likely cause is ";
  for (const likely_cause& cause : likely_causes(s)) {
    std::string sentences = cause.text;
    for (std::size_t end = 0; (end = sentences.find(". ", end)) != npos;) sentences.replace(end, 2, ".\n  ");
    text += cat({lead, sentences, ".\n"});
    lead = "It may also be ";
  }
  return text + word_missing(s);
}

std::string word_facts(const std::vector<fact>& facts) {
  const char* const names[] = {"GPU",   "driver",         "driver's CUDA", "built with CUDA", "archs",
                               "nvcc",  "toolkit folder", "conda's CUDA",  "host compiler",   "program",
                               "error", "build error",    "refused",       "own check"};
  std::string text;
  std::set<std::string> shown;
  for (const fact& each : facts) {
    const bool aside = each.kind == fact_kind::program || each.kind == fact_kind::own_check;
    if (aside && each.strength == strength::hint) continue;
    const std::string what = cat({names[static_cast<int>(each.kind)], ": ", each.value});
    const std::string number = digits(each.line);
    if (shown.insert(what).second)
      text += cat({"  line ", number, std::string(number.size() < 4 ? 5 - number.size() : 1, ' '), what, "\n"});
  }
  return text.empty() ? text : "\nRead from the text:\n" + text;
}

}  // namespace cli
