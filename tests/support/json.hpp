#pragma once

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace test {

using json = nlohmann::json;

/// Runs the command with --json, and checks its exit code.
inline json cli_json(words arguments, int code, const words& environment = {}, const std::string& input = {}) {
  arguments.emplace_back("--json");
  const outcome result = cli(arguments, environment, input);
  CAPTURE(arguments, result.out, result.err);
  CHECK(result.code == code);
  return json::parse(result.out);
}

}  // namespace test
