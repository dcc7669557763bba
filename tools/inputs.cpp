#include "inputs.hpp"

#include <archcompat/report/assess.hpp>
#include <archcompat/report/kernels.hpp>
#include <iostream>
#include <map>

#include "assessment.hpp"
#include "files/baseline.hpp"
#include "files/codecs.hpp"
#include "files/gather.hpp"

namespace cli {
namespace {

using binaries = input_files;
using settings = std::vector<ac::conditions>;

/// A fleet has many machines, and few kinds of them.
settings settings_of(const std::vector<ac::machine>& machines) {
  settings all;
  for (const ac::machine& on : machines) {
    for (const ac::device& each : on.devices) {
      const auto same = [&](const ac::conditions& known) {
        return known.device == each.cc && to_text(known.driver.number()) == to_text(on.driver.number()).view() &&
               known.driver.stated_cuda() == on.driver.stated_cuda();
      };
      if (std::none_of(all.begin(), all.end(), same)) all.push_back(ac::detail::conditions_of(on, each.cc));
    }
  }
  return all;
}

bool loads_in_all(ac::span<ac::image> images, const void* context) {
  const auto& all = *static_cast<const settings*>(context);
  return std::all_of(all.begin(), all.end(), [&](const auto& on) { return judge_module(images, {}, on).loads(); });
}

binaries read_all(const input_arguments& given, const text_list& paths, ac::read_options options,
                  const std::set<std::string>* only = nullptr) {
  linked_decompressor codecs;
  progress shown;
  options.decompressor = &codecs;
  options.dispatching = given.dispatching;
  options.optional = given.optional;
  options.deep = given.deep ? ac::deep_search::always : ac::deep_search::if_needed;
  binaries files = gather(paths, {std::move(options), given.exclude, &shown, only}, given.deps && only == nullptr);
  for (input_file& file : files) {
    for (ac::module_group& group : file.groups) ac::detail::sort_once_each(group.kernels);
  }
  return files;
}

/// Opening modules costs far more than reading their headers, so it waits until a verdict calls for it.
void name_failing_kernels(const input_arguments& given, const settings& all, ac::read_options options,
                          binaries& files) {
  std::set<std::string> failing;
  text_list paths = given.paths;
  const input_judge judge(files);
  for (const ac::conditions& on : all) {
    const ac::device_result judged = judge(on);
    if (judged.verdict.status() != ac::status::partial) continue;
    for (const ac::file_result& each : judged.files) {
      const input_file& file = files[each.file];
      if (!each.verdict.fails() || file.dispatching || !failing.insert(file.path).second) continue;
      // A library that --deps found is under none of the paths.
      const auto is_above = [&file](const std::string& path) { return file.path.rfind(path, 0) == 0; };
      if (std::none_of(given.paths.begin(), given.paths.end(), is_above)) paths.push_back(file.path);
    }
  }
  if (failing.empty()) return;
  options.name_kernels = true;
  options.naming_budget = std::uint64_t{6} << 20;
  std::map<std::string, input_file> named;
  for (input_file& file : read_all(given, paths, std::move(options), &failing))
    named.emplace(file.path, std::move(file));
  for (input_file& file : files) {
    const auto again = named.find(file.path);
    if (again == named.end() || failing.count(file.path) == 0) continue;
    file.groups = again->second.groups;
    file.error = again->second.error;
  }
}

binaries read_for(const input_arguments& given, ac::read_options options, const settings& all) {
  std::optional<baseline> accepted;
  if (given.baseline) accepted.emplace(*given.baseline);
  options.name_kernels = options.name_kernels || given.kernels || (accepted && accepted->names_kernels());
  binaries files = read_all(given, given.paths, options);
  if (!options.name_kernels) name_failing_kernels(given, all, options, files);
  if (accepted) accepted->accept(files);
  return files;
}

void suggest_deps(binaries& files) {
  for (input_file& file : files) {
    const bool needs_cuda = std::any_of(file.needed.begin(), file.needed.end(), &ac::detail::is_nvidia_library);
    if (file.holds_code() || !file.error.empty()) return;
    if (&file == &files.back() && (needs_cuda || ac::detail::library_stem(file.soname) == "cudnn")) {
      file.notes.emplace_back("The device code may be in the libraries that it loads. To judge those, add --deps.");
    }
  }
}

}  // namespace

std::vector<parameter> input_arguments::reading_parameters() {
  return {{"PATH", &paths, "Programs, libraries, objects, fatbins, cubins, PTX, folders, or packages such as wheels"},
          {"--deps", &deps, "Also read the shared libraries that the named files need"},
          {"--deep", &deep, "Search whole files for modules outside the usual sections"},
          {"--exclude", &exclude, "Files, folders or packages to leave out", "GLOB"}};
}

std::vector<parameter> input_arguments::parameters() {
  std::vector<parameter> all = reading_parameters();
  all.push_back(
      {"--dispatching", &dispatching, "Libraries that choose among their own modules, as NVIDIA's do", "GLOB"});
  all.push_back({"--optional", &optional, "Kernels that are meant for some GPUs only", "GLOB"});
  all.push_back({"--baseline", &baseline, "Accept the gaps in this saved output of check --json", "FILE"});
  return all;
}

binaries read_inputs(const input_arguments& given, ac::read_options options) {
  return read_for(given, std::move(options), {});
}

binaries read_inputs(const input_arguments& given, const std::vector<ac::machine>& machines) {
  const settings all = settings_of(machines);
  ac::read_options options;
  options.context = &all;
  if (!given.kernels) options.covered = &loads_in_all;
  binaries files = read_for(given, std::move(options), all);
  if (!given.deps) suggest_deps(files);
  return files;
}

bool print_errors(const binaries& files) {
  bool any = false;
  for (const input_file& file : files) {
    if (file.error.empty() || file.missing) continue;
    std::cerr << "archcompat: " << ac::detail::printable(file.path) << ": " << file.error << '\n';
    any = true;
  }
  return any;
}

}  // namespace cli
