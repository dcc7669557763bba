#pragma once

// A file that the command has read, with what it knows of the file besides its contents.

#include "support/basics.hpp"

namespace cli {

struct file_origin {
  /// The package that the file belongs to, as "torch 2.1.0"; empty if there is none.
  std::string package = {};
  /// Sibling builds, of which only the best counts, share a `choice` other than 0. The files of one share a `build`,
  /// counted from 1.
  std::size_t choice = 0;
  std::size_t build = 0;
  /// For each GPU, the positions of the groups of modules whose failure the baseline accepts.
  std::map<ac::cc, ac::light_vector<int>> accepted = {};
};

struct input_file : ac::binary, file_origin {
  input_file() = default;
  input_file(ac::binary contents) : ac::binary(std::move(contents)) {}
};

using input_files = std::vector<input_file>;

}  // namespace cli
