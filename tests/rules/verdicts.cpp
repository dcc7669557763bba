#include <archcompat/compile_time.hpp>
#include <archcompat/rules/summary.hpp>

#include "support/support.hpp"

namespace {

/// The status, then the reason or the picked image.
std::string brief(const ac::verdict& v) {
  return std::string(to_text(v.status())) + " " + (v.loads() ? to_text(v.picked()).c_str() : to_text(v.reason()));
}

ac::verdict verdict_on(const char* archs, ac::toolkit version, const char* gpu, const char* driver = "",
                       ac::jit_settings jit = {}) {
  const ac::build b = *archs == '-' ? ac::from_nvcc(archs, version) : ac::from_list(archs, version);
  REQUIRE(b.accepted());
  return ac::judge(b, ac::conditions{ac::gpu(gpu), ac::read_driver(driver).value, jit});
}

template <class... Arguments>
std::string on(const char* archs, ac::toolkit version, Arguments... arguments) {
  return brief(verdict_on(archs, version, arguments...));
}

std::string oldest(const char* archs, ac::toolkit version, const char* gpu) {
  const ac::driver_version number = verdict_on(archs, version, gpu).min_driver().number();
  return number.known() ? to_text(number).c_str() : "none";
}

constexpr ac::jit_settings forced{true, false};
constexpr ac::jit_settings disabled{false, true};

}  // namespace

TEST_CASE("Cubins run on later minors, and PTX on anything later") {
  CHECK(on("sm_80", {}, "8.9") == "native sm_80");
  CHECK(on("sm_86", {}, "8.0") == "unsupported no_image");
  CHECK(on("sm_80", {}, "9.0") == "unsupported no_image");
  CHECK(on("compute_80", {}, "12.0") == "jit compute_80");
  CHECK(on("compute_80", {}, "8.7") == "jit compute_80");
  CHECK(on("compute_80", {}, "7.5") == "unsupported no_image");
  CHECK(on("sm_120", {}, "12.1") == "native sm_120");
}

TEST_CASE("Suffix a is one capability, and f one family") {
  CHECK(on("sm_90a compute_90a", {}, "9.0") == "native sm_90a");
  CHECK(on("sm_90a compute_90a", {}, "10.0") == "unsupported no_image");
  CHECK(on("sm_100a", {}, "10.3") == "unsupported no_image");
  CHECK(on("sm_100f", {}, "10.7") == "native sm_100f");
  CHECK(on("sm_103f", {}, "10.0") == "unsupported no_image");
  CHECK(on("sm_100f compute_100f", {}, "10.1") == "unsupported no_image");
  CHECK(on("compute_100f", {}, "12.0") == "unsupported no_image");
  CHECK(on("compute_101f", {}, "11.0") == "jit compute_101f");
}

TEST_CASE("Tegra takes its own cubins until driver 13.2") {
  CHECK(on("sm_70", {}, "7.2") == "unsupported no_image");
  CHECK(on("sm_72", {}, "7.5") == "unsupported no_image");
  CHECK(on("sm_86", {}, "8.7", "13.1") == "unsupported no_image");
  CHECK(on("sm_86", {}, "8.7", "13.2") == "native sm_86");
  CHECK(on("sm_86", {}, "8.7") == "unknown unsettled");
  CHECK(on("sm_86 compute_86", {}, "8.7") == "jit compute_86");
  CHECK(on("sm_86 sm_87", {}, "8.7") == "native sm_87");
  CHECK(on("sm_87", {}, "8.9", "13.1") == "unsupported no_image");
  CHECK(on("sm_87", {}, "8.9", "13.2") == "unknown unsettled");
  CHECK(on("sm_80 sm_87", {}, "8.9", "13.2") == "native sm_80");
}

TEST_CASE("Thor changes its number with the driver") {
  CHECK(on("sm_101", {12, 9}, "10.1", "12.9") == "native sm_101");
  CHECK(on("sm_101", {12, 9}, "11.0", "13.0") == "unknown unsettled");
  CHECK(on("sm_101", {12, 9}, "11.0", "13.2") == "native sm_101");
  CHECK(on("sm_110", {13, 0}, "10.1", "13.0") == "native sm_110");
}

TEST_CASE("The driver picks a cubin, then the highest arch, then a, f, plain") {
  CHECK(on("sm_80 compute_86", {}, "8.6") == "native sm_80");
  CHECK(on("sm_80 sm_86 sm_89", {}, "8.6") == "native sm_86");
  CHECK(on("sm_100 sm_100f sm_100a", {}, "10.0") == "native sm_100a");
  CHECK(on("sm_100 sm_100f sm_100a", {}, "10.3") == "native sm_100f");
}

