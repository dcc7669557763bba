// The flags and plan commands, as a user reads them.

#include "flags/lists.hpp"
#include "support/json.hpp"

using test::cli;
using test::cli_json;
using test::json;

TEST_CASE("flags validates and translates") {
  const test::words call{"flags", "--archs", "8.0 9.0+PTX", "--toolkit", "12.4", "--to", "cmake"};
  CHECK(cli(call).out == "80-real;90\n");
  const json found = cli_json(call, 0);
  CHECK(found["accepted"] == true);
  CHECK(found["images"] == json{"sm_80", "sm_90", "compute_90"});
  CHECK(found["text"] == "80-real;90");
  CHECK(found["exact"] == true);
  CHECK(cli({"flags", "--archs", "-arch=sm_86", "--toolkit", "12.4"}).out ==
        "CUDA 12.4 takes this list, read as nvcc.\nIt builds sm_86 compute_86.\n");
}

TEST_CASE("A refused list gets the toolkits that would take it, and a corrected list") {
  const test::words call{"flags", "--archs", "52;70-real;86", "--toolkit", "13.0"};
  CHECK(cli(call).out ==
        "CUDA 13.0 refuses this arch list: \"52\" at character 1: the toolkit has no such target.\n"
        "CUDA 11.1 to 12.9 would take it.\n"
        "Corrected, without sm_52 sm_70 compute_52:\n"
        "    86\n");
  const json found = cli_json(call, 1);
  CHECK(found["accepted"] == false);
  CHECK(found["corrected"] == "86");
  CHECK(found["toolkits"].front() == "11.1");
  CHECK(found["toolkits"].back() == "12.9");
  CHECK_CONTAINS(cli({"flags", "--archs", "35;120", "--toolkit", "12.8"}).out, "No known toolkit takes it.");
}

TEST_CASE("A target that is a typo gets its meaning, and no corrected list that leaves the meant GPU out") {
  for (const char* archs : {"-arch=sm_860", "75;68", "90;860"}) {
    const test::words call{"flags", "--archs", archs, "--toolkit", "12.4"};
    const std::string said = cli(call).out;
    CHECK_CONTAINS(said, "86?");
    CHECK_FALSE(test::contains(said, "Corrected"));
    CHECK(cli_json(call, 1)["corrected"].is_null());
  }
}

TEST_CASE("flags says what a translation loses, and which GPUs notice") {
  const test::words call{"flags", "--archs", "10.0+PTX", "--toolkit", "12.9", "--to", "opencv"};
  const auto result = cli(call);
  CHECK(result.out == "10.0\n");
  CHECK_CONTAINS(result.err, "loses compute_100.");
  CHECK_CONTAINS(result.err, "no longer covers 10.1 11.0 12.0 12.1.");
  CHECK_CONTAINS(result.err, "CUDA_ARCH_PTX=\"10.0\"");
  CHECK(cli_json(call, 0)["lost"] == json{"compute_100"});
}

TEST_CASE("flags reads a spelling that its tool refuses, and says so") {
  test::words call{"flags", "--archs", "TORCH_CUDA_ARCH_LIST=8.0,9.0", "--toolkit", "12.4"};
  CHECK_CONTAINS(cli(call).out, "Spelling: \",\" at character 25: PyTorch takes one blank or `;` between archs");
  CHECK(cli_json(call, 0)["spelling"][0]["offset"] == 24);
  call.emplace_back("--strict");
  CHECK(cli(call).code == 1);
}

TEST_CASE("A typo and an ambiguous list are wrong usage") {
  const auto typo = cli({"flags", "--archs", "-O3 \\\n  -arch=sm80", "--toolkit", "12.4"});
  CHECK(typo.code == 2);
  CHECK_CONTAINS(typo.err,
                 "\"sm80\" at line 2, character 9: expected a name such as sm_86 or compute_90a. Did you mean sm_80?");

  const auto ambiguous = cli({"flags", "--archs", "sm_80,compute_90", "--toolkit", "12.4"});
  CHECK(ambiguous.code == 2);
  CHECK_CONTAINS(ambiguous.err, "--syntax list reads it as sm_80 compute_90\n");
  CHECK_CONTAINS(ambiguous.err, "--syntax tensorflow reads it as sm_80 sm_90 compute_90\n");
  CHECK(cli({"flags", "--archs", "sm_80,sm_90", "--toolkit", "12.4"}).code == 0);
}

