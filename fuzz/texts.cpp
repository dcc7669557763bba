// Pasted logs and fleet files. Either is read, or refused with an input_error.
// Seeds: tests/command/logs/* tests/command/fleets/*

#include "expect.hpp"
#include "output/output.hpp"
#include "support/text_input.hpp"

namespace {

void read_as_log(const std::string& text) {
  const cli::situation found = cli::judge_facts(cli::read_facts(text), {});
  std::string reply = cli::show_situation(found, cli::form::text).text.render();
  if (const cli::fact* const refused = found.first(cli::fact_kind::refused_arch))
    reply += cli::show_refusal(cli::explain_refusal(found, *refused), found.facts, cli::form::text).text.render();
  expect(reply.find('\x1B') == std::string::npos, "a reply can't steer the terminal");
  expect(!found.report.verdict().loads() || !found.list.images.empty(), "nothing passes without an arch list");
}

void read_as_fleet(const std::string& text) {
  for (const cli::node_group& group : cli::fleet_in(text, "the input").groups) {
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
