// The situations that the project exists for, as a user reads them. The CPU fallback is in guard/.

#include "support/json.hpp"

using test::cli;
using test::cli_json;

TEST_CASE("A CUDA 10.2 build on an A100 needs toolkit 11.0") {
  const test::words call{"check", "--archs", "sm_37 sm_50 sm_60 sm_70", "--toolkit", "10.2", "--gpu", "A100"};
  CHECK(cli(call).out ==
        "A100 (compute capability 8.0) cannot run this build.\n"
        "  The build is made with CUDA 10.2 for sm_37 sm_50 sm_60 sm_70, with no PTX to fall back on.\n"
        "Fix: use a build made with CUDA 11.0 or later that includes sm_80\n"
        "     (nvcc: -gencode arch=compute_80,code=sm_80   CMake: 80   PyTorch: 8.0).\n"
        "Note: With that fix, the list for CUDA 11.0 is: sm_37 sm_50 sm_60 sm_70 sm_80\n");
  const auto report = cli_json(call, 1);
  CHECK(report["status"] == "unsupported");
  CHECK(report["reason"] == "no_image");
  CHECK(report["min_driver"].is_null());
  CHECK(report["devices"][0]["advice"][0]["action"] == "add_target");
  CHECK(report["devices"][0]["advice"][0]["oldest_toolkit"] == "11.0");
}

TEST_CASE("An 11.3 build runs on driver 535") {
  const auto result =
      cli({"check", "--archs", "7.0 8.0 8.6", "--toolkit", "11.3", "--gpu", "RTX 3090", "--driver", "535"});
  CHECK(result.code == 0);
  CHECK_CONTAINS(result.out, "GeForce RTX 3090 (compute capability 8.6) can run this build.\n");
  CHECK_CONTAINS(result.out, "The driver (535, CUDA 12.2) is fine");
}

TEST_CASE("On driver 450 an 11.1 cubin loads and its PTX does not") {
  const auto eight = test::machine("A100-SXM4-40GB:8.0*8", 11000, {"DOUBLE_DRIVER=450.142.00"});
  CHECK(cli_json({"check", "--archs", "sm_80", "--toolkit", "11.1"}, 0, eight)["status"] == "native");

  const test::words ptx_only{"check", "--archs", "compute_80", "--toolkit", "11.1"};
  const auto report = cli_json(ptx_only, 1, eight);
  CHECK(report["reason"] == "ptx_too_new");
  CHECK(report["min_driver"] == "455.23");
  CHECK(report["devices"].size() == 8);

  const std::string text = cli(ptx_only, eight).out;
  CHECK(text.find("GPU 0-7: A100-SXM4-40GB (compute capability 8.0) cannot run this build.\n") == 0);
  CHECK(text.find("A100") == text.rfind("A100"));
  CHECK_CONTAINS(text, "The driver (450.142.00, CUDA 11.0) is too old for that.");
  CHECK_CONTAINS(text, "Fix: rebuild with sm_80");
  CHECK_CONTAINS(text, "Or:  update to driver 455.23 (CUDA 11.1) or later.");
}

TEST_CASE("With no driver given, a missing image is the reason") {
  CHECK(cli_json({"check", "--archs", "sm_80", "--toolkit", "12.0", "--gpu", "K80"}, 1)["problems"] ==
        test::json{"no_image"});
}

TEST_CASE("The fix is given as the user's own list") {
  const auto fixed = [](const char* list, const char* toolkit, const test::words& gpus) {
    test::words call{"check", "--archs", list, "--toolkit", toolkit};
    for (const std::string& gpu : gpus) call.insert(call.end(), {"--gpu", gpu});
    return cli(call).out;
  };
  CHECK_CONTAINS(fixed("70-real;80-real", "12.4", {"H100"}), "the list for CUDA 12.4 is: 70-real;80-real;90-real\n");
  CHECK_CONTAINS(fixed("3.7 8.0", "11.8", {"H100", "RTX 5090"}),
                 "the list for CUDA 12.8, which lacks sm_37, is: 8.0 9.0 12.0\n");
  CHECK_CONTAINS(fixed("86;120", "12.8", {"K80", "RTX 5090"}), "CUDA 11.8 can't build for GeForce RTX 5090");
  CHECK_FALSE(test::contains(fixed("8.0", "11.8", {"K80", "RTX 5090"}), "the list for"));
}

TEST_CASE("JIT comes with its cost and its cache") {
  const std::string text = cli({"check", "--archs", "compute_70", "--gpu", "A100"}).out;
  CHECK_CONTAINS(text, "minutes");
  CHECK_CONTAINS(text, "CUDA_CACHE_MAXSIZE");
}

TEST_CASE("Colour is for terminals, unless NO_COLOR is set") {
  const std::string call = test::built("bin/archcompat") + " check --archs sm_70 --gpu A100";
  const test::words on_terminal{"python3", "-c", "import pty, sys; pty.spawn(['sh', '-c', sys.argv[1]])", call};
  CHECK_CONTAINS(test::run(on_terminal, {"TERM=xterm", "NO_COLOR="}).out, "\x1B[1;31mA100");
  CHECK(test::run(on_terminal, {"TERM=xterm", "NO_COLOR=1"}).out.find("A100") == 0);
  CHECK(test::run({"sh", "-c", call}, {"TERM=xterm", "NO_COLOR="}).out.find("A100") == 0);
}

TEST_CASE("sm_80 is native on an RTX A6000") {
  const test::words call{"check", "--archs", "sm_80", "--gpu", "NVIDIA RTX A6000"};
  CHECK(cli_json(call, 0)["status"] == "native");
  CHECK_CONTAINS(cli(call).out, "RTX A6000 (compute capability 8.6) can run this build.\n");
}
