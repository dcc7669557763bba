#include <CLI/CLI.hpp>
#include <archcompat/model/strings.hpp>
#include <iostream>

#include "commands.hpp"

namespace {

void declare(CLI::App& app, const cli::parameter& parameter) {
  if (bool* const* flag = std::get_if<bool*>(&parameter.value)) {
    app.add_flag(parameter.name, **flag, parameter.help);
    return;
  }
  CLI::Option* option = nullptr;
  if (cli::text_list* const* list = std::get_if<cli::text_list*>(&parameter.value)) {
    // One value for each use, so that a path may follow --gpu.
    option = app.add_option(parameter.name, **list, parameter.help)->allow_extra_args(parameter.name[0] != '-');
  } else {
    cli::text_value* const value = std::get<cli::text_value*>(parameter.value);
    option = app.add_option_function<std::string>(
        parameter.name, [value](const std::string& text) { *value = text; }, parameter.help);
  }
  option->type_name(parameter.placeholder)->required(parameter.required);
  if (!parameter.choices.empty()) option->transform(CLI::IsMember(parameter.choices, CLI::ignore_case));
}

int run(int argc, char** argv) {
  CLI::App app(cli::purpose, "archcompat");
  app.set_version_flag("--version", "archcompat " ARCHCOMPAT_VERSION_STRING);
  app.require_subcommand(0, 1);
  app.footer(std::string("Exit codes: ") + cli::exit_codes);
  const std::vector<cli::command> commands = cli::all_commands();
  for (const cli::command& command : commands) {
    CLI::App* const sub = app.add_subcommand(command.name, command.summary);
    // Declaring options takes time, and only those of a command that is named can be used.
    if (std::find(argv, argv + argc, command.name) == argv + argc) continue;
    for (const cli::parameter& parameter : command.parameters) declare(*sub, parameter);
    if (!command.examples.empty()) sub->footer("Examples:\n" + command.examples);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw cli::input_error(archcompat::detail::printable(error.what()) + "\nRun with --help for the usage.");
  }
  for (const cli::command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run();
  }
  std::cerr << app.help();
  return cli::bad_input;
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
