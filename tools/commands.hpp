#pragma once

#include "cli.hpp"

namespace cli {

inline constexpr const char* purpose =
    "Will this CUDA code load on that GPU with that driver, and if not, what is the smallest fix?";
inline constexpr const char* exit_codes = "0 passed, 1 failed, 2 wrong usage or unreadable input, 3 not settled.";

command check_command();
command explain_command();
command doctor_command();
command pick_command();
command diff_command();
command inspect_command();
command probe_command();
command toolkit_command();
command gpu_command();
command manual_command();
command flags_command();
command plan_command();

/// In the order of the help.
inline std::vector<command> all_commands() {
  return {
      check_command(),    //
      explain_command(),  //
      doctor_command(),   //
      pick_command(),     //
      diff_command(),     //
      inspect_command(),  //
      probe_command(),    //
      toolkit_command(),  //
      gpu_command(),      //
      flags_command(),    //
      plan_command(),     //
      manual_command(),   //
  };
}

}  // namespace cli
