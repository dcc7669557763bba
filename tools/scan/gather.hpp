#pragma once

// Reading what a path stands for: a file, a folder or a package.

#include "scan/reading.hpp"

namespace cli {

/// With `follow_libraries`, the shared libraries that the named files need come after them.
input_files gather(const text_list& paths, const reading& how, bool follow_libraries);

}  // namespace cli
