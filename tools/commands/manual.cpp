// The man page and the shell completions, written from the commands' own descriptions.

#include "commands/commands.hpp"

namespace cli {
namespace {

struct option_help {
  std::string name;
  std::string help;
  /// What the help calls the value; empty for a flag, and for a positional argument.
  std::string placeholder;
  text_list choices;
  bool positional;
  bool repeats;
};

struct command_help {
  std::string name;
  std::string summary;
  std::string examples;
  std::vector<option_help> options;
};

/// Asks CLI11 what each command declares.
std::vector<command_help> declared_commands() {
  std::vector<command_help> all;
  for (const command& each : all_commands()) {
    CLI::App app;
    app.set_help_flag();
    const action owner_of_values = each.declare_options(app);
    const std::string footer = app.get_footer();
    all.push_back({each.name, each.summary, footer.substr(std::min(footer.size(), examples_title.size())), {}});
    for (const CLI::Option* option : app.get_options()) {
      const std::string type = option->get_type_name();  // as "NAME:{a,b}"
      const std::size_t colon = std::min(type.find(':'), type.size());
      std::string_view choices = std::string_view(type).substr(colon);
      take(choices, ":{");
      take_back(choices, "}");
      const std::vector<std::string_view> names = split(choices, ',');
      all.back().options.push_back({option->get_name(),
                                    option->get_description(),
                                    type.substr(0, colon),
                                    {names.begin(), names.end()},
                                    option->get_positional(),
                                    option->get_expected_max() > 1});
    }
  }
  return all;
}

/// Puts `prefix` before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special, std::string_view prefix = "\\") {
  std::string safe;
  for (const char c : text) safe.append(special.find(c) == std::string_view::npos ? "" : prefix).push_back(c);
  return safe;
}

std::string roff(std::string_view text) {
  std::string safe = "\\&";
  for (const char c : text) safe += c == '\\' ? "\\e" : c == '\'' ? "\\(aq" : c == '-' ? "\\-" : std::string(1, c);
  return safe;
}

lines man_page() {
  lines page;
  page.add(".TH ARCHCOMPAT 1 \"\" \"archcompat {}\"", ARCHCOMPAT_VERSION_STRING);
  page.add(".SH NAME\narchcompat \\- check that CUDA code will load on a GPU and its driver");
  page.add(".SH SYNOPSIS\n.B archcompat\n.I COMMAND\n.RI [ OPTION ]...");
  page.add(".SH DESCRIPTION\n{}\nFiles are only read, and never run.\n.SH COMMANDS", roff(purpose));
  for (const command_help& each : declared_commands()) {
    page.add(".SS {}\n{}.", each.name, roff(each.summary));
    for (const option_help& option : each.options) {
      const std::string value = option.choices.empty() ? option.placeholder : joined(option.choices, "|");
      page.add(".TP\n\\fB{}\\fR{}\n{}.", roff(option.name), value.empty() ? "" : " \\fI" + roff(value) + "\\fR",
               roff(option.help));
    }
    if (each.examples.empty()) continue;
    page.add(".PP\n.nf");
    for (const std::string_view line : lines_of(each.examples)) page.add(roff(line));
    page.add(".fi");
  }
  page.add(".SH EXIT STATUS\n{}\n.SH ENVIRONMENT", roff(exit_codes));
  page.add(
      ".TP\n.B NO_COLOR\nTurns colour off.\n"
      ".TP\n.BR CUDA_VISIBLE_DEVICES \", \" CUDA_FORCE_PTX_JIT \", \" CUDA_DISABLE_PTX_JIT\n"
      "Count as they do for any CUDA program, unless a GPU is named.\n"
      ".TP\n.BR CUDA_HOME \", \" CUDA_PATH \", \" CONDA_PREFIX \", \" VIRTUAL_ENV\nTell doctor where to look.");
  return page;
}

lines bash_completion() {
  lines script;
  text_list names;
  script.add("_archcompat() {\n  local now=${COMP_WORDS[COMP_CWORD]} words=");
  script.add(R"(  case "${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD-1]} $now" in)");
  for (const command_help& each : declared_commands()) {
    names.push_back(each.name);
    text_list options{"--help"};
    for (const option_help& option : each.options) {
      if (!option.positional) options.push_back(option.name);
      if (option.choices.empty()) continue;
      script.add(R"(    "{} {} "*) words="{}" ;;)", each.name, option.positional ? each.name : option.name,
                 joined(option.choices));
    }
    script.add(R"(    "{} "*" -"*) words="{}" ;;)", each.name, joined(options));
  }
  script.add("  esac\n  [ \"$COMP_CWORD\" -gt 1 ] || words=\"{} --help --version\"", joined(names));
  // With no words to offer, "-o default" completes file names.
  script.add("  COMPREPLY=($(compgen -W \"$words\" -- \"$now\"))\n}\ncomplete -o default -F _archcompat archcompat");
  return script;
}

std::string zsh_quoted(const std::string& text) { return "'" + escaped(text, "'", "'\\'") + "'"; }

std::string zsh_spec(const option_help& option) {
  const std::string& value = option.positional ? option.name : option.placeholder;
  std::string spec = option.repeats ? "*" : "";
  if (!option.positional) spec += fmt::format("{}[{}]", option.name, escaped(option.help, "[]"));
  if (!option.choices.empty()) return fmt::format("{}:{}:({})", spec, value, joined(option.choices));
  return value.empty() ? spec
                       : fmt::format("{}:{}:{}", spec, value, value == "FILE" || value == "PATH" ? "_files" : " ");
}

lines zsh_completion() {
  const std::vector<command_help> commands = declared_commands();
  lines script;
  script.add("#compdef archcompat\n\nif (( CURRENT == 2 )); then\n  local -a commands=(");
  for (const command_help& each : commands) script.add("    {}", zsh_quoted(each.name + ":" + each.summary));
  script.add("  )\n  _describe command commands\n  return\nfi\nshift words\n(( CURRENT-- ))\ncase $words[1] in");
  for (const command_help& each : commands) {
    text_list specs{"'--help[Print the usage]'"};
    for (const option_help& option : each.options) specs.push_back(zsh_quoted(zsh_spec(option)));
    script.add("  {}) _arguments {} ;;", each.name, joined(specs, " \\\n    "));
  }
  script.add("esac");
  return script;
}

}  // namespace

action declare_manual(CLI::App& app) {
  const auto wanted = std::make_shared<text_value>();
  add_text(app, "FORM", *wanted, "What to print")->required()->transform(one_of({"man", "bash", "zsh"}));
  add_examples(app, "  archcompat manual man | man -l -\n  source <(archcompat manual bash)");
  return [wanted] {
    return answer{*wanted == "man" ? man_page() : *wanted == "bash" ? bash_completion() : zsh_completion()};
  };
}

}  // namespace cli
