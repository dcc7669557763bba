// Pasted logs and fleet files. Either is read, or refused with an input_error.
// Seeds: tests/command/logs/* tests/command/fleets/*

// One unit compiles in a fraction of the time that its parts would take.
#include "archs.cpp"
#include "expect.hpp"
#include "explain/errors.cpp"
#include "explain/facts.cpp"
#include "explain/gpus.cpp"
#include "explain/lists.cpp"
#include "explain/reply.cpp"
#include "explain/situation.cpp"
#include "explain/versions.cpp"
#include "extension.cpp"
#include "files/baseline.cpp"
#include "fleet/collector.cpp"
#include "fleet/csv.cpp"
#include "fleet/kubernetes.cpp"
#include "fleet/probes.cpp"
#include "gpu_names.cpp"
#include "judging.cpp"
#include "text/input.cpp"
#include "text/pattern.cpp"
#include "values.cpp"

namespace {

void read_as_log(const std::string& text) {
  const cli::situation found = cli::settle(cli::read_facts(text), {});
  std::string reply = cli::format_situation(found) + cli::format_facts(found.facts);
  reply += cli::format_extension(cli::judge_extension(found.setup, found.report.machine()), found.setup);
  if (const cli::fact* const refused = found.first(cli::fact_kind::refused_arch))
    reply += cli::explain_refusal(found, *refused).why;
  expect(reply.find('\x1B') == std::string::npos, "a reply can't steer the terminal");
  expect(!found.report.verdict().loads() || !found.list.images.empty(), "nothing passes without an arch list");
}

void read_as_fleet(const std::string& text) {
  for (const cli::node_group& group : cli::node_groups_in(text, "the input").groups) {
    expect(group.gpus.size() == group.machine.devices.size(), "each kind of GPU has a count");
    for (const archcompat::device& device : group.machine.devices)
      expect(device.cc.known(), "each GPU has a capability");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // Reading a log takes much longer, so the two take turns.
  const auto read = size % 2 == 0 ? read_as_log : read_as_fleet;
  try {
    read(cli::plain_text({data, data + size}, "the input"));
  } catch (const cli::input_error& refusal) {
    expect(refusal.what()[0] != '\0', "an error names its cause");
  }
  return 0;
}
