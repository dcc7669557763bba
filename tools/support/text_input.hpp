#pragma once

// Text that people save or paste, made plain.

#include "support/basics.hpp"

namespace cli {

/// Reads a file, a pipe, or for "-" the standard input. The result is UTF-8, with \n between lines, and with no byte
/// order mark, terminal escapes or no-break spaces. Throws input_error if it can't be read, is empty, or is not text.
std::string read_text(const std::string& path);

/// The same for bytes that were read already. `name` is for messages.
std::string plain_text(std::string bytes, const std::string& name);

/// What messages call the path.
std::string input_name(const std::string& path);

}  // namespace cli
