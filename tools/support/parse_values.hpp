#pragma once

// The values that users type. Each function throws input_error for one that makes no sense.

#include "support/basics.hpp"

namespace cli {

ac::device device_from(const std::string& text);
/// Empty for a value that was not given.
ac::toolkit toolkit_from(const text_value& text);
ac::driver driver_from(const text_value& text);

}  // namespace cli
