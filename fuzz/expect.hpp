#pragma once

#include <cstdio>
#include <cstdlib>

/// libFuzzer takes an abort for a finding, and keeps the input.
inline void expect(bool holds, const char* what) {
  if (holds) return;
  static_cast<void>(std::fprintf(stderr, "expected: %s\n", what));
  std::abort();
}
