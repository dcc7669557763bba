// What must not compile, and what the first error then says. The lines before each fault must compile.

#include "support/support.hpp"

namespace {

const char* const sound_part = R"(
#include <archcompat/compile_time.hpp>
namespace ac = archcompat;
static_assert(ac::supports(ac::toolkit{11, 1}, ac::cc{8, 6}));
static_assert(ac::gpu("NVIDIA RTX A6000") == ac::cc{8, 6});
static_assert(!ac::gpu("GT 730").ok());
constexpr auto build = ac::from_nvcc("-gencode arch=compute_80,code=sm_80 -arch=sm_90", ac::toolkit{12, 4});
constexpr auto kepler = ac::from_cmake("37-virtual", ac::toolkit{11, 8});
constexpr auto refused = ac::from_torch("3.5 8.0+PTX", ac::toolkit{12, 4});
constexpr ac::cc future{17, 0};
static_assert(build.accepted() && !refused.accepted() && !ac::covers(refused, ac::cc{8, 0}));
static_assert(ac::covers_natively(build, ac::cc{8, 6}) && ac::covers(build, ac::cc{12, 0}));
static_assert(ac::judge(build, ac::cc{12, 0}, ac::driver::cuda(12, 8)).status() == ac::status::jit);
ARCHCOMPAT_ASSERT_COVERS(build, "8.6", "H100", future);
struct holder { ARCHCOMPAT_ASSERT_COVERS(kepler, "V100"); ac::verdict member; };
void function() { ARCHCOMPAT_ASSERT_COVERS(ac::from_list("sm_80 compute_90"), "A100", "B200"); }
)";

void check_compiler(test::words command, const char* file) {
  const test::scratch folder;
  command.insert(command.end(),
                 {"-std=c++17", "-I" + test::source("include"), "-c", folder / file, "-o", folder / "out.o"});
  const auto errors = [&](const char* fault) {
    folder.write(file, std::string(sound_part) + fault + "\n");
    const test::outcome result = test::run(command);
    CHECK((result.code == 0) == (*fault == '\0'));
    return result.err;
  };
  const auto first_error = [&](const char* fault) {
    for (const std::string& line : test::split(errors(fault), '\n')) {
      if (test::contains(line, "error:")) return line;
    }
    return std::string();
  };

  CHECK(errors("") == "");  // NOLINT(readability-container-size-empty): shows them
  const std::string missing = first_error(R"(ARCHCOMPAT_ASSERT_COVERS(build, "8.6", "T4", "V100");)");
  CHECK_CONTAINS(missing, "T4");
  CHECK_CONTAINS(missing, "is not covered (no_image)");
  CHECK_CONTAINS(first_error(R"(ARCHCOMPAT_ASSERT_COVERS(kepler, "K80");)"), "is not covered (ptx_too_new)");
  CHECK_CONTAINS(first_error(R"(ARCHCOMPAT_ASSERT_COVERS(ac::from_list("sm_80"), "8.7");)"), "(unsettled)");
  CHECK_CONTAINS(first_error(R"(ARCHCOMPAT_ASSERT_COVERS(build, "H1000");)"), "nor the name of one known GPU");
  CHECK_CONTAINS(first_error(R"(ARCHCOMPAT_ASSERT_COVERS(refused, "A100");)"), "the toolkit refuses");
  CHECK_CONTAINS(errors(R"(constexpr auto typo = ac::from_cmake("80-rael");)"), "malformed");
}

}  // namespace

TEST_CASE("A failed assertion names the GPU and the reason under the project's compiler") {
  check_compiler({test::cxx(), "-Wall", "-Wextra", "-Wpedantic"}, "test.cpp");
}

TEST_CASE("A failed assertion names the GPU and the reason under clang") {
  SKIP_IF(test::clang().empty(), "there is no clang");
  check_compiler({test::clang(), "-Wall", "-Wextra", "-Wpedantic"}, "test.cpp");
}

TEST_CASE("A failed assertion names the GPU and the reason under nvcc") {
  SKIP_IF(test::nvcc().empty(), "there is no nvcc");
  check_compiler({test::nvcc(), "-Wno-deprecated-gpu-targets"}, "test.cu");
}
