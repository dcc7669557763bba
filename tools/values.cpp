#include "values.hpp"

#include <archcompat/flags/gpu.hpp>
#include <archcompat/flags/versions.hpp>
#include <archcompat/model/strings.hpp>

#include "gpu_names.hpp"
#include "text/input.hpp"

namespace cli {

using ac::detail::cat;

namespace {

template <class T>
T checked(const ac::parsed<T>& result, const char* what, const std::string& text) {
  if (result.error != nullptr) throw input_error(cat({what, " ", quote(text), ": ", result.error}));
  return result.value;
}

}  // namespace

std::string quote(std::string_view text) { return cat({"\"", ac::detail::printable(text), "\""}); }

ac::device device_from(const std::string& text) {
  const ac::gpu_id id = ac::gpu(text);
  if (id.ok()) {
    const ac::cc capability = id;
    return {-1, id.products().empty() ? cat({to_text(capability)}) : id.products()[0].name, capability};
  }
  if (const ac::cc capability = capability_of(text); capability.known()) return {-1, text, capability};

  text_list meanings;
  for (const ac::gpu_row& row : id.products()) {
    const ac::cc capability = ac::detail::from_arch_number(row.arch);
    meanings.push_back(cat({to_text(capability), " (", ac::detail::architecture(capability).name, ")"}));
  }
  const text_list nearest = meanings.empty() ? nearest_gpus(text) : text_list{};
  throw input_error(cat({"GPU ", quote(text), ": ", id.error(), meanings.empty() ? "" : ": ", joined(meanings, ", "),
                         ".\n", nearest.empty() ? "" : cat({"Did you mean ", joined(nearest, ", or "), "?\n"}),
                         "This prints a GPU's capability: nvidia-smi --query-gpu=name,compute_cap --format=csv"}));
}

ac::toolkit toolkit_from(const text_value& text) {
  return text ? checked(ac::read_toolkit(*text), "toolkit", *text) : ac::toolkit{};
}

ac::driver driver_from(const text_value& text) {
  return text ? checked(ac::read_driver(*text), "driver", *text) : ac::driver{};
}

}  // namespace cli
