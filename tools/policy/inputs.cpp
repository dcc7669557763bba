#include "policy/inputs.hpp"

#include "policy/assessment.hpp"
#include "policy/baseline.hpp"
#include "scan/codecs.hpp"
#include "scan/gather.hpp"

namespace cli {
namespace {

using condition_list = std::vector<ac::conditions>;

/// A fleet has many machines, and few kinds of them.
condition_list distinct_conditions(const std::vector<ac::machine>& machines) {
  condition_list all;
  for (const ac::machine& on : machines) {
    for (const ac::device& each : on.devices) {
      const auto same = [&](const ac::conditions& known) {
        return known.device == each.cc && to_text(known.driver.number()) == to_text(on.driver.number()).view() &&
               known.driver.stated_cuda() == on.driver.stated_cuda();
      };
      if (std::none_of(all.begin(), all.end(), same)) all.push_back(ac::conditions_of(on, each.cc));
    }
  }
  return all;
}

bool loads_in_all(ac::span<ac::image> images, const void* context) {
  const auto& all = *static_cast<const condition_list*>(context);
  return std::all_of(all.begin(), all.end(), [&](const auto& on) { return judge_module(images, {}, on).loads(); });
}

input_files read_all(const input_arguments& given, const text_list& paths, ac::read_options options,
                     const std::set<std::string>* only = nullptr) {
  linked_decompressor codecs;
  progress shown;
  options.decompressor = &codecs;
  options.dispatching = given.dispatching;
  options.optional = given.optional;
  options.deep = given.deep ? ac::deep_search::always : ac::deep_search::if_needed;
  input_files files = gather(paths, {std::move(options), given.exclude, &shown, only}, given.deps && only == nullptr);
  for (input_file& file : files) {
    for (ac::module_group& group : file.groups) {
      const std::set<std::string> sorted(group.kernels.begin(), group.kernels.end());
      group.kernels = text_list(sorted.begin(), sorted.end());
    }
  }
  return files;
}

/// Opening modules costs far more than reading their headers, so it waits until a verdict calls for it.
void name_failing_kernels(const input_arguments& given, const condition_list& all, ac::read_options options,
                          input_files& files) {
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

input_files read_for(const input_arguments& given, ac::read_options options, const condition_list& all) {
  std::optional<baseline> accepted;
  if (given.baseline) accepted.emplace(*given.baseline);
  options.list_modules = given.modules;
  options.name_kernels = given.kernels || (accepted && accepted->names_kernels());
  input_files files = read_all(given, given.paths, options);
  if (!options.name_kernels) name_failing_kernels(given, all, options, files);
  if (accepted) accepted->accept(files);
  return files;
}

void suggest_deps(input_files& files) {
  for (input_file& file : files) {
    const bool needs_cuda = std::any_of(file.needed.begin(), file.needed.end(), &ac::is_nvidia_library);
    if (file.holds_code() || !file.error.empty()) return;
    if (&file == &files.back() && (needs_cuda || ac::library_stem(file.soname) == "cudnn")) {
      file.notes.emplace_back("The device code may be in the libraries that it loads. To judge those, add --deps.");
    }
  }
}

}  // namespace

input_files read_inputs(const input_arguments& given) { return read_for(given, {}, {}); }

input_files read_inputs(const input_arguments& given, const std::vector<ac::machine>& machines) {
  const condition_list all = distinct_conditions(machines);
  ac::read_options options;
  options.context = &all;
  if (!given.kernels) options.covered = &loads_in_all;
  input_files files = read_for(given, std::move(options), all);
  if (!given.deps) suggest_deps(files);
  return files;
}

text_list set_toolkit(input_files& files, ac::toolkit version) {
  text_list notes;
  for (input_file& file : files) {
    if (!version.known() || file.nvidia) continue;
    if (file.toolkit > version) {
      notes.push_back(fmt::format("{} shows signs of CUDA {}, but was judged as --toolkit says.", printable(file.path),
                                  file.toolkit));
    }
    file.toolkit = version;
  }
  return notes;
}

}  // namespace cli
