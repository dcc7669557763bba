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
        "     (nvcc: -gencode arch=compute_80,code=sm_80   CMake: 80   PyTorch: 8.0).\n");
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

TEST_CASE("sm_80 is native on an RTX A6000") {
  const test::words call{"check", "--archs", "sm_80", "--gpu", "NVIDIA RTX A6000"};
  CHECK(cli_json(call, 0)["status"] == "native");
  CHECK_CONTAINS(cli(call).out, "RTX A6000 (compute capability 8.6) can run this build.\n");
}