TEST_CASE("A picked image that fails gets no fallback") {
  const ac::image images[] = {{ac::image_kind::ptx, {{7, 0}}, {7, 0}}, {ac::image_kind::ptx, {{8, 0}}, {8, 4}}};
  CHECK(brief(ac::judge_module({images, 2}, {12, 4}, {{8, 6}, ac::driver::cuda(12, 0)})) == "unsupported ptx_too_new");
}

TEST_CASE("The JIT variables drop cubins or PTX") {
  CHECK(on("sm_80 compute_80", {}, "8.0", "", forced) == "jit compute_80");
  CHECK(on("sm_80", {}, "8.0", "", forced) == "unsupported no_image");
  CHECK(on("sm_80 compute_80", {}, "8.0", "", disabled) == "native sm_80");
  CHECK(on("sm_80 compute_80", {}, "9.0", "", disabled) == "unsupported jit_disabled");
  CHECK(on("sm_80", {}, "9.0", "", disabled) == "unsupported no_image");
}

TEST_CASE("From 11.0 a driver of the same major is enough") {
  CHECK(on("sm_70", {10, 2}, "7.0", "418.39") == "unsupported driver_too_old");
  CHECK(on("sm_70", {10, 2}, "7.0", "440") == "native sm_70");
  CHECK(on("sm_70", {11, 0}, "7.0", "450.36.06") == "native sm_70");
  CHECK(on("sm_70", {11, 8}, "7.0", "450.51.06") == "unsupported driver_too_old");
  for (const char* driver : {"450.80.02", "450", "11.0", "580"})
    CHECK(on("sm_70", {11, 8}, "7.0", driver) == "native sm_70");
  CHECK(on("sm_70", {11, 8}, "7.0", "445") == "unsupported driver_too_old");
  CHECK(on("sm_80", {12, 9}, "8.0", "525.60.13") == "native sm_80");
  CHECK(on("sm_80", {12, 9}, "8.0", "525.60.11") == "unsupported driver_too_old");
  CHECK(on("sm_80", {13, 0}, "8.0", "575.57.08") == "unsupported driver_too_old");
  // cuda-compat: the library is for 12.0, whatever the kernel driver's number.
  CHECK(ac::covers(ac::from_list("sm_80", {12, 4}), {8, 0}, {{12, 0}, {470, 82}}));
}

TEST_CASE("PTX is judged by its ISA, and not by its toolkit") {
  CHECK(on("compute_80", {12, 6}, "8.0", "12.5") == "jit compute_80");
  CHECK(on("compute_80", {12, 6}, "8.0", "12.4") == "unsupported ptx_too_new");
  CHECK(on("compute_80", {12, 6}, "8.7", "540.4.0") == "jit compute_80");
  CHECK(on("sm_80 compute_80", {12, 6}, "8.0", "12.0") == "native sm_80");
}

TEST_CASE("zstd needs driver 550") {
  CHECK(on("-arch=sm_80 --compress-mode=size", {12, 9}, "8.0", "535") == "unsupported compression_too_new");
  CHECK(on("-arch=sm_80 --compress-mode=size", {12, 9}, "8.0", "550") == "native sm_80");
  CHECK(on("-arch=sm_80 --compress-mode=balance", {12, 9}, "8.0", "535") == "unknown unsettled");
  CHECK(on("-arch=sm_80", {12, 9}, "8.0", "535") == "native sm_80");
}

TEST_CASE("A driver supports a range of GPUs") {
  CHECK(on("sm_61", {12, 9}, "6.1", "580") == "native sm_61");
  CHECK(on("sm_61", {12, 9}, "6.1", "590") == "unsupported gpu_dropped_by_driver");
  CHECK(on("sm_80", {11, 0}, "8.9", "470") == "unsupported gpu_needs_newer_driver");
  CHECK(on("compute_37", {11, 8}, "3.7") == "unsupported ptx_too_new");
  const ac::verdict all_wrong = verdict_on("sm_80", {13, 0}, "3.7", "535");
  CHECK(all_wrong.reason() == ac::reason::gpu_dropped_by_driver);
  CHECK(all_wrong.problems().has(ac::reason::driver_too_old));
  CHECK(all_wrong.problems().has(ac::reason::no_image));
  CHECK(ac::judge(ac::from_list("sm_61"), ac::conditions{{6, 1}, ac::driver::version(590), {}, true}).loads());
}

