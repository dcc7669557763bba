#pragma once

// Running other programs.

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace conformance {

using words = std::vector<std::string>;

struct output {
  /// stdout and stderr.
  std::string text;
  bool succeeded = false;
};

inline output run(const words& command) {
  std::string line = "exec";
  for (const std::string& word : command) {
    line += " '";
    for (const char c : word) line += c == '\'' ? std::string("'\\''") : std::string(1, c);
    line += "'";
  }
  std::FILE* const pipe = popen((line + " 2>&1").c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error("can't run " + command[0]);
  output result;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) result.text += static_cast<char>(c);
  result.succeeded = pclose(pipe) == 0;
  return result;
}

inline std::string succeed(const words& command) {
  const output result = run(command);
  if (!result.succeeded) throw std::runtime_error(command[0] + " failed:\n" + result.text);
  return result.text;
}

}  // namespace conformance
