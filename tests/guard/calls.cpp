// Calls the guard as a text says, such as "require,all,optional". It goes into programs and libraries alike.

#include <archcompat.hpp>
#include <cstdio>
#include <string>

namespace ac = archcompat;

namespace {

ac::report check_bytes_of(const std::string& path, const ac::options& chosen) {
  static char bytes[65536];
  std::FILE* const file = std::fopen(path.c_str(), "rb");
  const std::size_t size = std::fread(bytes, 1, sizeof bytes, file);
  static_cast<void>(std::fclose(file));
  return ac::check_memory(bytes, size, chosen);
}

}  // namespace

extern "C" __attribute__((visibility("default"))) void call_guard(const char* text) {
  const std::string words = text;
  const auto has = [&words](const char* word) { return words.find(word) != std::string::npos; };
  ac::options chosen;
  if (has(",all")) chosen.devices = ac::device_scope::all;
  if (has(",any")) chosen.devices = ac::device_scope::any;
  if (has(",libcuda")) chosen.ask = ac::options::asking::libcuda;
  if (has(",fork_safe")) chosen.ask = ac::options::asking::fork_safe;
  if (has(",count")) chosen.other_files = ac::options::others::count;
  if (has(",ignore")) chosen.other_files = ac::options::others::ignore;
  if (has(",dispatching")) chosen.dispatching = {"guard_mix*", "guard_two"};
  const std::string value = words.substr(words.find('=') + 1);
  if (has(",file=")) chosen.files = {value};
  if (has(",kernels=")) chosen.optional = {value};
  if (has(",required=")) chosen.required = {value};
  if (has(",others_optional")) chosen.optional = {"*"};
  if (has(",log")) chosen.log = [](const char* message, void* /*context*/) { std::printf("logged: %s", message); };
  chosen.gpu_optional = has(",optional");

  if (words.rfind("guard", 0) == 0) {
    ac::guard(chosen);
    std::puts("went on");
  } else if (words.rfind("require", 0) == 0) {
    try {
      ac::require(chosen);
      std::puts("went on");
    } catch (const ac::incompatible& error) {
      std::printf("threw %s\n", to_text(error.report().reason()));
      if (has(",what")) std::printf("%s", error.what());
    }
  } else if (words.rfind("json", 0) == 0) {
    std::puts(ac::check(chosen).json().c_str());
  } else {
    const ac::report found = has(",plugin=")                  ? ac::check_file(value, chosen)
                             : has(",memory=")                ? check_bytes_of(value, chosen)
                             : words.rfind("library", 0) == 0 ? ac::check_library(chosen)
                                                              : ac::check(chosen);
    std::string usable;
    for (const int index : found.usable_devices()) usable += std::to_string(index);
    std::printf("%s [%s]\n", to_text(found.status()), usable.c_str());
  }
}
