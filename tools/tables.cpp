// The two commands that show the tables: toolkit and gpu.

#include <archcompat/flags/gpu.hpp>
#include <archcompat/report/phrases.hpp>
#include <archcompat/tables/host_compilers.hpp>
#include <iomanip>
#include <memory>

#include "commands.hpp"
#include "output.hpp"
#include "text/input.hpp"

namespace cli {
namespace {

struct table_arguments {
  text_value version;
  text_list name;
  bool json = false;
};

text_list targets_of(ac::toolkit version) {
  text_list names;
  for (const ac::architecture_row& row : ac::architecture_table) {
    for (const ac::suffix suffix : {ac::suffix::none, ac::suffix::a, ac::suffix::f}) {
      const ac::target each{row.cc, suffix};
      if (ac::supports(version, each)) names.push_back(name_of(each));
    }
  }
  return names;
}

const char* evidence_of(ac::toolkit version) {
  return ac::in_tables(version) ? to_text(ac::detail::toolkit_at(version).known_by) : "assumed";
}

json describe(ac::toolkit version) {
  const ac::host_compiler_row hosts = ac::host_compilers(version);
  const auto limit = [](int newest) { return newest > 0 ? json(newest) : json(); };
  return {{"toolkit", name_of(version)},
          {"targets", targets_of(version)},
          {"default_arch", name_of(ac::target{ac::detail::toolkit_at(version).default_arch})},
          {"ptx_isa", name_of(ac::isa_of(version))},
          {"min_driver", json_of(ac::min_driver(version).number())},
          {"min_driver_for_ptx", json_of(ac::first_driver_with(ac::first_with_isa(ac::isa_of(version))).number())},
          {"host_compilers",
           {{"gcc", limit(hosts.gcc)}, {"clang", limit(hosts.clang)}, {"evidence", to_text(hosts.known_by)}}},
          {"evidence", evidence_of(version)}};
}

void print_toolkit(ac::toolkit version) {
  const ac::driver for_ptx = ac::first_driver_with(ac::first_with_isa(ac::isa_of(version)));
  std::cout << "CUDA " << name_of(version) << " (" << evidence_of(version) << ")\n"
            << "  Targets:       " << joined(targets_of(version)) << '\n'
            << "  Default arch:  " << name_of(ac::target{ac::detail::toolkit_at(version).default_arch}) << '\n'
            << "  PTX ISA:       " << name_of(ac::isa_of(version)) << '\n'
            << "  Programs need  " << ac::detail::name_driver(ac::min_driver(version), {}) << " or later\n"
            << "  Its PTX needs  " << ac::detail::name_driver(for_ptx, {}) << " or later\n";
  if (const ac::host_compiler_row hosts = ac::host_compilers(version); hosts.gcc > 0) {
    std::cout << "  Its nvcc takes GCC up to " << hosts.gcc
              << (hosts.clang > 0 ? ", and clang up to " + std::to_string(hosts.clang) : "") << '\n';
  }
  if (ac::newer_than_tables(version))
    std::cout << "Note: it is newer than archcompat's tables, and may have other targets.\n";
}

int show_toolkits(const table_arguments& given) {
  const ac::toolkit version = toolkit_from(given.version);
  json document = new_document();
  if (given.json && version.known()) {
    document.update(describe(version));
  } else if (given.json) {
    for (const ac::toolkit_row& row : ac::toolkit_table) document["toolkits"].push_back(describe(row.version));
  } else if (version.known()) {
    print_toolkit(version);
  } else {
    std::cout << "CUDA  PTX  Oldest driver  Targets\n" << std::left;
    for (const ac::toolkit_row& row : ac::toolkit_table) {
      std::cout << std::setw(6) << name_of(row.version) << std::setw(5) << name_of(row.isa) << std::setw(15)
                << name_of(ac::min_driver(row.version).number()) << joined(targets_of(row.version)) << '\n';
    }
  }
  if (given.json) print(document);
  return passed;
}

int show_gpu(const table_arguments& given) {
  const std::string text = joined(given.name);
  const ac::device device = device_from(text);
  const ac::span<ac::gpu_row> products = ac::gpu(text).products();
  const ac::architecture_row row = ac::detail::architecture(device.cc);
  const ac::driver first = ac::detail::oldest_driver(ac::detail::need_of_gpu(device.cc));
  const ac::driver last = ac::last_driver(device.cc);
  if (given.json) {
    json document = new_document();
    document.update({{"name", device.name},
                     {"cc", name_of(device.cc)},
                     {"architecture", row.name != nullptr ? json(row.name) : json()},
                     {"tegra", row.tegra},
                     {"first_toolkit", json_of(row.first_toolkit)},
                     {"last_toolkit", json_of(row.last_toolkit)},
                     {"min_driver", json_of(first.number())},
                     {"last_driver", json_of(last.number())},
                     {"evidence", products.empty() ? json() : json(to_text(products[0].known_by))}});
    print(document);
    return passed;
  }
  std::cout << (products.empty() ? "Compute" : device.name + ": compute") << " capability " << name_of(device.cc);
  if (row.name == nullptr) {
    std::cout << " is not in archcompat's tables.\n";
    return passed;
  }
  std::cout << " (" << row.name << ", sm_" << name_of(ac::target{device.cc}) << ")\n"
            << "  Toolkits:  CUDA " << name_of(row.first_toolkit)
            << (row.last_toolkit.known() ? " to " + name_of(row.last_toolkit) : " and later") << '\n';
  if (first.given()) std::cout << "  Needs:     " << ac::detail::name_driver(first, device.cc) << " or later\n";
  if (last.given()) std::cout << "  Dropped:   by drivers after R" << name_of(last.number()) << '\n';
  return passed;
}

}  // namespace

command toolkit_command() {
  const auto given = std::make_shared<table_arguments>();
  return {"toolkit",
          "Show a CUDA toolkit's targets and drivers",
          {{"VERSION", &given->version, "Such as 12.4. Without it, every toolkit"}, json_flag(given->json)},
          [given] { return show_toolkits(*given); }};
}

command gpu_command() {
  const auto given = std::make_shared<table_arguments>();
  return {"gpu",
          "Show a GPU's compute capability, toolkits and drivers",
          {{"NAME", &given->name, "A product name, or a capability such as 8.6", {}, {}, true}, json_flag(given->json)},
          [given] { return show_gpu(*given); }};
}

}  // namespace cli