TEST_CASE("Relocatable code is linked again by a driver as new as the toolkit") {
  CHECK(on("-rdc=true -arch=sm_80", {12, 6}, "8.6", "12.0") == "native sm_80");
  CHECK(on("-rdc=true -arch=sm_80", {12, 6}, "9.0", "12.6") == "jit compute_80");
  CHECK(on("-rdc=true -arch=sm_80", {12, 6}, "9.0", "12.5") == "unsupported driver_too_old");
  CHECK(on("-rdc=true -arch=sm_80", {12, 6}, "7.5") == "unsupported no_image");
}

TEST_CASE("LTO code and -arch=native settle nothing") {
  CHECK(on("lto_80", {}, "8.0") == "unknown unsettled");
  CHECK(on("lto_80 sm_70", {}, "8.0") == "unsupported no_image");
  CHECK(on("-arch=native", {13, 0}, "8.0") == "unknown unsettled");
  CHECK(!ac::covers(ac::from_list("sm_80 sm_35", {12, 0}), {8, 0}));
  CHECK(!ac::covers(ac::from_list("sm_80 smm_90"), {8, 0}));
}

TEST_CASE("The oldest driver is the newest that anything asks for") {
  CHECK(oldest("sm_70", {10, 2}, "7.0") == "440.33");
  CHECK(oldest("sm_80", {11, 8}, "8.0") == "450.80.02");
  CHECK(oldest("sm_80", {11, 8}, "8.9") == "520.61.05");
  CHECK(oldest("sm_80 compute_80", {12, 4}, "8.0") == "525.60.13");
  CHECK(oldest("sm_80 compute_80", {12, 4}, "9.0") == "550.54.14");
  CHECK(oldest("sm_80", {13, 2}, "8.0") == "580.65.06");
  CHECK(oldest("sm_80", {12, 4}, "9.0") == "none");
  CHECK(oldest("compute_37", {11, 8}, "3.7") == "none");
}

TEST_CASE("The oldest driver loads the code, and no older branch does") {
  for (const ac::toolkit_row& toolkit : ac::toolkit_table) {
    for (const ac::architecture_row& arch : ac::architecture_table) {
      for (const ac::image_kind kind : {ac::image_kind::cubin, ac::image_kind::ptx}) {
        const ac::image only{kind, {toolkit.default_arch}, kind == ac::image_kind::ptx ? toolkit.isa : ac::ptx_isa{}};
        const ac::verdict open = ac::judge_module({&only, 1}, toolkit.version, {arch.cc});
        if (!open.loads()) continue;
        CAPTURE(to_text(toolkit.version).c_str(), to_text(arch.cc).c_str(), to_text(only).c_str());
        CHECK(ac::judge_module({&only, 1}, toolkit.version, {arch.cc, {{}, open.min_driver().number()}}).loads());
        bool older_loads = false;
        for (const ac::branch_row& branch : ac::branch_table) {
          older_loads =
              older_loads || (branch.cuda < open.min_driver().stated_cuda() &&
                              ac::judge_module({&only, 1}, toolkit.version, {arch.cc, {branch.cuda, {}}}).loads());
        }
        CHECK(!older_loads);
      }
    }
  }
}

TEST_CASE("What is newer than the tables is judged by the general rules") {
  CHECK(on("sm_120 compute_120", {13, 0}, "17.0") == "jit compute_120");
  CHECK(on("sm_120", {13, 0}, "12.5") == "native sm_120");
  CHECK(on("sm_170", {19, 0}, "17.2", "19.0") == "native sm_170");
  CHECK(on("compute_120", {19, 1}, "12.0", "19.0") == "unsupported ptx_too_new");
  CHECK(on("sm_120", {13, 0}, "12.0", "999") == "native sm_120");
  CHECK(on("sm_120", {19, 0}, "12.0", "999") == "unknown unsettled");
  CHECK(!ac::from_list("sm_170", {13, 0}).accepted());
  CHECK(!ac::from_list("sm_50", {19, 0}).accepted());
}

TEST_CASE("A dependency never improves a verdict") {
  const ac::verdict native = verdict_on("sm_80", {}, "8.0");
  const ac::verdict jit = verdict_on("compute_80", {}, "8.0");
  const ac::verdict fails = verdict_on("sm_70", {}, "8.0");
  const ac::verdict unknown = verdict_on("lto_80", {}, "8.0");
  using ac::detail::with_dependency;
  CHECK(with_dependency(fails, native).status() == ac::status::unsupported);
  CHECK(with_dependency(unknown, native).status() == ac::status::unknown);
  CHECK(with_dependency(native, jit).status() == ac::status::jit);
  CHECK(with_dependency(jit, native).status() == ac::status::jit);
  CHECK(with_dependency(native, fails).status() == ac::status::partial);
  CHECK(with_dependency(native, unknown).status() == ac::status::native);
}
