// A report as text: the answer, then the cause, then the fix.

#include "output/output.hpp"

namespace cli {
namespace {

/// Packages that load natively share a line.
void add_packages(lines& text, const assessment& found, const ac::device_result& judged) {
  const char* const answers[] = {"", "runs, through JIT", "may or may not run", "runs only in part", "does not run"};
  text_list native;
  for (const package_result& package : found.packages_on(judged)) {
    const std::string name = printable(package.name);
    if (package.verdict.status() == ac::status::native) {
      native.push_back(name.empty() ? "the other files" : name);
    } else {
      text.add(" {} {}:", name.empty() ? "The code outside any package" : name,
               answers[static_cast<int>(package.verdict.status())]);
      text.add(ac::format_files(found, judged, package.files));
    }
  }
  if (!native.empty()) text.add(" These run: {}.", joined(native, ", "));
}

void add_findings(lines& text, const assessment& found, const ac::device_result& judged) {
  const auto in_another_package = [&](const ac::file_result& file) {
    return found.package_of(file) != found.package_of(judged.files[0]);
  };
  if (std::any_of(judged.files.begin(), judged.files.end(), in_another_package)) {
    add_packages(text, found, judged);
  } else {
    text.add(ac::format_files(found, judged, judged.files));
  }
  std::size_t siblings = 0;
  for (const ac::file_result& file : judged.set_aside) siblings += file.all_excused ? 0 : 1;
  if (siblings > 0)
    text.add("  Of builds for different toolkits the best counts, which leaves out {}.", counted(siblings, "file"));
  text.add(ac::format_conclusion(found, judged));
  text.add_advice(judged.advice);
  text.add(ac::format_no_fix(judged));
}

lines choice_lines(const ac::choice& found, const std::vector<assessment>& builds, const text_list& paths) {
  lines text;
  const auto add_build = [&](std::size_t i) {
    lines verdict = verdict_lines(builds[i]);
    if (found.found()) verdict.end_before_fix();  // how to mend a build that isn't needed is beside the point
    text.add("\n== {}", printable(paths[i]));
    text.add(verdict);
  };
  if (found.found()) {
    text.add(line_kind::pass, "Best: " + printable(paths[found.best]));
    add_build(found.best);
  } else {
    const bool in_doubt = exit_code_of(found) == not_settled;
    text.add(in_doubt ? line_kind::doubt : line_kind::failure,
             fmt::format("None of these builds {} run on {} GPU.", in_doubt ? "is known to" : "can",
                         builds[0].devices().size() > 1 ? "every" : "this"));
  }
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (i != found.best) add_build(i);
  }
  if (found.found()) text.add_notes(builds[found.best].notes());
  return text;
}

}  // namespace

lines verdict_lines(const assessment& found) {
  lines text;
  if (found.devices().empty()) {
    text.add(kind_of(found.status()), ac::format_machine(found.machine()));
    text.add_advice(found.advice());
  }
  ac::for_each_kind_of_device(found, [&](const ac::device_result& judged, const std::string& headline) {
    if (!text.empty()) text.add_blank();
    text.add(kind_of(judged.verdict.status()), headline);
    if (!judged.files.empty()) add_findings(text, found, judged);
  });
  return text;
}

lines kernel_lines(const assessment& found) {
  lines text;
  for (std::size_t i = 0; i < found.devices().size(); ++i) {
    const std::string who = ac::format_devices(found.machine().devices, i);
    if (who.empty()) continue;
    const ac::device_result& judged = found.devices()[i];
    text.add("\n{}, kernel by kernel:", who);
    for (const ac::light_vector<ac::file_result>* results : {&judged.files, &judged.set_aside}) {
      for (const ac::file_result& result : *results) {
        const ac::binary& file = found.files()[result.file];
        if (!file.holds_code() || (results == &judged.set_aside && !result.all_excused)) continue;
        const ac::kernel_lists lists = ac::kernels_of(file, ac::conditions_of(found.machine(), judged.device.cc));
        text.add("  {}", printable(file.path));
        for (const std::string& name : lists.failing) text.add("    fails     {}", printable(name));
        for (const std::string& name : lists.unknown) text.add("    in doubt  {}", printable(name));
        for (const std::string& name : lists.loading) text.add("    loads     {}", printable(name));
      }
    }
  }
  return text;
}

answer show_choice(const ac::choice& found, const std::vector<assessment>& builds, const text_list& paths, form as) {
  answer shown;
  if (as == form::json) {
    json& document = shown.document.emplace(new_document({{"best", found.found() ? json(paths[found.best]) : json()}}));
    for (std::size_t i = 0; i < paths.size(); ++i) {
      json& build = document["builds"].emplace_back(json{{"path", paths[i]}});
      build.update(json_of(builds[i]));
      build.erase("schema");
    }
  } else if (builds[0].devices().empty()) {
    shown.text = verdict_lines(builds[0]);
    shown.text.add_notes(builds[0].notes());
  } else {
    shown.text = choice_lines(found, builds, paths);
  }
  return shown;
}

}  // namespace cli
