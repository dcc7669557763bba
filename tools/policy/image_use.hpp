#pragma once

// How often a file holds each image, the bytes that it takes, and whether it is ever picked.

#include "support/basics.hpp"

namespace cli {

struct image_use {
  /// In the usual sections, and elsewhere.
  std::size_t count = 0;
  std::size_t deep_count = 0;
  std::uint64_t bytes = 0;
  /// Whether the driver picks it from some module, for one of the GPUs.
  bool picked = false;
};

using image_uses = std::map<ac::image, image_use, decltype(&ac::listed_before)>;

/// Every image counts, in modules without code too.
image_uses images_of(const ac::binary& file, const ac::machine& on = {});

}  // namespace cli
