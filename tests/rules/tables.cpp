#include <archcompat/compile_time.hpp>
#include <set>

#include "support/support.hpp"

namespace {

ac::toolkit toolkit(const std::string& text) { return ac::read_toolkit(text).value; }

template <class T>
std::string text(const T& value) {
  return to_text(value).c_str();
}

}  // namespace

TEST_CASE("The targets of each toolkit are those that its compiler lists") {
  for (const auto& row : test::table("toolkits.tsv")) {
    const ac::toolkit version = toolkit(row.at("toolkit"));
    CAPTURE(row.at("toolkit"));
    std::set<std::string> ours;
    for (const ac::architecture_row& arch : ac::architecture_table) {
      if (arch.tegra && version < ac::toolkit{11, 3}) continue;  // NVRTC left them out
      for (const ac::suffix suffix : {ac::suffix::none, ac::suffix::a, ac::suffix::f}) {
        if (ac::supports(version, ac::target{arch.cc, suffix})) ours.insert(text(ac::target{arch.cc, suffix}));
      }
    }
    const test::words theirs = test::split(row.at("targets"));
    CHECK(ours == std::set<std::string>(theirs.begin(), theirs.end()));
    CHECK(text(ac::isa_of(version)) == row.at("ptx_isa"));
    CHECK(text(ac::target{ac::detail::toolkit_at(version).default_arch}) == row.at("default_arch"));
    CHECK(ac::detail::toolkit_at(version).known_by == ac::evidence::measured);
  }
}

TEST_CASE("Each toolkit has a driver branch with its PTX ISA") {
  ac::toolkit before;
  for (const ac::toolkit_row& row : ac::toolkit_table) {
    CAPTURE(text(row.version));
    CHECK(before < row.version);
    CHECK(ac::isa_of(row.version) == row.isa);
    const ac::driver first = ac::first_driver_with(row.version);
    CHECK(ac::cuda_version(ac::driver{{}, first.number()}) == row.version);
    before = row.version;
  }
}

TEST_CASE("Cubins fit the GPUs that nvlink links them for") {
  for (const auto& row : test::table("cubin-links.tsv")) {
    const ac::toolkit version = toolkit(row.at("nvlink"));
    const ac::image cubin = ac::detail::read_image_name(row.at("cubin"));
    const test::words linked = test::split(row.at("links_for"));
    for (const ac::architecture_row& arch : ac::architecture_table) {
      if (!ac::supports(version, arch.cc)) continue;
      CAPTURE(row.at("nvlink"), row.at("cubin"), text(arch.cc));
      const bool links = std::set<std::string>(linked.begin(), linked.end()).count(text(arch.cc)) != 0;
      CHECK((ac::fits(cubin, arch.cc, {version, {}}) != ac::answer::no) == links);
    }
  }
}

TEST_CASE("sm_120a on a GB10 is in doubt under CUDA 12.9 alone, whose linker takes it") {
  const ac::image cubin = ac::detail::read_image_name("sm_120a");
  CHECK(ac::fits(cubin, {12, 1}, ac::driver::cuda(12, 9)) == ac::answer::in_doubt);
  CHECK(ac::fits(cubin, {12, 1}, ac::driver::cuda(13, 0)) == ac::answer::no);
  CHECK(ac::fits(cubin, {12, 1}) == ac::answer::no);
}

TEST_CASE("Every product name finds its own row") {
  std::string before;
  for (const ac::gpu_row& row : ac::gpu_table) {
    CAPTURE(row.name);
    const std::string key = ac::detail::gpu_name_key(row.name).c_str();
    CHECK(before <= key);
    before = key;
    const ac::gpu_id found = ac::gpu(std::string("NVIDIA ") + row.name);
    bool listed = false;
    for (const ac::gpu_row& product : found.products()) listed = listed || product.arch == row.arch;
    CHECK(listed);
    CHECK(ac::in_tables(ac::detail::from_arch_number(row.arch)));
  }
}

TEST_CASE("GPUs are read in every spelling") {
  for (const char* name : {"8.6", "86", "sm_86", "SM_86", " 8.6\r\n", "\"8.6\"", "RTX A6000", "nvidia rtx a6000",
                           "NVIDIA-GeForce-RTX-3090", "rtx3090", "3090", "A10G"}) {
    CAPTURE(name);
    CHECK(ac::gpu(name) == ac::cc{8, 6});
  }
  CHECK(ac::gpu("120") == ac::cc{12, 0});
  CHECK(ac::gpu("TITAN X") == ac::cc{6, 1});
  CHECK(ac::gpu("GTX TITAN X") == ac::cc{5, 2});
  CHECK(ac::gpu("660") == ac::cc{3, 0});
  CHECK(ac::gpu("Orin Nano") == ac::cc{8, 7});
  CHECK(ac::gpu("GT 730").products().size() == 3);
  for (const char* name : {"GT 730", "", "NVIDIA", "8", "8.", "8.66", "0.0", "-86", "RTX 9999", "99999999999"}) {
    CAPTURE(name);
    CHECK(!ac::gpu(name).ok());
    CHECK(ac::judge(ac::from_list("compute_50"), ac::gpu(name)).status() == ac::status::unknown);
  }
}

TEST_CASE("Drivers and toolkits are read in every spelling") {
  for (const char* name : {"535.104.05", "535", "R535", "r535", "12.2", "12020", "537.13", "CUDA 12.2"}) {
    CAPTURE(name);
    CHECK(ac::cuda_version(ac::read_driver(name).value) == ac::toolkit{12, 2});
  }
  CHECK(text(ac::read_driver("535.104.05").value.number()) == "535.104.05");
  CHECK(text(ac::read_driver("540.4.0").value.number()) == "540.4.0");
  CHECK(ac::cuda_version(ac::read_driver("540.4.0").value) == ac::toolkit{12, 6});
  for (const char* name : {"", "R", "12", "540", "535.x", "535.1.2.3", "12345", "-535", "5.0", "100"}) {
    CAPTURE(name);
    CHECK(ac::read_driver(name).error != nullptr);
  }
  CHECK(toolkit("12.4.131") == ac::toolkit{12, 4});
  CHECK(toolkit("14.0") == ac::toolkit{14, 0});
  for (const char* name : {"", "12", "12.7", "6.5", "11.9", "twelve"}) {
    CAPTURE(name);
    CHECK(ac::read_toolkit(name).error != nullptr);
  }
}
