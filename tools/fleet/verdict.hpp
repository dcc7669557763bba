#pragma once

#include "fleet.hpp"
#include "judging.hpp"

namespace cli {

/// Prints one verdict for each group of nodes, failures first, and gives the exit code.
int print_fleet_verdict(const fleet& all, const std::function<assessment(const ac::machine&)>& judge,
                        const policy_arguments& policy, bool as_json);

}  // namespace cli
