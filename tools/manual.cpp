// The man page and the shell completions, written from the commands' own descriptions.

#include <iostream>
#include <memory>

#include "commands.hpp"
#include "text/input.hpp"

namespace cli {
namespace {

bool is_option(const parameter& each) { return each.name.front() == '-'; }
bool is_flag(const parameter& each) { return std::holds_alternative<bool*>(each.value); }
bool repeats(const parameter& each) { return std::holds_alternative<text_list*>(each.value); }
bool takes_file(const parameter& each) {
  const std::string& name = is_option(each) ? each.placeholder : each.name;
  return name == "FILE" || name == "PATH";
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

void print_man_page() {
  std::cout << ".TH ARCHCOMPAT 1 \"\" \"archcompat " ARCHCOMPAT_VERSION_STRING
               "\"\n"
               ".SH NAME\narchcompat \\- check that CUDA code will load on a GPU and its driver\n"
               ".SH SYNOPSIS\n.B archcompat\n.I COMMAND\n.RI [ OPTION ]...\n"
               ".SH DESCRIPTION\n"
            << roff(purpose) << "\nFiles are only read, and never run.\n.SH COMMANDS\n";
  for (const command& each : all_commands()) {
    std::cout << ".SS " << each.name << '\n' << roff(each.summary) << ".\n";
    for (const parameter& option : each.parameters) {
      const std::string value = option.choices.empty() ? option.placeholder : joined(option.choices, "|");
      std::cout << ".TP\n\\fB" << roff(option.name) << "\\fR" << (value.empty() ? "" : " \\fI" + roff(value) + "\\fR")
                << '\n'
                << roff(option.help) << ".\n";
    }
    if (each.examples.empty()) continue;
    std::cout << ".PP\n.nf\n";
    for (const std::string_view line : lines_of(each.examples)) std::cout << roff(line) << '\n';
    std::cout << ".fi\n";
  }
  std::cout
      << ".SH EXIT STATUS\n"
      << roff(exit_codes) << "\n.SH ENVIRONMENT\n"
      << ".TP\n.B NO_COLOR\nTurns colour off.\n"
         ".TP\n.BR CUDA_VISIBLE_DEVICES \", \" CUDA_FORCE_PTX_JIT \", \" CUDA_DISABLE_PTX_JIT\n"
         "Count as they do for any CUDA program, unless a GPU is named.\n"
         ".TP\n.BR CUDA_HOME \", \" CUDA_PATH \", \" CONDA_PREFIX \", \" VIRTUAL_ENV\nTell doctor where to look.\n";
}

void print_bash_completion() {
  text_list names;
  // With no words to offer, "-o default" completes file names.
  std::cout << "_archcompat() {\n  local now=${COMP_WORDS[COMP_CWORD]} words=\n  case \"${COMP_WORDS[1]} "
               "${COMP_WORDS[COMP_CWORD-1]} $now\" in\n";
  for (const command& each : all_commands()) {
    names.push_back(each.name);
    text_list options{"--help"};
    for (const parameter& option : each.parameters) {
      if (is_option(option)) options.push_back(option.name);
      if (option.choices.empty()) continue;
      std::cout << "    \"" << each.name << ' ' << (is_option(option) ? option.name : each.name) << " \"*) words=\""
                << joined(option.choices) << "\" ;;\n";
    }
    std::cout << "    \"" << each.name << " \"*\" -\"*) words=\"" << joined(options) << "\" ;;\n";
  }
  std::cout << "  esac\n  [ \"$COMP_CWORD\" -gt 1 ] || words=\"" << joined(names) << " --help --version\"\n"
            << "  COMPREPLY=($(compgen -W \"$words\" -- \"$now\"))\n}\ncomplete -o default -F _archcompat archcompat\n";
}

std::string zsh_quoted(const std::string& text) { return "'" + escaped(text, "'", "'\\'") + "'"; }

void print_zsh_completion() {
  const std::vector<command> commands = all_commands();
  std::cout << "#compdef archcompat\n\nif (( CURRENT == 2 )); then\n  local -a commands=(\n";
  for (const command& each : commands) std::cout << "    " << zsh_quoted(each.name + ":" + each.summary) << '\n';
  std::cout << "  )\n  _describe command commands\n  return\nfi\nshift words\n(( CURRENT-- ))\ncase $words[1] in\n";
  for (const command& each : commands) {
    std::cout << "  " << each.name << ") _arguments '--help[Print the usage]'";
    for (const parameter& option : each.parameters) {
      const std::string action = !option.choices.empty() ? "(" + joined(option.choices) + ")"
                                 : takes_file(option)    ? "_files"
                                                         : " ";
      std::string spec = repeats(option) ? "*" : "";
      if (is_option(option)) spec += option.name + "[" + escaped(option.help, "[]") + "]";
      if (!is_flag(option)) spec += ":" + (is_option(option) ? option.placeholder : option.name) + ":" + action;
      std::cout << " \\\n    " << zsh_quoted(spec);
    }
    std::cout << " ;;\n";
  }
  std::cout << "esac\n";
}

}  // namespace

command manual_command() {
  const auto form = std::make_shared<text_value>();
  return {"manual",
          "Print the man page, or the completion script for a shell",
          {{"FORM", form.get(), "What to print", {}, {"man", "bash", "zsh"}, true}},
          [form] {
            *form == "man" ? print_man_page() : *form == "bash" ? print_bash_completion() : print_zsh_completion();
            return passed;
          },
          "  archcompat manual man | man -l -\n"
          "  source <(archcompat manual bash)"};
}

}  // namespace cli