TEST_CASE("check asks for the syntax only where the readings give different verdicts") {
  const auto check = [](const char* archs, const char* gpu) {
    return cli({"check", "--archs", archs, "--toolkit", "12.4", "--gpu", gpu});
  };
  CHECK(check("sm_80,compute_90", "A100").code == 0);
  CHECK(check("sm_80,compute_90", "T4").code == 1);
  CHECK(check("35", "H100").code == 1);
  const auto ambiguous = check("sm_80,compute_90", "H100");
  CHECK(ambiguous.code == 2);
  CHECK_CONTAINS(ambiguous.err, "--syntax list reads it as sm_80 compute_90: jit on 9.0");
  CHECK_CONTAINS(ambiguous.err, "--syntax tensorflow reads it as sm_80 sm_90 compute_90: native on 9.0");
}

TEST_CASE("plan reads a fleet, and minds the driver of each node") {
  const std::string fleet = "name, driver_version\nTesla T4, 470.82.01\nNVIDIA H100 PCIe, 535.104.05\n";
  const json found = cli_json({"plan", "--fleet", "-", "--to", "cmake"}, 0, {}, fleet);
  CHECK(found["toolkit"] == "11.8");
  CHECK(found["text"] == "75-real;90");
  CHECK(cli({"plan", "--fleet", "-", "--toolkit", "12.4"}, {}, fleet).code == 1);
  CHECK(cli({"plan", "--fleet", "-", "--toolkit", "12.4", "--driver", "550"}, {}, fleet).code == 0);
}

TEST_CASE("plan gives the smallest list") {
  const test::words call{"plan", "--gpu", "T4", "--gpu", "A100", "--gpu", "8.6", "--toolkit", "12.4", "--to", "torch"};
  CHECK(cli(call).out == "7.5 8.0+PTX\n");
  const json found = cli_json(call, 0);
  CHECK(found["images"] == json{"sm_75", "sm_80", "compute_80"});
  CHECK(found["text"] == "7.5 8.0+PTX");
  CHECK(cli({"plan", "--toolkit", "12.4"}).code == 2);
}

TEST_CASE("plan splits a K80 and an RTX 5090 between two toolkits") {
  const test::words call{"plan",     "--gpu",     "K80",  "--gpu", "A100", "--gpu",
                         "RTX 5090", "--toolkit", "12.8", "--to",  "cmake"};
  const auto result = cli(call);
  CHECK(result.out.empty());
  CHECK_CONTAINS(result.err, "CUDA 12.8 can't build native code for Tesla K80 (3.7)");
  CHECK_CONTAINS(result.err, "No one toolkit serves all of these GPUs. Make 2 builds:");
  const json builds = cli_json(call, 1)["builds"];
  REQUIRE(builds.size() == 2);
  CHECK(builds[0]["gpus"] == json{"3.7", "8.0"});
  CHECK(builds[0]["toolkit"] == "11.8");
  CHECK(builds[0]["text"] == "37-real;80");
  CHECK(builds[1]["toolkit"] == "12.8");
  CHECK(builds[1]["text"] == "120");
}

TEST_CASE("plan takes the driver into account") {
  CHECK(cli_json({"plan", "--gpu", "A100", "--driver", "470"}, 0)["toolkit"] == "11.8");
  const auto old = cli({"plan", "--gpu", "A100", "--driver", "470", "--toolkit", "12.4"});
  CHECK(old.code == 1);
  CHECK_CONTAINS(old.out, "its driver (470, CUDA 11.4) does not run code from this toolkit");
  CHECK_CONTAINS(old.out, "use CUDA 11.0 to 11.8");
  CHECK_CONTAINS(cli({"plan", "--gpu", "V100", "--driver", "590"}).out, "R580 is the last to support it");
}

TEST_CASE("The commands in the page on arch lists print what it shows") {
  const test::words blocks = test::blocks_of("arch-lists.md", "console");
  REQUIRE(blocks.size() == 2);
  for (const std::string& block : blocks) {
    std::string shown;
    for (const std::string& line : test::split(block, '\n')) {
      if (line.rfind("$ ", 0) != 0) continue;
      const std::string script = "cd \"$0\" && ./" + line.substr(2) + " 2>&1";
      shown.append(line).append("\n").append(test::run({"/bin/sh", "-c", script, test::built("bin")}).out);
    }
    CHECK(shown == block);
  }
}
