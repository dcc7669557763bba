#include "commands/commands.hpp"

namespace cli {

action declare_toolkit(CLI::App& app) {
  const auto version = std::make_shared<text_value>();
  const auto as = std::make_shared<form>(form::text);
  add_text(app, "VERSION", *version, "Such as 12.4. Without it, every toolkit");
  add_json_flag(app, *as);
  return [version, as] { return show_toolkits(toolkit_from(*version), *as); };
}

}  // namespace cli
