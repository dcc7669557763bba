#include <algorithm>
#include <archcompat/report/kernels.hpp>
#include <archcompat/report/phrases.hpp>
#include <map>
#include <memory>
#include <set>

#include "commands.hpp"
#include "judging.hpp"
#include "output.hpp"
#include "text/input.hpp"
#include "text/terminal.hpp"

namespace cli {
namespace {

using namespace ac::detail;
using file_list = input_files;

struct diff_arguments {
  input_arguments inputs;
  machine_arguments machine;
  text_value require;
  bool json = false;
};

/// Capabilities by name, in rising order.
struct changes {
  text_list lost;
  text_list gained;
  text_list in_doubt;
  text_list now_jit;
  text_list now_native;
  /// Where the new release loads only in part.
  std::vector<ac::conditions> partial;
  std::vector<std::pair<std::string, text_list>> kernels_lost;
  /// By the oldest drivers before and after.
  std::map<std::pair<std::string, std::string>, text_list> driver_raised;
  bool ptx_fallback_lost = false;
};

/// Those named, or else all that the tables or the files know.
std::set<ac::cc> capabilities_for(const diff_arguments& given, const file_list& before, const file_list& after) {
  std::set<ac::cc> all;
  for (const std::string& name : given.machine.gpus) all.insert(device_from(name).cc);
  if (!all.empty()) return all;
  for (const ac::architecture_row& row : ac::architecture_table) all.insert(row.cc);
  for (const file_list* side : {&before, &after}) {
    for (const ac::binary& file : *side) {
      for (const ac::module_group& group : file.groups) {
        for (const ac::image& code : group.images) all.insert(code.target.cc);
      }
    }
  }
  all.erase(ac::cc{});
  return all;
}

std::string name_minimum(const ac::driver& oldest) {
  return oldest.number().known() ? name_of(oldest.number()) : "CUDA " + name_of(oldest.stated_cuda());
}

changes compare(const file_list& old_files, const file_list& new_files, const diff_arguments& given) {
  changes found;
  const input_judge judge_old(old_files);
  const input_judge judge_new(new_files);
  const ac::driver driver = driver_from(given.machine.driver);
  for (const ac::cc capability : capabilities_for(given, old_files, new_files)) {
    const ac::conditions on{capability, driver};
    const ac::verdict before = judge_old(on).verdict;
    const ac::verdict after = judge_new(on).verdict;
    const std::string name = name_of(capability);
    if (after.status() == ac::status::partial && before.status() != ac::status::unsupported)
      found.partial.push_back(on);
    if (before.loads() != after.loads())
      (after.loads() ? found.gained : after.fails() ? found.lost : found.in_doubt).push_back(name);
    if (!before.loads() || !after.loads()) continue;
    if (before.status() != after.status())
      (after.status() == ac::status::jit ? found.now_jit : found.now_native).push_back(name);
    const std::string was = name_minimum(before.min_driver());
    const std::string needed = name_minimum(newer_of(before.min_driver(), after.min_driver()));
    if (needed != was) found.driver_raised[{was, needed}].push_back(name);
  }
  // Only PTX without a suffix fits a GPU that doesn't exist yet.
  const ac::conditions future{{99, 0}};
  found.ptx_fallback_lost = judge_old(future).verdict.loads() && judge_new(future).verdict.fails();
  return found;
}

std::set<std::string> kernels_in(const file_list& all, const ac::conditions& on, text_list ac::kernel_lists::*which) {
  std::set<std::string> names;
  for (const ac::binary& file : all) {
    const text_list some = ac::kernels_of(file, on).*which;
    names.insert(some.begin(), some.end());
  }
  return names;
}

void find_kernels(changes& found, const file_list& old_files, const file_list& new_files) {
  for (const ac::conditions& on : found.partial) {
    const std::set<std::string> loaded = kernels_in(old_files, on, &ac::kernel_lists::loading);
    const std::set<std::string> failing = kernels_in(new_files, on, &ac::kernel_lists::failing);
    text_list names;
    std::set_intersection(loaded.begin(), loaded.end(), failing.begin(), failing.end(), std::back_inserter(names));
    if (!names.empty()) found.kernels_lost.emplace_back(name_of(on.device), names);
  }
}

std::string word_changes(const changes& found) {
  constexpr std::size_t most_shown = 5;
  std::string text = !found.lost.empty()       ? "The new release cannot run on every GPU that the old one covers.\n"
                     : !found.in_doubt.empty() ? "The new release may not run on every GPU that the old one covers.\n"
                                               : "The new release can run on every GPU that the old one covers.\n";
  const auto add_row = [&text](const std::string& what, const text_list& capabilities) {
    if (!capabilities.empty()) text += cat({"  ", what, ": compute capability ", joined(capabilities, ", "), ".\n"});
  };
  add_row("Lost", found.lost);
  add_row("No longer settled", found.in_doubt);
  for (std::size_t first = 0, next = 0; first < found.kernels_lost.size(); first = next) {
    const text_list& names = found.kernels_lost[first].second;
    text_list capabilities;
    while (next < found.kernels_lost.size() && found.kernels_lost[next].second == names)
      capabilities.push_back(found.kernels_lost[next++].first);
    text += cat({"  ", counted(names.size(), "kernel"), " will no longer load on ", joined(capabilities, ", "), ":\n"});
    for (std::size_t i = 0; i < names.size() && i < most_shown; ++i) text += cat({"    ", printable(names[i]), "\n"});
    if (names.size() > most_shown)
      text += cat({"    and ", digits(names.size() - most_shown), " more, which --json lists\n"});
  }
  add_row("Native before, and now compiled by the driver at first start (JIT)", found.now_jit);
  if (found.ptx_fallback_lost) text += "  The PTX fallback is gone: GPUs to come will not run it.\n";
  for (const auto& [drivers, capabilities] : found.driver_raised) {
    add_row(cat({"The oldest driver rises from ", drivers.first, " to ", drivers.second}), capabilities);
  }
  add_row("Gained", found.gained);
  add_row("JIT before, and now native", found.now_native);
  return text;
}

void print_json(const changes& found) {
  json document = new_document();
  document.update({{"lost", found.lost},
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
  print(document);
}

int run(const diff_arguments& given) {
  if (given.inputs.paths.size() != 2) throw input_error("diff needs two paths: the old release, and the new one");
  const auto read_side = [&given](std::size_t side, bool name_kernels) {
    input_arguments one = given.inputs;
    one.paths = {given.inputs.paths[side]};
    ac::read_options options;
    options.name_kernels = name_kernels;
    return read_inputs(one, options);
  };
  const file_list before = read_side(0, false);
  const file_list after = read_side(1, false);
  const bool old_unreadable = print_errors(before);
  if (print_errors(after) || old_unreadable) return bad_input;

  changes found = compare(before, after, given);
  // Naming kernels opens every module, so it waits until it is needed.
  if (!found.partial.empty()) find_kernels(found, read_side(0, true), read_side(1, true));
  std::string notes;
  for (const file_list* side : {&before, &after}) {
    if (std::any_of(side->begin(), side->end(), [](const ac::binary& file) { return file.holds_code(); })) continue;
    notes += cat({"Note: no device code was found in the ", side == &before ? "old" : "new", " release.\n"});
  }
  given.json ? print_json(found) : print_prose(word_changes(found) + notes);
  if (!found.lost.empty() || (given.require && !found.now_jit.empty())) return failed;
  return found.in_doubt.empty() && notes.empty() ? passed : not_settled;
}

}  // namespace

command diff_command() {
  const auto given = std::make_shared<diff_arguments>();
  const std::vector<parameter> own{
      {"--require", &given->require, "Fail too where native code became JIT", "LEVEL", {"native"}},
      json_flag(given->json)};
  return {"diff", "Compare an old release with a new one, and fail if a GPU is lost",
          concatenated({given->inputs.parameters(), given->machine.parameters(), own}), [given] { return run(*given); },
          "  archcompat diff foo-1.0.whl foo-1.1.whl\n"
          "  archcompat diff old/libfoo.so new/libfoo.so --gpu T4 --gpu A100 --require native"};
}

}  // namespace cli
