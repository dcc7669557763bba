#pragma once

#include <string>

namespace cli {

/// Prints a report's text. On a terminal, unless NO_COLOR is set, its answers and fixes stand out.
void print_prose(const std::string& text);

}  // namespace cli
