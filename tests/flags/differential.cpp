// Random flags, read by archcompat and by the installed compilers. ARCHCOMPAT_TEST_ROUNDS sets how many.

#include <archcompat/system/file.hpp>
#include <cstdlib>
#include <regex>

#include "flags/lists.hpp"

namespace {

using test::words;

constexpr const char* kernel = "__global__ void k(int* p) { *p = 1; }\n";

class flag_source {
 public:
  flag_source(unsigned seed, ac::toolkit version) : dice_(seed), own_(test::targets_of(version)) {}

  words draw() {
    words flags;
    const std::size_t style = dice_.below(8);
    if (style < 3) add_option(flags, "-arch", "--gpu-architecture", arch_value());
    if (style == 0) add_option(flags, "-arch", "--gpu-architecture", arch_value());
    if (style == 3) {
      const std::size_t arch = dice_.below(own_.size());
      add_option(flags, "-arch", "--gpu-architecture", arch_name(arch));
      add_option(flags, "-code", "--gpu-code", test::joined(codes_for(arch), ","));
    }
    for (std::size_t n = dice_.below(style < 4 ? 2 : 4); n > 0; --n) {
      const std::size_t arch = dice_.below(own_.size());
      const words codes = codes_for(arch);
      const std::string list = test::joined(codes, ",");
      add_option(flags, "-gencode", "--generate-code",
                 "arch=" + arch_name(arch) + ",code=" +
                     (codes.size() == 1 ? list
                      : dice_.one_in(2) ? "[" + list + "]"
                                        : "\"" + list + "\""));
    }
    for (const char* other : {"-dc", "-rdc=true", "-dlto", "-DARCH=sm_61", "-O3"}) {
      if (dice_.one_in(7)) flags.emplace_back(other);
    }
    return flags;
  }

 private:
  /// Mostly the toolkit's own target, and now and then any.
  std::string name(const char* prefix, std::size_t own) {
    const ac::target each = dice_.one_in(25) ? dice_.pick(test::targets_of({})) : own_[std::min(own, own_.size() - 1)];
    return prefix + std::string(to_text(each).view());
  }
  std::string arch_name(std::size_t own) { return name(dice_.one_in(25) ? "sm_" : "compute_", own); }

  std::string arch_value() {
    if (dice_.one_in(8)) return dice_.one_in(2) ? "all" : "all-major";
    return name(dice_.one_in(10) ? "lto_" : dice_.one_in(3) ? "compute_" : "sm_", dice_.below(own_.size()));
  }

  words codes_for(std::size_t arch) {
    words codes;
    for (std::size_t n = 1 + dice_.below(2); n > 0; --n) {
      const std::size_t near = dice_.one_in(2) ? arch : std::max<std::size_t>(arch + dice_.below(6), 1) - 1;
      codes.push_back(dice_.one_in(4) ? name("compute_", arch) : name(dice_.one_in(8) ? "lto_" : "sm_", near));
    }
    return codes;
  }

  void add_option(words& flags, const char* brief, const char* full, const std::string& value) {
    const std::string option = dice_.one_in(3) ? full : brief;
    if (dice_.one_in(2)) return flags.push_back(option + "=" + value);
    flags.insert(flags.end(), {option, value});
  }

