#pragma once

#include "cli.hpp"

namespace cli {

command check_command();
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
      inspect_command(),  //
      probe_command(),    //
      toolkit_command(),  //
      gpu_command(),      //
      flags_command(),    //
      plan_command(),     //
  };
}

}  // namespace cli
