#pragma once

// The machines that code is judged for.

#include <archcompat/system/probe.hpp>
#include <archcompat/tables/well_known_gpus.hpp>

#include "support/parse_values.hpp"

namespace cli {

/// --gpu and --driver.
struct machine_arguments {
  text_list gpus;
  text_value driver;

  /// Puts --driver in place of a machine's own.
  void override_driver(ac::machine& on) const {
    if (!driver) return;
    on.driver = driver_from(driver);
    on.observed = false;
  }

  /// The GPUs that were named, or else this machine's.
  [[nodiscard]] ac::machine machine() const {
    ac::machine on = gpus.empty() ? ac::probe(ac::probe_method::libcuda, true) : ac::machine{};
    for (const std::string& name : gpus) on.devices.push_back(device_from(name));
    override_driver(on);
    return on;
  }
};

/// One device for each capability from Kepler on, named for its best-known products.
inline ac::machine every_generation() {
  ac::machine all;
  for (const ac::architecture_row& row : ac::architecture_table) {
    if (row.cc.major_number >= 3) all.devices.push_back({-1, ac::well_known_gpus(row.cc), row.cc});
  }
  return all;
}

}  // namespace cli
