#pragma once

#include <archcompat/report/report.hpp>

#include "archs.hpp"

namespace cli {

/// The user's own list, in its own syntax, with the images that a report advises. Empty if the report advises none,
/// or if no one list and toolkit would pass on every device.
std::string word_amended_list(const ac::build& read, ac::syntax syntax, const ac::report& found);

}  // namespace cli
