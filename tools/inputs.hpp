#pragma once

// From the paths on a command line to what the files hold.

#include <archcompat/binary/options.hpp>

#include "files/input_file.hpp"

namespace cli {

/// The options that say how files are read and judged.
struct input_arguments {
  text_list paths;
  text_list dispatching;
  text_list exclude;
  text_list optional;
  text_value baseline;
  bool deps = false;
  bool deep = false;
  /// Name the kernels of every module.
  bool kernels = false;

  /// Those that say which files are read.
  std::vector<parameter> reading_parameters();
  /// Those, and the ones that bear on a verdict. --kernels is left to the commands that list them.
  std::vector<parameter> parameters();
};

/// The named files, and those in folders and packages that hold device code. A file that can't be read is in the
/// result, with its error. A folder or package with nothing else to show is there as a file without modules.
input_files read_inputs(const input_arguments& given, ac::read_options options = {});

/// The same, for a verdict: where that is partial, the first kernels that fail are named.
input_files read_inputs(const input_arguments& given, const std::vector<ac::machine>& machines);
inline input_files read_inputs(const input_arguments& given, const ac::machine& on) {
  return read_inputs(given, std::vector<ac::machine>{on});
}

/// Prints each file's error on stderr. True if there was any. A missing library is none: it is part of the verdict.
bool print_errors(const input_files& files);

}  // namespace cli
