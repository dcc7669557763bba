#include "lists.hpp"

#include <archcompat/report/phrases.hpp>
#include <archcompat/rules/judge.hpp>

#include "text/input.hpp"

namespace cli {

using ac::detail::cat;

text_list word_differences(const ac::build& original, const ac::translation& written, ac::syntax syntax) {
  text_list notes;
  const std::string who = cat({"In the ", to_text(syntax), " syntax the list "});
  const text_list gained = image_names(written.gained);
  const text_list lost = image_names(written.lost);
  if (!gained.empty()) notes.push_back(cat({who, "gains ", joined(gained), "."}));
  if (!lost.empty()) notes.push_back(cat({who, "loses ", joined(lost), "."}));
  if (lost.size() < written.lost.images().size()) notes.push_back(who + "holds only what is known to be built.");
  for (const ac::image& code : written.recompiled.images()) {
    const ac::target before = original.source_of(code);
    notes.push_back(cat({who, "builds ", to_text(code), " from compute_", to_text(written.recompiled.source_of(code)),
                         before.cc.known() ? cat({", not compute_", to_text(before)}) : " only", "."}));
  }
  text_list uncovered;
  for (const ac::architecture_row& row : ac::architecture_table) {
    if (ac::covers(original, row.cc) && !ac::covers(written.result, row.cc)) uncovered.push_back(name_of(row.cc));
  }
  if (!uncovered.empty()) notes.push_back(cat({"It no longer covers ", joined(uncovered), "."}));
  text_list ptx;
  for (const ac::image& code : written.lost.images()) {
    if (code.kind == ac::image_kind::ptx && code.target.suffix == ac::suffix::none)
      ptx.push_back(name_of(code.target.cc));
  }
  if (syntax == ac::syntax::opencv && !ptx.empty()) {
    notes.push_back(cat({"To keep the PTX, also set CUDA_ARCH_PTX=\"", joined(ptx), "\"."}));
  }
  return notes;
}

}  // namespace cli
