#pragma once

// Lists of what files hold: the bytes of each image, and the kernels.

#include <archcompat/report/report.hpp>
#include <map>

#include "values.hpp"

namespace cli {

struct image_use {
  /// In the usual sections, and elsewhere.
  std::size_t count = 0;
  std::size_t deep_count = 0;
  std::uint64_t bytes = 0;
  /// Whether the driver picks it from some module, for one of the GPUs.
  bool picked = false;
};

using image_uses = std::map<ac::image, image_use, decltype(&ac::detail::listed_before)>;

/// Every image counts, in modules without code too.
image_uses images_of(const ac::binary& file, const ac::machine& on = {});

/// "1.5 MiB"
std::string word_bytes(std::uint64_t bytes);

/// A note for each file, on what its images cost and which of them the GPUs would never pick.
void note_sizes(ac::report& found);

/// Every kernel for each kind of GPU, failures first.
void print_kernels(const ac::report& found);

}  // namespace cli