  test::dice dice_;
  std::vector<ac::target> own_;
};

/// The images that a compiler's plan hands to fatbinary.
std::string planned_images(const test::outcome& dry_run) {
  if (dry_run.code != 0) return "refused";
  static const std::regex image("--image3?=(?:profile=([a-z]+)_|kind=([a-z]+),sm=)([0-9]+[af]?)");
  const std::map<std::string, std::string> prefixes{{"elf", "sm"}, {"ptx", "compute"}, {"nvvm", "lto"}};
  words names;
  for (const std::string& line : test::split(dry_run.err, '\n')) {
    if (!test::contains(line, "fatbinary")) continue;
    for (std::sregex_iterator at(line.begin(), line.end(), image), end; at != end; ++at) {
      names.push_back(((*at)[1].matched ? (*at)[1].str() : prefixes.at((*at)[2])) + "_" + (*at)[3].str());
    }
  }
  return test::sorted(test::joined(names));
}

void compare_with_dry_runs(const std::string& nvcc, int rounds) {
  if (const char* const wanted = std::getenv("ARCHCOMPAT_TEST_ROUNDS")) rounds = std::stoi(wanted);
  const test::scratch folder;
  const std::string source = folder.write("k.cu", kernel);
  const ac::toolkit version = test::version_of(nvcc);
  flag_source flags(6, version);
  int accepted = 0;
  for (int round = 0; round < rounds; ++round) {
    words call = flags.draw();
    const std::string text = test::joined(call);
    const std::string predicted = test::sorted(test::images_of(ac::from_nvcc(text, version)));
    call.insert(call.begin(), {nvcc, "-c", source, "-o", folder / "k.o"});
    words dry_run = call;
    dry_run.emplace_back("--dryrun");
    std::string real = planned_images(test::run(dry_run));
    // Some pairs get past nvcc itself, and only ptxas refuses them.
    if (real != predicted && test::contains(test::run(call).err, "cannot be compiled to")) real = "refused";
    accepted += real == "refused" ? 0 : 1;
    CAPTURE(nvcc, text);
    CHECK(predicted == real);
  }
  CHECK(accepted > rounds / 4);
  CHECK(accepted < rounds);
}

}  // namespace

TEST_CASE("archcompat and the installed nvcc agree on random flags", "[slow]") {
  SKIP_IF(test::nvcc().empty(), "there is no nvcc");
  compare_with_dry_runs(test::nvcc(), 300);
}

TEST_CASE("archcompat and other releases of nvcc agree on random flags", "[other_tools]") {
  words others = test::installed("nvcc");
  others.erase(std::remove(others.begin(), others.end(), test::nvcc()), others.end());
  SKIP_IF(others.empty(), "no other nvcc is installed");
  for (const std::string& nvcc : others) compare_with_dry_runs(nvcc, 100);
}

TEST_CASE("Random flags build the fatbin that archcompat predicts", "[slow]") {
  SKIP_IF(test::nvcc().empty(), "there is no nvcc");
  const test::scratch folder;
  const std::string source = folder.write("k.cu", kernel);
  const ac::toolkit version = test::version_of(test::nvcc());
  flag_source flags(7, version);
  for (int built = 0; built < 10;) {
    words call = flags.draw();
    const std::string text = test::joined(call);
    const ac::build predicted = ac::from_nvcc(text, version);
    if (!predicted.accepted() || predicted.images().size() > 5) continue;
    ++built;
    call.insert(call.begin(), {test::nvcc(), "-c", source, "-o", folder / "k.o"});
    test::succeed(call);
    ac::build found;
    for (const ac::module_group& group : ac::read_file(folder / "k.o").groups) {
      for (const ac::image& code : group.images) found.add(code);
    }
    CAPTURE(text);
    CHECK(test::images_of(found) == test::images_of(predicted));
  }
}

TEST_CASE("archcompat and the installed clang agree on random flags") {
  SKIP_IF(test::clang().empty(), "there is no clang");
  const test::scratch folder;
  const std::string source = folder.write("k.cu", kernel);
  const words options{
      "--offload-arch=", "--cuda-gpu-arch=", "--no-offload-arch=", "--cuda-include-ptx=", "--no-cuda-include-ptx="};
  test::dice dice(8);
  for (int round = 0; round < 40; ++round) {
    words call{dice.one_in(2) ? "--cuda-include-ptx=all" : "--no-cuda-include-ptx=all"};
    for (std::size_t n = dice.below(6); n > 0; --n)
      call.push_back(dice.pick(options) + dice.pick(words{"sm_70", "sm_75", "sm_80"}));
    call.emplace_back("--offload-arch=sm_86");
    const std::string text = test::joined(call);
    call.insert(call.begin(),
                {test::clang(), "-###", "-nocudainc", "-nocudalib", "--cuda-path=" + folder.path(), "-c", source});
    CAPTURE(text);
    CHECK(test::sorted(test::images_of(ac::from_clang(text))) == planned_images(test::run(call)));
  }
}
