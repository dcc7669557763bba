// The answers of flags and plan.

#include "output/output.hpp"

namespace cli {
namespace {

text_list version_names(const std::vector<ac::toolkit>& versions) {
  text_list names;
  for (const ac::toolkit each : versions) names.push_back(text_of(each));
  return names;
}

text_list capabilities_of(const ac::gpu_set& some) {
  text_list names;
  for (const ac::conditions& each : some.gpus) names.push_back(text_of(each.device));
  return names;
}

json json_of_translation(const ac::translation& written) {
  return {{"text", written.text.view()},
          {"exact", written.exact()},
          {"gained", image_names(written.gained)},
          {"lost", image_names(written.lost)}};
}

json json_of_checked_list(const checked_list& found) {
  const ac::build& read = found.read;
  const std::string text = found.given.text.value_or("");
  json document = new_document({{"accepted", read.accepted()},
                                {"syntax", to_text(found.from)},
                                {"toolkit", version_or_null(read.toolkit())},
                                {"images", read.accepted() ? image_names(read) : text_list{}}});
  document.update(json_of_translation(found.written));
  if (!read.accepted()) {
    document["refusal"] = format_refusal(read, text, found.from);
    document["toolkits"] = version_names(ac::toolkits_that_take(text, found.from));
    document["corrected"] = text_or_null(to_text(ac::correction_of(read, text, found.from), found.to));
  }
  document["spelling"] = json::array();
  for (const ac::complaint& each : found.spelling)
    document["spelling"].push_back({{"offset", each.offset}, {"length", each.length}, {"text", each.message}});
  document["notes"] = found.notes;
  return document;
}

json json_of_plan(const list_plan& found) {
  json document = new_document({{"complete", found.planned.complete},
                                {"toolkit", version_or_null(found.version)},
                                {"images", image_names(found.planned.list)}});
  document.update(json_of_translation(found.written));
  document["toolkits"] = version_names(found.toolkits);
  if (!found.planned.complete)
    document.update({{"builds", json::array()}, {"unserved", capabilities_of(found.split.hopeless)}});
  for (const ac::plan_part& part : found.split.parts) {
    document["builds"].push_back({{"gpus", capabilities_of(part.gpus)},
                                  {"toolkits", version_names(part.toolkits)},
                                  {"toolkit", text_of(part.list.toolkit())},
                                  {"images", image_names(part.list)},
                                  {"text", to_text(part.list, found.to).view()}});
  }
  document["notes"] = found.notes;
  return document;
}

}  // namespace

answer show_checked_list(const checked_list& found, bool list_alone, form as) {
  if (as == form::json) return {{}, json_of_checked_list(found)};
  answer shown;
  lines& remarks = list_alone ? shown.remarks : shown.text;
  const ac::build& read = found.read;
  if (!read.accepted()) {
    remarks.add(line_kind::failure, format_refusal(read, found.given));
  } else if (list_alone) {
    shown.text.add(found.written.text.view());
  } else {
    shown.text.add("{} takes this list, read as {}.",
                   read.toolkit().known() ? fmt::format("CUDA {}", read.toolkit()) : "nvcc", found.from);
    if (!image_names(read).empty()) shown.text.add("It builds {}.", to_text(read, ac::syntax::list));
  }
  for (const ac::complaint& each : found.spelling)
    remarks.add("Spelling: {}.", ac::format_complaint(each, found.given.text.value_or("")));
  remarks.add_notes(found.notes);
  return shown;
}

answer show_plan(const list_plan& found, bool list_alone, form as) {
  if (as == form::json) return {{}, json_of_plan(found)};
  answer shown;
  lines& remarks = list_alone ? shown.remarks : shown.text;
  const ac::build& list = found.planned.list;
  if (!found.planned.complete) {
    remarks.add(ac::format_split({found.version}, found.gpus, found.split, found.to));
  } else if (list_alone) {
    shown.text.add(found.written.text.view());
  } else {
    shown.text.add("For {}, build {} with CUDA {}.", found.gpus.text(), to_text(list, ac::syntax::list), found.version);
    shown.text.add("  nvcc:    {}\n  CMake:   {}\n  PyTorch: {}", found.written.text, to_text(list, ac::syntax::cmake),
                   to_text(list, ac::syntax::torch));
  }
  remarks.add_notes(found.notes);
  return shown;
}

}  // namespace cli
