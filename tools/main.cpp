#include <iostream>

#include "commands/commands.hpp"

namespace {

int run(int argc, char** argv) {
  CLI::App app(cli::purpose, "archcompat");
  app.set_version_flag("--version", "archcompat " ARCHCOMPAT_VERSION_STRING);
  app.require_subcommand(0, 1);
  app.footer(std::string("Exit codes: ") + cli::exit_codes);
  std::map<const CLI::App*, cli::action> actions;
  for (const cli::command& command : cli::all_commands()) {
    CLI::App* const sub = app.add_subcommand(command.name, command.summary);
    // Declaring options takes time, and only those of a command that is named can be used.
    if (std::find(argv, argv + argc, std::string_view(command.name)) != argv + argc)
      actions[sub] = command.declare_options(*sub);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw cli::input_error(cli::printable(error.what()) + "\nRun with --help for the usage.");
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return cli::bad_input;
  }
  const cli::answer found = actions.at(app.get_subcommands().front())();
  cli::print_answer(found);
  return found.code;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const int code = run(argc, argv);
    if (std::cout.flush()) return code;
    std::cerr << "archcompat: the output could not be written\n";
  } catch (const std::exception& error) {
    std::cerr << "archcompat: " << error.what() << '\n';
  }
  return cli::bad_input;
}
