#pragma once

// What a subcommand is. Only main.cpp sees the argument parser, which is slow to compile.

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace cli {

enum exit_code : int { passed = 0, failed = 1, bad_input = 2, not_settled = 3 };

/// Wrong usage or unreadable input. main() prints it, and exits with 2.
struct input_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using text_value = std::optional<std::string>;
using text_list = std::vector<std::string>;

/// An option if the name begins with a dash, else a positional argument.
struct parameter {
  std::string name;
  std::variant<bool*, text_value*, text_list*> value;
  std::string help;
  /// What the help calls the value.
  std::string placeholder = {};
  text_list choices = {};
  bool required = false;
};

/// `run` owns what the parameters point to.
struct command {
  std::string name;
  std::string summary;
  std::vector<parameter> parameters;
  std::function<int()> run;
  std::string examples = {};
};

inline parameter json_flag(bool& value) { return {"--json", &value, "Print JSON"}; }

}  // namespace cli
