#include <archcompat/report/phrases.hpp>
#include <iomanip>
#include <map>
#include <memory>

#include "commands.hpp"
#include "inputs.hpp"
#include "output.hpp"

namespace cli {
namespace {

using ac::detail::counted;
using ac::detail::printable;

struct arguments {
  input_arguments inputs;
  bool modules = false;
  bool json = false;
};

using image_counts = std::map<ac::image, std::size_t, decltype(&ac::detail::listed_before)>;

/// Every image counts, in modules without code too.
image_counts count_images(const ac::binary& file) {
  image_counts counts(&ac::detail::listed_before);
  for (const ac::module_group& group : file.groups) {
    for (const ac::image& code : group.images) counts[code] += group.count;
  }
  return counts;
}

const char* role_name(ac::module_role role) {
  return role == ac::module_role::linked ? "linked" : role == ac::module_role::part ? "relocatable" : "ordinary";
}

json describe(const ac::module_group& group) {
  json images = json::array();
  for (const ac::image& code : group.images) images.push_back(name_of(code));
  const bool in_doubt = group.content == ac::module_content::maybe_empty;
  return {{"images", images},
          {"role", role_name(group.role)},
          {"has_code", in_doubt ? json() : json(group.content == ac::module_content::code)}};
}

json describe(const ac::binary& file, bool with_modules) {
  json entry{{"path", file.path},
             {"format", to_text(file.format)},
             {"toolkit", json_of(file.toolkit)},
             {"images", json::object()},
             {"groups", json::array()}};
  if (!file.error.empty()) entry["error"] = file.error;
  for (const auto& [code, count] : count_images(file)) entry["images"][name_of(code)] = count;
  for (const ac::module_group& group : file.groups) {
    entry["groups"].push_back(describe(group));
    entry["groups"].back()["modules"] = group.count;
  }
  if (with_modules) entry["modules"] = json::array();
  for (const ac::module_record& module : file.modules) {
    entry["modules"].push_back(describe(file.groups[module.group]));
    entry["modules"].back().update({{"offset", module.offset}, {"size", module.size}});
  }
  return entry;
}

std::string word_group(const ac::module_group& group) {
  std::string text = group.images.empty() ? "no images" : ac::detail::name_images(group.view());
  if (group.role == ac::module_role::linked) text += ", from the link step";
  if (group.role == ac::module_role::part) text += ", relocatable";
  if (group.content == ac::module_content::empty) text += ", without code";
  if (group.content == ac::module_content::maybe_empty) text += ", perhaps without code";
  return text;
}

void print_text(const ac::binary& file) {
  std::cout << printable(file.path) << ": ";
  if (file.groups.empty()) {
    std::cout << "no device code\n";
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
  std::cout << "\n  Images (sm_ is machine code; compute_ is PTX, which the driver can compile for later GPUs):\n";
  for (const auto& [code, count] : count_images(file))
    std::cout << std::setw(10) << count << "  " << name_of(code) << '\n';
  std::cout << "  Modules (the driver picks one image from each):\n";
  for (const auto& [count, group] : by_count) std::cout << std::setw(10) << count << "  " << word_group(*group) << '\n';
  for (const ac::module_record& module : file.modules) {
    std::cout << "  At 0x" << ac::detail::digits(module.offset, 16) << ", " << counted(module.size, "byte") << ": "
              << word_group(file.groups[module.group]) << '\n';
  }
}

int run(const arguments& given) {
  ac::read_options how;
  how.list_modules = given.modules;
  const std::vector<ac::binary> files = read_inputs(given.inputs, how);
  const bool unreadable = print_errors(files);
  json document = new_document();
  document["files"] = json::array();
  for (const ac::binary& file : files) {
    if (given.json) {
      document["files"].push_back(describe(file, given.modules));
    } else if (file.error.empty()) {
      print_text(file);
    }
  }
  if (given.json) print(document);
  return unreadable ? bad_input : passed;
}

}  // namespace

command inspect_command() {
  const auto given = std::make_shared<arguments>();
  return {"inspect",
          "List the device code that files hold",
          {{"PATH", &given->inputs.paths, "Programs, libraries, objects, fatbins, cubins or PTX files", {}, {}, true},
           {"--modules", &given->modules, "List every module, with its offset and size"},
           json_flag(given->json)},
          [given] { return run(*given); }};
}

}  // namespace cli
