// The plan command: the smallest arch list for some GPUs.

#include <archcompat/report/list_advice.hpp>
#include <memory>

#include "commands.hpp"
#include "fleet.hpp"
#include "lists.hpp"

namespace cli {
namespace {

using ac::detail::cat;
using ac::detail::gpu_set;

struct plan_arguments {
  text_list gpus;
  text_value fleet;
  text_value driver;
  text_value toolkit;
  text_value to;
  bool json = false;
};

gpu_set gpus_from(const plan_arguments& given) {
  const ac::driver driver = driver_from(given.driver);
  gpu_set all;
  for (const std::string& name : given.gpus) {
    const ac::device device = device_from(name);
    all.add({device.cc, driver}, device.name);
  }
  for (const ac::machine& on : given.fleet ? read_fleet(*given.fleet) : std::vector<ac::machine>{}) {
    for (const ac::device& device : on.devices) {
      all.add({device.cc, given.driver ? driver : on.driver, {}, on.observed && !given.driver}, device.name);
    }
  }
  if (all.gpus.empty()) throw input_error("plan needs the GPUs to build for: --gpu T4 --gpu H100, or --fleet FILE");
  return all;
}

text_list capabilities_of(const gpu_set& some) {
  text_list names;
  for (const ac::conditions& each : some.gpus) names.push_back(name_of(each.device));
  return names;
}

json describe(const ac::detail::split_plan& split, ac::syntax to) {
  json parts = json::array();
  for (const ac::detail::plan_part& part : split.parts) {
    parts.push_back({{"gpus", capabilities_of(part.gpus)},
                     {"toolkits", version_names(part.toolkits)},
                     {"toolkit", name_of(part.list.toolkit())},
                     {"images", image_names(part.list)},
                     {"text", to_text(part.list, to).view()}});
  }
  return {{"builds", parts}, {"unserved", capabilities_of(split.hopeless)}};
}

int run(const plan_arguments& given) {
  const gpu_set all = gpus_from(given);
  const ac::syntax to = given.to ? syntax_named(*given.to) : ac::syntax::nvcc;
  const std::vector<ac::toolkit> servers = ac::detail::toolkits_that_serve(all.view());
  text_list notes;
  ac::toolkit version = toolkit_from(given.toolkit);
  if (!version.known() && !servers.empty()) {
    version = servers.back();
    notes.push_back(
        cat({ac::detail::word_toolkits(servers), " can serve these GPUs. This list is for ", to_text(version), "."}));
  }
  if (ac::newer_than_tables(version)) {
    notes.push_back(
        cat({"CUDA ", to_text(version), " is newer than archcompat's tables, and may have other targets."}));
  }
  const ac::arch_plan planned = version.known() ? ac::plan(all.view(), version) : ac::arch_plan{{}, {}, false};
  const ac::translation written = ac::translate(planned.list, to);
  const ac::detail::split_plan split = planned.complete ? ac::detail::split_plan{} : split_by_toolkit(all, version);
  bool all_load = !planned.complete;
  for (const ac::conditions& each : all.gpus) all_load = all_load && ac::judge(written.result, each).loads();
  if (all_load)
    notes.push_back(cat({"With CUDA ", to_text(version), ", this loads on all of them through JIT: ", written.text}));
  if (planned.complete) {
    for (const std::string& note : word_differences(planned.list, written, to)) notes.push_back(note);
  }

  if (given.json) {
    json document = new_document();
    document.update(
        {{"complete", planned.complete}, {"toolkit", json_of(version)}, {"images", image_names(planned.list)}});
    document.update(cli::describe(written));
    document["toolkits"] = version_names(servers);
    if (!planned.complete) document.update(describe(split, to));
    document["notes"] = notes;
    print(document);
    return planned.complete ? passed : failed;
  }
  // With --to, standard output holds the list alone, for a script to take.
  std::ostream& remarks = given.to ? std::cerr : std::cout;
  if (!planned.complete) {
    remarks << word_split({version}, all, split, to);
  } else if (given.to) {
    std::cout << written.text.view() << '\n';
  } else {
    std::cout << "For " << all.text() << ", build " << to_text(planned.list, ac::syntax::list).view() << " with CUDA "
              << name_of(version) << ".\n  nvcc:    " << written.text.view()
              << "\n  CMake:   " << to_text(planned.list, ac::syntax::cmake).view()
              << "\n  PyTorch: " << to_text(planned.list, ac::syntax::torch).view() << '\n';
  }
  for (const std::string& note : notes) remarks << "Note: " << note << '\n';
  return planned.complete ? passed : failed;
}

}  // namespace

command plan_command() {
  const auto given = std::make_shared<plan_arguments>();
  return {
      "plan",
      "Give the smallest arch list that covers some GPUs",
      {{"--gpu", &given->gpus, "8.6, sm_86 or a product name; may be repeated", "GPU"},
       {"--fleet", &given->fleet, "A cluster's GPUs and drivers, as for check", "FILE"},
       {"--driver", &given->driver, "The driver that those GPUs have", "DRIVER"},
       {"--toolkit", &given->toolkit, "The CUDA version to build with. Without it, the newest that serves", "VERSION"},
       to_option(given->to, "Print just the list, in this syntax"),
       json_flag(given->json)},
      [given] { return run(*given); },
      "  archcompat plan --gpu T4 --gpu A100 --gpu H100 --toolkit 12.4\n"
      "  archcompat plan --gpu 8.6 --gpu 'RTX 5090' --toolkit 12.8 --to torch"};
}

}  // namespace cli
