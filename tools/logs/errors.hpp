#pragma once

// The errors that CUDA programs print when their code doesn't load.

#include "support/basics.hpp"

namespace cli {

/// What an error points at.
enum class error_class {
  /// No image fits, in the program or in some library that it loads.
  image,
  /// The code asks more of the driver than it has.
  driver,
  /// Error 35: a driver that is too old, or none at all.
  old_or_no_driver,
  /// The program sees no driver or no GPU, though the host may have both.
  unseen,
  /// The driver's installation is broken.
  installation,
  /// The program has no GPU code.
  cpu_only
};

struct known_error {
  /// 0 for a message that isn't CUDA's own.
  int code;
  const char* name;
  /// Patterns for its other names and its messages.
  std::vector<const char*> signs;
  error_class points_at;
  /// The reason that the error settles by itself, if nothing speaks against it.
  ac::reason settles;
  const char* meaning;

  /// "209 (cudaErrorNoKernelImageForDevice)"
  [[nodiscard]] std::string label() const;
};

/// Null if no error has that label.
const known_error* error_labelled(const std::string& label);

}  // namespace cli
