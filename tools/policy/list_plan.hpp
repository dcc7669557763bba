#pragma once

// What the flags and plan commands find out about an arch list.

#include "policy/arch_list.hpp"

namespace cli {

struct checked_list {
  archs_arguments given;
  ac::build read;
  ac::syntax from = ac::syntax::nvcc;
  ac::syntax to = ac::syntax::nvcc;
  ac::translation written;
  /// Spellings that the list's own tool would refuse.
  std::vector<ac::complaint> spelling;
  text_list notes;
};

/// With no syntax to write, it is the one that was read.
checked_list check_list(const archs_arguments& archs, ac::toolkit version, const text_value& to);

struct list_plan {
  ac::gpu_set gpus;
  ac::toolkit version;
  /// The toolkits that serve all the GPUs.
  std::vector<ac::toolkit> toolkits;
  ac::arch_plan planned{{}, {}, false};
  ac::syntax to = ac::syntax::nvcc;
  ac::translation written;
  /// Filled in if the plan is not complete.
  ac::split_plan split;
  text_list notes;
};

/// With no version, it is for the newest toolkit that serves the GPUs.
list_plan plan_list(const ac::gpu_set& gpus, ac::toolkit version, ac::syntax to);

/// The images that are known to be built.
text_list image_names(const ac::build& list);

}  // namespace cli
