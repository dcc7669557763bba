#include "policy/list_plan.hpp"

#include <archcompat/flags/spelling.hpp>

namespace cli {
namespace {

void note_if_newer_than_tables(ac::toolkit version, text_list& notes) {
  if (!ac::newer_than_tables(version)) return;
  notes.push_back(fmt::format("CUDA {} is newer than archcompat's tables, and may have other targets.", version));
}

/// What the text leaves open.
text_list notes_on_list(const ac::build& read) {
  text_list notes;
  bool clang_ptx = false;
  for (const ac::image& code : read.images()) {
    if (code.kind != ac::image_kind::unknown) continue;
    clang_ptx = clang_ptx || code.target.cc.known();
    if (!code.target.cc.known()) {
      notes.emplace_back(
          "The text doesn't show all that is built: a word such as native, an options file or a variable decides.");
    }
  }
  if (clang_ptx)
    notes.emplace_back("Clang 14 and 19 add PTX too, and clang 22 doesn't. --cuda-include-ptx=all settles it.");
  if (!read.toolkit().known()) notes.emplace_back("No --toolkit was given, so a target of any toolkit passes.");
  note_if_newer_than_tables(read.toolkit(), notes);
  return notes;
}

/// What a translation gains or loses, and which GPUs notice.
text_list notes_on_differences(const ac::build& original, const ac::translation& written, ac::syntax syntax) {
  text_list notes;
  const std::string who = fmt::format("In the {} syntax the list ", syntax);
  const text_list gained = image_names(written.gained);
  const text_list lost = image_names(written.lost);
  if (!gained.empty()) notes.push_back(fmt::format("{}gains {}.", who, joined(gained)));
  if (!lost.empty()) notes.push_back(fmt::format("{}loses {}.", who, joined(lost)));
  if (lost.size() < written.lost.images().size()) notes.push_back(who + "holds only what is known to be built.");
  for (const ac::image& code : written.recompiled.images()) {
    const ac::target before = original.source_of(code);
    notes.push_back(fmt::format("{}builds {} from compute_{}{}.", who, code, written.recompiled.source_of(code),
                                before.cc.known() ? fmt::format(", not compute_{}", before) : " only"));
  }
  text_list uncovered;
  for (const ac::architecture_row& row : ac::architecture_table) {
    if (ac::covers(original, row.cc) && !ac::covers(written.result, row.cc)) uncovered.push_back(text_of(row.cc));
  }
  if (!uncovered.empty()) notes.push_back(fmt::format("It no longer covers {}.", joined(uncovered)));
  text_list ptx;
  for (const ac::image& code : written.lost.images()) {
    if (code.kind == ac::image_kind::ptx && code.target.suffix == ac::suffix::none)
      ptx.push_back(text_of(code.target.cc));
  }
  if (syntax == ac::syntax::opencv && !ptx.empty()) {
    notes.push_back(fmt::format("To keep the PTX, also set CUDA_ARCH_PTX=\"{}\".", joined(ptx)));
  }
  return notes;
}

}  // namespace

text_list image_names(const ac::build& list) {
  text_list names;
  for (const ac::image& code : list.images()) {
    if (code.kind != ac::image_kind::unknown) names.push_back(text_of(code));
  }
  return names;
}

checked_list check_list(const archs_arguments& archs, ac::toolkit version, const text_value& to) {
  checked_list found;
  found.given = archs;
  found.read = build_from(archs, version, [](const ac::build& each) { return ac::format_images(each.images()); });
  found.from = syntax_of(archs);
  found.to = to ? syntax_named(*to) : found.from;
  found.written = ac::translate(found.read, found.to);
  ac::check_spelling(archs.text.value_or(""), found.from,
                     [&](const ac::complaint& each) { found.spelling.push_back(each); });
  found.notes = notes_on_list(found.read);
  if (!to || !found.read.accepted()) return found;
  for (const std::string& note : notes_on_differences(found.read, found.written, found.to)) found.notes.push_back(note);
  return found;
}

list_plan plan_list(const ac::gpu_set& gpus, ac::toolkit version, ac::syntax to) {
  list_plan found;
  found.gpus = gpus;
  found.to = to;
  found.toolkits = ac::toolkits_that_serve(gpus.view());
  if (!version.known() && !found.toolkits.empty()) {
    version = found.toolkits.back();
    found.notes.push_back(
        fmt::format("{} can serve these GPUs. This list is for {}.", ac::format_toolkits(found.toolkits), version));
  }
  note_if_newer_than_tables(version, found.notes);
  found.version = version;
  if (version.known()) found.planned = ac::plan(gpus.view(), version);
  found.written = ac::translate(found.planned.list, to);
  if (found.planned.complete) {
    for (const std::string& note : notes_on_differences(found.planned.list, found.written, to))
      found.notes.push_back(note);
    return found;
  }
  found.split = ac::split_by_toolkit(gpus, version);
  const auto loads = [&found](const ac::conditions& on) { return ac::judge(found.written.result, on).loads(); };
  if (std::all_of(gpus.gpus.begin(), gpus.gpus.end(), loads)) {
    found.notes.push_back(
        fmt::format("With CUDA {}, this loads on all of them through JIT: {}", version, found.written.text));
  }
  return found;
}

}  // namespace cli
