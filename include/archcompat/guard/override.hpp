#pragma once

// ARCHCOMPAT_GUARD, by which a user overrules the guard without a rebuild.

#include <archcompat/system/environment.hpp>

ARCHCOMPAT_BEGIN_COLD
namespace detail {

enum class guard_mode : unsigned char { normal, off, warn, strict, verbose, misspelt };

[[nodiscard]] inline std::string_view guard_variable() noexcept {
  return trim(environment_variable("ARCHCOMPAT_GUARD"));
}

[[nodiscard]] inline guard_mode mode_from_environment() noexcept {
  const char* const names[] = {"", "off", "warn", "strict", "verbose"};
  int mode = 0;
  while (mode < static_cast<int>(guard_mode::misspelt) && !same_word(guard_variable(), names[mode])) ++mode;
  return static_cast<guard_mode>(mode);
}

}  // namespace detail
ARCHCOMPAT_END_COLD
