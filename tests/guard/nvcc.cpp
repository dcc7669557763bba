// Programs that the installed nvcc compiles and links. The guard and the command must agree on each.

#include <filesystem>

#include "support/json.hpp"

using test::words;

namespace {

class program {
 public:
  program& compile(const std::string& source, words flags) {
    objects_.push_back(folder_ / (std::to_string(objects_.size()) + ".o"));
    flags.insert(flags.begin(), {test::nvcc(), "-c", test::fixture(source), "-o", objects_.back()});
    test::succeed(flags);
    return *this;
  }

  program& link(words flags = {}) {
    flags.insert(flags.begin(), objects_.begin(), objects_.end());
    flags.insert(flags.begin(),
                 {test::nvcc(), MAIN_OBJECT, CALLS_OBJECT, "-o", folder_ / "program", "-ldl", "-lpthread"});
    test::succeed(flags);
    return *this;
  }

  /// By the command; by the guard, early and late; and by the guard once the file is gone.
  [[nodiscard]] std::string status_on(const std::string& capability, int cuda = 19000) const {
    const words machine = test::machine("GPU:" + capability, cuda, {"EARLY=json"});
    std::string status = test::json::parse(test::cli({"check", folder_ / "program", "--json"}, machine).out)["status"];
    std::filesystem::copy(folder_ / "program", folder_ / "copy");
    const words reports =
        test::split(test::succeed({folder_ / "copy", "json", "remove", folder_ / "copy", "json"}, machine).out, '\n');
    CHECK(reports.size() == 3);
    for (const std::string& report : reports) CHECK(test::json::parse(report)["status"] == status);
    return status;
  }

 private:
  test::scratch folder_;
  words objects_;
};

std::string only(const std::string& arch) { return "-gencode=arch=compute_" + arch + ",code=sm_" + arch; }

}  // namespace

TEST_CASE("One source file with the wrong arch makes a program partial") {
  SKIP_IF(test::nvcc().empty(), "there is no nvcc");
  program app;
  app.compile("scale.cu", {only("80"), only("90")}).compile("shift.cu", {only("80")}).link();
  CHECK(app.status_on("8.0") == "native");
  CHECK(app.status_on("9.0") == "partial");
}

TEST_CASE("The module that the link step adds changes no verdict") {
  SKIP_IF(test::nvcc().empty(), "there is no nvcc");
  program app;
  app.compile("scale.cu", {only("90")}).compile("empty.cu", {only("80")});
  for (const words& flags :
       {words{"-arch=sm_75"}, words{"-arch=sm_75", "-Xfatbin=-compress-all"}, words{"-Xlinker=--gc-sections"}}) {
    CAPTURE(flags);
    app.link(flags);
    CHECK(app.status_on("9.0") == "native");
    CHECK(app.status_on("7.5") == "unsupported");
    CHECK(app.status_on("8.0") == "unsupported");
  }
}

TEST_CASE("Relocatable code is linked again from its parts") {
  SKIP_IF(test::nvcc().empty(), "there is no nvcc");
  program both;
  both.compile("scale.cu", {"-rdc=true", "-arch=sm_80"})
      .compile("shift.cu", {"-rdc=true", "-arch=sm_80"})
      .link({"-arch=sm_80"});
  CHECK(both.status_on("8.6") == "native");
  CHECK(both.status_on("9.0") == "jit");
  CHECK(both.status_on("7.5") == "unsupported");

  program one_without_ptx;
  one_without_ptx.compile("scale.cu", {"-rdc=true", "-arch=sm_80"})
      .compile("shift.cu", {"-rdc=true", only("80")})
      .link({"-arch=sm_80"});
  CHECK(one_without_ptx.status_on("9.0") == "unsupported");

  // This one also holds NVIDIA's device runtime, which is built for every arch.
  program ptx;
  ptx.compile("scale.cu", {"-rdc=true", "-arch=compute_80"}).link({"-arch=compute_80"});
  CHECK(ptx.status_on("8.0") == "jit");
  CHECK(ptx.status_on("7.5") == "unsupported");
}

TEST_CASE("A wrong-arch program stops though the cuBLAS that it is linked to works") {
  const auto folder =
      test::nvcc().empty() ? "" : (std::filesystem::canonical(test::nvcc()).parent_path() / "../lib64").string();
  SKIP_IF(!std::filesystem::exists(folder + "/libcublas.so"), "there is no cuBLAS");
  program app;
  app.compile("scale.cu", {only("90")}).link({"-Xlinker=--no-as-needed,-rpath=" + folder, "-lcublas"});
  CHECK(app.status_on("8.0") == "unsupported");
  CHECK(app.status_on("9.0") == "native");
}
