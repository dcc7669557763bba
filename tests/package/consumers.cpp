// The package as its users take it: installed, or as a subproject. The examples are the consumers.

#include <filesystem>

#include "support/support.hpp"

namespace {

class workshop {
 public:
  /// Builds an example against an installed copy, and gives the program's path.
  std::string build_example(const std::string& name) const {
    test::succeed({test::cmake(), "--install", test::built(""), "--prefix", folder / "prefix"});
    build(test::source("examples/" + name));
    return folder / ("build/" + name + "_example");
  }

  void build(const std::string& project) const {
    test::succeed({test::cmake(), "-S", project, "-B", folder / "build", "-DCMAKE_PREFIX_PATH=" + folder / "prefix",
                   "-DCMAKE_CXX_COMPILER=" + test::cxx(), "-DCMAKE_CUDA_COMPILER=" + test::nvcc()});
    const test::outcome built = test::succeed({test::cmake(), "--build", folder / "build"});
    INFO(built.err);
    CHECK(!test::contains(built.err, "warning"));
  }

  test::scratch folder;
};

}  // namespace

TEST_CASE("The static_assert example builds against the installed package") {
  const workshop shop;
  CHECK(test::succeed({shop.build_example("static_assert")}).out == "T4: unsupported\nA100: native\nRTX 5090: jit\n");
  CHECK(test::succeed({shop.folder / "prefix/bin/archcompat", "--version"}).out == test::cli({"--version"}).out);
}

TEST_CASE("The guard example stops on a T4, and goes on on an A100") {
  SKIP_IF(test::nvcc().empty(), "there is no nvcc");
  const workshop shop;
  const std::string program = shop.build_example("guard");
  const test::outcome stopped = test::run({program}, test::machine("Tesla T4:7.5", 19000));
  CHECK(stopped.code == 1);
  CHECK_CONTAINS(stopped.err, "GPU 0: Tesla T4 (compute capability 7.5) cannot run this program.");
  CHECK_CONTAINS(test::run({program}, test::machine("A100:8.0", 19000)).out, "This GPU is covered.");
}

TEST_CASE("The fallback example uses the CPU on a T4") {
  SKIP_IF(test::nvcc().empty(), "there is no nvcc");
  const workshop shop;
  CHECK_CONTAINS(test::succeed({shop.build_example("cpu_fallback")}, test::machine("Tesla T4:7.5", 19000)).out,
                 "Using the CPU.\n2 4 6\n");
}

TEST_CASE("As a subproject it builds nothing of its own") {
  const workshop shop;
  shop.folder.write("user/CMakeLists.txt",
                    "cmake_minimum_required(VERSION 3.19)\nproject(user LANGUAGES CXX)\n"
                    "add_subdirectory(\"" +
                        test::source("") +
                        "\" archcompat)\n"
                        "add_executable(user \"" +
                        test::source("examples/static_assert/main.cpp") +
                        "\")\n"
                        "target_link_libraries(user PRIVATE archcompat::archcompat)\n");
  shop.build(shop.folder / "user");
  CHECK_CONTAINS(test::succeed({shop.folder / "build/user"}).out, "A100: native");
  CHECK(!std::filesystem::exists(shop.folder / "build/archcompat/tools"));
  CHECK(!std::filesystem::exists(shop.folder / "build/archcompat/tests"));
}
