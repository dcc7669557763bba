#pragma once

#include <archcompat/model/config.hpp>

ARCHCOMPAT_BEGIN

/// How a row of a table is known.
enum class evidence : unsigned char {
  /// Asked of NVIDIA's own compiler.
  measured,
  /// From NVIDIA's release notes, manuals, headers or GPU list.
  documented,
  /// Worked out from the product's chip.
  derived,
  /// From public reports only.
  reported
};

[[nodiscard]] constexpr const char* to_text(evidence e) noexcept {
  const char* const names[] = {"measured", "documented", "derived", "reported"};
  return names[static_cast<int>(e)];
}

ARCHCOMPAT_END
