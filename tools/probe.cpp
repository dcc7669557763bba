#include <unistd.h>

#include <archcompat/report/text.hpp>
#include <archcompat/system/probe.hpp>
#include <memory>

#include "commands.hpp"
#include "output.hpp"

namespace cli {
namespace {

void print_json(const ac::machine& found) {
  json document = new_document();
  document["driver"] = {{"version", json_of(found.driver.number())},
                        {"cuda", json_of(found.driver.stated_cuda())},
                        {"library", found.library.empty() ? json() : json(found.library)}};
  document["devices"] = json::array();
  for (const ac::device& each : found.devices) {
    document["devices"].push_back({{"index", each.index}, {"name", each.name}, {"cc", json_of(each.cc)}});
  }
  document["jit"] = {{"forced", found.jit.forced}, {"disabled", found.jit.disabled}};
  document["reason"] = found.problem == ac::reason::none ? json() : json(to_text(found.problem));
  if (!found.evidence.empty()) document["evidence"] = found.evidence;
  char host[256] = {};
  if (gethostname(host, sizeof host - 1) == 0) document["host"] = host;
  print(document);
}

void print_text(const ac::machine& found) {
  if (found.problem != ac::reason::none) {
    std::cout << ac::detail::word_machine(found)
              << ac::detail::word_advice(std::vector<ac::advice>{ac::detail::advise(found)});
    return;
  }
  std::cout << "Driver: " << ac::detail::describe(found.driver) << " (" << ac::detail::printable(found.library)
            << ")\n";
  for (std::size_t i = 0; i < found.devices.size(); ++i) {
    const std::string line = ac::detail::word_devices(found.devices, i);
    if (!line.empty()) std::cout << line << '\n';
  }
  if (found.jit.forced) std::cout << "The environment makes the driver ignore machine code, and compile PTX.\n";
  if (found.jit.disabled) std::cout << "The environment forbids the driver to compile PTX.\n";
}

}  // namespace

command probe_command() {
  const auto as_json = std::make_shared<bool>(false);
  return {"probe", "Show this machine's driver and GPUs", {json_flag(*as_json)}, [as_json] {
            const ac::machine found = ac::probe(ac::probe_method::libcuda, true);
            *as_json ? print_json(found) : print_text(found);
            return found.problem == ac::reason::none        ? passed
                   : found.problem == ac::reason::unsettled ? not_settled
                                                            : failed;
          }};
}

}  // namespace cli
