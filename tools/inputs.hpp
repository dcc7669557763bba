#pragma once

// From the paths on a command line to what the files hold.

#include <archcompat/binary/modules.hpp>

#include "values.hpp"

namespace cli {

/// The options that say how files are read and judged.
struct input_arguments {
  text_list paths;
  text_list dispatching;

  std::vector<parameter> parameters();
};

/// A file that can't be read is in the result, with its error.
std::vector<ac::binary> read_inputs(const input_arguments& given, ac::read_options options = {});

/// Prints each file's error on stderr. True if there was any.
bool print_errors(const std::vector<ac::binary>& files);

}  // namespace cli
