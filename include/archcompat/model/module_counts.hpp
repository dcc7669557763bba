#pragma once

#include <archcompat/model/hidden.hpp>

ARCHCOMPAT_BEGIN

/// How many modules of a file have each outcome.
struct ARCHCOMPAT_PUBLIC module_counts {
  std::size_t native = 0;
  std::size_t jit = 0;
  std::size_t failing = 0;
  std::size_t unknown = 0;
};

ARCHCOMPAT_END
