#include "files/contents.hpp"

#include <archcompat/report/kernels.hpp>
#include <archcompat/report/text.hpp>
#include <iostream>

namespace cli {
namespace {

using ac::detail::cat;
using ac::detail::printable;

/// Only the rules' own pick is sure. What they can't judge, or what a later link step takes, may well be used.
void mark_picked(const ac::module_group& group, ac::conditions on, image_uses& uses) {
  on.device = ac::detail::as_reported(on.device, on.driver);
  for (const ac::answer least : {ac::answer::yes, ac::answer::in_doubt}) {
    const ac::image picked = ac::detail::pick(group.view(), on, least);
    if (picked.target.cc.known()) uses[picked].picked = true;
  }
  for (const ac::image& code : group.images) {
    if (code.kind != ac::image_kind::cubin && code.kind != ac::image_kind::ptx) uses[code].picked = true;
  }
}

}  // namespace

image_uses images_of(const ac::binary& file, const ac::machine& on) {
  image_uses uses(&ac::detail::listed_before);
  for (const ac::module_group& group : file.groups) {
    for (std::size_t i = 0; i < group.images.size(); ++i) {
      image_use& use = uses[group.images[i]];
      (group.deep ? use.deep_count : use.count) += group.count;
      if (i < group.bytes.size()) use.bytes += group.bytes[i];
    }
    if (group.content == ac::module_content::empty) continue;
    for (const ac::device& each : on.devices) mark_picked(group, ac::detail::conditions_of(on, each.cc), uses);
  }
  return uses;
}

std::string word_bytes(std::uint64_t bytes) {
  if (bytes < 1024) return ac::detail::counted(bytes, "byte");
  const char* const units[] = {" KiB", " MiB", " GiB"};
  unsigned unit = 0;
  while (unit < 2 && bytes >> (10 * unit + 20) != 0) ++unit;
  const std::uint64_t tenths = ((bytes * 20 >> (10 * unit + 10)) + 1) / 2;
  return cat({std::to_string(tenths / 10), ".", std::to_string(tenths % 10), units[unit]});
}

void note_sizes(ac::report& found) {
  for (const ac::binary& file : found.files()) {
    if (!file.holds_code() || file.format == ac::file_format::arch_list || found.devices().empty()) continue;
    std::string lists[2];
    std::uint64_t unused = 0;
    for (const auto& [code, use] : images_of(file, found.machine())) {
      std::string& list = lists[use.picked ? 0 : 1];
      list += cat({list.empty() ? "" : ", ", to_text(code), " (", word_bytes(use.bytes), ")"});
      if (!use.picked) unused += use.bytes;
    }
    found.add_note(
        cat({"From ", printable(file.path), " these GPUs pick ", lists[0].empty() ? "nothing" : lists[0],
             lists[1].empty() ? "." : cat({". They never pick ", lists[1], ": ", word_bytes(unused), " in all."})}));
  }
}

void print_kernels(const ac::report& found) {
  for (std::size_t i = 0; i < found.devices().size(); ++i) {
    const std::string who = ac::detail::word_devices(found.machine().devices, i);
    if (who.empty()) continue;
    const ac::device_result& judged = found.devices()[i];
    std::cout << '\n' << who << ", kernel by kernel:\n";
    for (const ac::light_vector<ac::file_result>* results : {&judged.files, &judged.set_aside}) {
      for (const ac::file_result& result : *results) {
        const ac::binary& file = found.files()[result.file];
        if (!file.holds_code() || (results == &judged.set_aside && !result.all_excused)) continue;
        const ac::kernel_lists lists = kernels_of(file, ac::detail::conditions_of(found.machine(), judged.device.cc));
        std::cout << "  " << printable(file.path) << '\n';
        for (const std::string& name : lists.failing) std::cout << "    fails     " << printable(name) << '\n';
        for (const std::string& name : lists.unknown) std::cout << "    in doubt  " << printable(name) << '\n';
        for (const std::string& name : lists.loading) std::cout << "    loads     " << printable(name) << '\n';
      }
    }
  }
}

}  // namespace cli
