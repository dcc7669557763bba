#include "commands/commands.hpp"

namespace cli {

action declare_probe(CLI::App& app) {
  const auto as = std::make_shared<form>(form::text);
  add_json_flag(app, *as);
  return [as] { return show_machine(machine_arguments().machine(), *as); };
}

}  // namespace cli
