#include <archcompat/report/kernels.hpp>
#include <archcompat/report/phrases.hpp>
#include <iomanip>
#include <memory>

#include "commands.hpp"
#include "files/contents.hpp"
#include "inputs.hpp"
#include "output.hpp"

namespace cli {
namespace {

using ac::detail::counted;
using ac::detail::printable;

struct inspect_arguments {
  input_arguments inputs;
  text_list gpus;
  bool modules = false;
  bool json = false;
};

const char* role_name(ac::module_role role) {
  return role == ac::module_role::linked ? "linked" : role == ac::module_role::part ? "relocatable" : "ordinary";
}

text_list kernels_in(const ac::binary& file) {
  text_list names;
  for (const ac::module_group& group : file.groups)
    names.insert(names.end(), group.kernels.begin(), group.kernels.end());
  ac::detail::sort_once_each(names);
  return names;
}

json describe(const ac::module_group& group) {
  json images = json::array();
  for (const ac::image& code : group.images) images.push_back(name_of(code));
  const bool in_doubt = group.content == ac::module_content::maybe_empty;
  return {{"images", images},
          {"role", role_name(group.role)},
          {"has_code", in_doubt ? json() : json(group.content == ac::module_content::code)},
          {"deep", group.deep},
          {"linked_in", group.nvidia}};
}

json describe(const input_file& file, const inspect_arguments& given, const ac::machine& on) {
  json entry{{"path", file.path},
             {"format", to_text(file.format)},
             {"package", file.package.empty() ? json() : json(file.package)},
             {"toolkit", json_of(file.toolkit)},
             {"images", json::object()},
             {"deep_images", json::object()},
             {"bytes", json::object()},
             {"groups", json::array()}};
  if (!file.error.empty()) entry["error"] = file.error;
  if (file.missing) entry["missing"] = true;
  if (!on.devices.empty()) entry["never_picked"] = json::array();
  for (const auto& [code, use] : images_of(file, on)) {
    if (use.count > 0) entry["images"][name_of(code)] = use.count;
    if (use.deep_count > 0) entry["deep_images"][name_of(code)] = use.deep_count;
    entry["bytes"][name_of(code)] = use.bytes;
    if (!on.devices.empty() && !use.picked) entry["never_picked"].push_back(name_of(code));
  }
  for (const ac::module_group& group : file.groups) {
    entry["groups"].push_back(describe(group));
    entry["groups"].back()["modules"] = group.count;
    if (given.inputs.kernels) entry["groups"].back()["kernels"] = group.kernels;
  }
  if (given.inputs.kernels) entry["kernels"] = kernels_in(file);
  if (given.modules) entry["modules"] = json::array();
  for (const ac::module_record& module : file.modules) {
    entry["modules"].push_back(describe(file.groups[module.group]));
    entry["modules"].back().update({{"offset", module.offset}, {"size", module.size}});
    if (!file.members.empty()) entry["modules"].back()["member"] = file.members[module.member];
  }
  return entry;
}

std::string word_group(const ac::module_group& group) {
  std::string text = group.images.empty() ? "no images" : ac::detail::name_images(group.view());
  if (group.role == ac::module_role::linked) text += ", from the link step";
  if (group.role == ac::module_role::part) text += ", relocatable";
  if (group.content == ac::module_content::empty) text += ", without code";
  if (group.content == ac::module_content::maybe_empty) text += ", perhaps without code";
  if (group.nvidia) text += ", from NVIDIA's static libraries";
  if (group.deep) text += ", outside the usual sections";
  return text;
}

void print_images(const ac::binary& file, const ac::machine& on) {
  std::cout << "  Images (sm_ is machine code; compute_ is PTX, which the driver can compile for later GPUs):\n";
  std::uint64_t unused = 0;
  for (const auto& [code, use] : images_of(file, on)) {
    const bool never = !on.devices.empty() && !use.picked;
    std::cout << std::setw(10) << use.count + use.deep_count << "  " << std::left << std::setw(12) << name_of(code)
              << std::right << std::setw(12) << word_bytes(use.bytes) << (never ? "  never picked" : "") << '\n';
    if (never) unused += use.bytes;
  }
  if (unused > 0) std::cout << "  The images that these GPUs never pick take " << word_bytes(unused) << ".\n";
}

void print_text(const ac::binary& file, const ac::machine& on) {
  std::cout << printable(file.path) << ": ";
  if (file.groups.empty()) {
    std::cout << (file.missing ? "missing: " + file.error : "no device code") << '\n';
    return;
  }
  std::multimap<std::size_t, const ac::module_group*, std::greater<>> by_count;
  std::size_t modules = 0;
  for (const ac::module_group& group : file.groups) {
    by_count.emplace(group.count, &group);
    modules += group.count;
  }
  std::cout << counted(modules, "module");
  if (file.toolkit.known()) std::cout << ", built with CUDA " << name_of(file.toolkit);
  std::cout << '\n';
  print_images(file, on);
  std::cout << "  Modules (the driver picks one image from each):\n";
  for (const auto& [count, group] : by_count) {
    std::cout << std::setw(10) << count << "  " << word_group(*group) << '\n';
    for (const std::string& name : group->kernels) std::cout << std::string(14, ' ') << printable(name) << '\n';
  }
  for (const ac::module_record& module : file.modules) {
    std::cout << "  At 0x" << ac::detail::digits(module.offset, 16)
              << (file.members.empty() ? "" : " (" + printable(file.members[module.member]) + ")") << ", "
              << counted(module.size, "byte") << ": " << word_group(file.groups[module.group]) << '\n';
  }
}

int run(const inspect_arguments& given) {
  ac::machine on;
  for (const std::string& name : given.gpus) on.devices.push_back(device_from(name));
  ac::read_options how;
  how.list_modules = given.modules;
  const input_files files = read_inputs(given.inputs, how);
  const bool unreadable = print_errors(files);
  json document = new_document();
  document["files"] = json::array();
  for (const input_file& file : files) {
    if (given.json) {
      document["files"].push_back(describe(file, given, on));
    } else if (file.error.empty() || file.missing) {
      print_text(file, on);
    }
  }
  if (given.json) print(document);
  return unreadable ? bad_input : passed;
}

}  // namespace

command inspect_command() {
  const auto given = std::make_shared<inspect_arguments>();
  std::vector<parameter> all = given->inputs.reading_parameters();
  all[0].required = true;
  all.push_back({"--modules", &given->modules, "List every module, with its offset and size"});
  all.push_back({"--kernels", &given->inputs.kernels, "List the kernels, which takes opening every module"});
  all.push_back({"--gpu", &given->gpus, "Mark the images that none of these GPUs would pick; may be repeated", "GPU"});
  all.push_back(json_flag(given->json));
  return {"inspect", "List the device code that files hold", all, [given] { return run(*given); },
          "  archcompat inspect libfoo.so --kernels\n"
          "  archcompat inspect foo.whl --gpu T4 --gpu H100"};
}

}  // namespace cli
