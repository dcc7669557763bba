#include "matrix.hpp"

#include <algorithm>
#include <archcompat/report/text.hpp>
#include <array>

#include "output.hpp"

namespace cli {
namespace {

using ac::detail::cat;

const char* products_of(ac::cc capability) {
  const std::pair<int, const char*> known[] = {{30, "GTX 680, Tesla K10"},
                                               {32, "Jetson TK1"},
                                               {35, "GTX 780, Tesla K40"},
                                               {37, "Tesla K80"},
                                               {50, "GTX 750 Ti"},
                                               {52, "GTX 980, Tesla M60"},
                                               {53, "Jetson Nano"},
                                               {60, "Tesla P100"},
                                               {61, "GTX 1080, Tesla P40"},
                                               {62, "Jetson TX2"},
                                               {70, "V100"},
                                               {72, "Jetson AGX Xavier"},
                                               {75, "T4, RTX 2080"},
                                               {80, "A100, A30"},
                                               {86, "A10, RTX 3090"},
                                               {87, "Jetson AGX Orin"},
                                               {89, "L4, L40S, RTX 4090"},
                                               {90, "H100, H200"},
                                               {100, "B200"},
                                               {103, "B300"},
                                               {107, "VR200"},
                                               {110, "Jetson T5000"},
                                               {120, "RTX 5090"},
                                               {121, "DGX Spark"}};
  for (const auto& [arch, names] : known) {
    if (arch == ac::detail::arch_number(capability)) return names;
  }
  return "";
}

std::string word_status(const ac::verdict& v) {
  const char* const words[] = {"yes", "yes, after JIT", "not settled", "in part", "no"};
  const bool for_driver = v.fails() && v.reason() != ac::reason::no_image;
  return cat({words[static_cast<int>(v.status())], for_driver ? cat({" (", to_text(v.reason()), ")"}) : ""});
}

std::string word_driver(const ac::device_result& judged) {
  const ac::driver oldest = judged.verdict.min_driver();
  if (!oldest.given()) return "";
  const bool by_cuda = ac::detail::is_tegra(judged.device.cc) || !oldest.number().known();
  return by_cuda ? "CUDA " + name_of(oldest.stated_cuda()) : name_of(oldest.number());
}

}  // namespace

ac::machine every_generation() {
  ac::machine all;
  for (const ac::architecture_row& row : ac::architecture_table) {
    if (row.cc.major_number >= 3) all.devices.push_back({-1, products_of(row.cc), row.cc});
  }
  return all;
}

void print_matrix(const assessment& found, matrix_form form) {
  if (form == matrix_form::json) {
    std::cout << found.json() << '\n';
    return;
  }
  using row = std::array<std::string, 5>;
  std::vector<row> rows{{"Generation", "Capability", "Such as", "Runs", "Oldest driver"}};
  for (const ac::device_result& judged : found.devices()) {
    rows.push_back({ac::detail::architecture(judged.device.cc).name, name_of(judged.device.cc), judged.device.name,
                    word_status(judged.verdict), word_driver(judged)});
  }
  std::array<std::size_t, 5> widths{};
  for (const row& each : rows) {
    for (std::size_t i = 0; i < each.size(); ++i) widths[i] = std::max(widths[i], each[i].size());
  }
  const bool markdown = form == matrix_form::markdown;
  if (markdown) {
    row rule;
    for (std::size_t i = 0; i < rule.size(); ++i) rule[i].assign(widths[i], '-');
    rows.insert(rows.begin() + 1, rule);
  }
  for (const row& each : rows) {
    std::string line = markdown ? "| " : "";
    for (std::size_t i = 0; i < each.size(); ++i)
      line += each[i] + std::string(widths[i] - each[i].size(), ' ') + (markdown ? " | " : "  ");
    std::cout << line.erase(line.find_last_not_of(' ') + 1) << '\n';
  }
  for (const std::string& note : found.notes()) std::cout << (markdown ? "\n" : "") << "Note: " << note << '\n';
}

}  // namespace cli
