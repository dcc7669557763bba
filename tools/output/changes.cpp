// diff's answer.

#include "output/output.hpp"

namespace cli {
namespace {

void add_lost_kernels(lines& text, const changes& found) {
  constexpr std::size_t most_shown = 5;
  // Neighbouring capabilities that lose the same kernels share a list.
  for (std::size_t first = 0, next = 0; first < found.kernels_lost.size(); first = next) {
    const text_list& names = found.kernels_lost[first].second;
    text_list capabilities;
    while (next < found.kernels_lost.size() && found.kernels_lost[next].second == names)
      capabilities.push_back(found.kernels_lost[next++].first);
    text.add("  {} will no longer load on {}:", counted(names.size(), "kernel"), joined(capabilities, ", "));
    for (std::size_t i = 0; i < names.size() && i < most_shown; ++i) text.add("    {}", printable(names[i]));
    if (names.size() > most_shown) text.add("    and {} more, which --json lists", names.size() - most_shown);
  }
}

lines change_lines(const changes& found) {
  lines text;
  const auto add_headline = [&text](line_kind kind, const char* verb) {
    text.add(kind, fmt::format("The new release {} run on every GPU that the old one covers.", verb));
  };
  const auto add_row = [&text](const std::string& what, const text_list& capabilities) {
    if (!capabilities.empty()) text.add("  {}: compute capability {}.", what, joined(capabilities, ", "));
  };
  if (!found.lost.empty()) {
    add_headline(line_kind::failure, "cannot");
  } else if (!found.in_doubt.empty()) {
    add_headline(line_kind::doubt, "may not");
  } else {
    add_headline(line_kind::pass, "can");
  }
  add_row("Lost", found.lost);
  add_row("No longer settled", found.in_doubt);
  add_lost_kernels(text, found);
  add_row("Native before, and now compiled by the driver at first start (JIT)", found.now_jit);
  if (found.ptx_fallback_lost) text.add("  The PTX fallback is gone: GPUs to come will not run it.");
  for (const auto& [drivers, capabilities] : found.driver_raised) {
    add_row(fmt::format("The oldest driver rises from {} to {}", drivers.first, drivers.second), capabilities);
  }
  add_row("Gained", found.gained);
  add_row("JIT before, and now native", found.now_native);
  for (const std::string& side : found.empty_releases)
    text.add_notes({"no device code was found in the " + side + " release."});
  return text;
}

json json_of_changes(const changes& found) {
  json document = new_document({{"lost", found.lost},
                                {"gained", found.gained},
                                {"in_doubt", found.in_doubt},
                                {"now_jit", found.now_jit},
                                {"now_native", found.now_native},
                                {"ptx_fallback_lost", found.ptx_fallback_lost},
                                {"kernels_lost", json::array()},
                                {"min_driver_raised", json::array()}});
  for (const auto& [capability, names] : found.kernels_lost)
    document["kernels_lost"].push_back({{"cc", capability}, {"kernels", names}});
  for (const auto& [drivers, capabilities] : found.driver_raised) {
    for (const std::string& each : capabilities)
      document["min_driver_raised"].push_back({{"cc", each}, {"old", drivers.first}, {"new", drivers.second}});
  }
  return document;
}

}  // namespace

answer show_changes(const changes& found, form as) {
  answer shown;
  if (as == form::json) shown.document = json_of_changes(found);
  shown.text = change_lines(found);
  return shown;
}

}  // namespace cli
