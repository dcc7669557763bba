#pragma once

#include "cli.hpp"

namespace cli {

command check_command();
command explain_command();
command doctor_command();
command pick_command();
command diff_command();
command inspect_command();
command probe_command();
command toolkit_command();
command gpu_command();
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
  };
}

}  // namespace cli
