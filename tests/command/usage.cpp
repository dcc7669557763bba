// The command's options, exit codes and JSON.

#include <sys/stat.h>

#include "support/json.hpp"

using test::cli;
using test::cli_json;
using test::fixture;

namespace {

std::string complaint(const test::words& arguments) {
  const test::outcome result = cli(arguments);
  CAPTURE(arguments);
  CHECK(result.code == 2);
  return result.err;
}

}  // namespace

TEST_CASE("Every public report gets its verdict") {
  for (const auto& row : test::table("reports.tsv")) {
    test::words call{"check", "--archs=" + row.at("archs"), "--syntax", row.at("syntax")};
    for (const std::string option : {"toolkit", "gpu", "driver"}) {
      if (row.at(option) != "-") call.insert(call.end(), {"--" + option, row.at(option)});
    }
    const std::string& status = row.at("status");
    const auto report = cli_json(call, status == "native" || status == "jit" ? 0 : 1);
    CAPTURE(call);
    CHECK(report["status"] == status);
    CHECK(report["reason"] == (row.at("reason") == "-" ? test::json() : test::json(row.at("reason"))));
  }
}

TEST_CASE("Exit codes follow the status and the options") {
  const std::string sm80 = fixture("sm80-ptx-12.0.fatbin");
  const std::string sm70 = fixture("sm70-12.0.fatbin");
  CHECK(cli({"check", sm80, "--gpu", "H100"}).code == 0);
  const auto slow = cli_json({"check", "--gpu", "H100", sm80, "--require", "native"}, 1);
  CHECK(slow["status"] == "jit");
  CHECK(slow["devices"][0]["advice"][0]["image"] == "sm_90");
  CHECK(cli_json({"check", sm80, sm70, "--gpu", "A100"}, 1)["status"] == "partial");
  CHECK(cli({"check", sm80, sm70, "--gpu", "A100", "--allow", "partial"}).code == 0);
  CHECK(cli({"check", sm80, sm70, "--gpu", "H100", "--allow", "partial", "--require", "native"}).code == 1);
  CHECK(cli_json({"check", sm80, "--gpu", "A100", "--gpu", "T4", "--allow", "partial"}, 1)["status"] == "unsupported");
  CHECK(cli_json({"check", fixture("empty-13.2.o"), "--gpu", "A100"}, 3)["reason"] == "no_device_code");
  CHECK(cli_json({"check", sm80}, 1, test::machine("", 12020))["reason"] == "no_device");
}

TEST_CASE("A report lists files and module groups, failures first") {
  const test::scratch folder;
  const std::string good = test::read_bytes(fixture("sm80-ptx-12.0.fatbin"));
  const std::string mixed = folder.write("mixed", good + good + test::read_bytes(fixture("sm70-12.0.fatbin")));
  const auto files = cli_json({"check", fixture("sm80-12.0.o"), mixed, "--gpu", "A100"}, 1)["devices"][0]["files"];
  CHECK(files[0]["path"] == mixed);
  CHECK(files[0]["modules"] == test::json{{"native", 2}, {"jit", 0}, {"failing", 1}, {"unknown", 0}});
  CHECK(files[0]["groups"][0]["images"] == test::json{"sm_70"});
  CHECK(files[1]["status"] == "native");
  CHECK(cli({"check", mixed, "--gpu", "A100", "--dispatching", "mix*"}).code == 0);
}

TEST_CASE("The JIT variables count only for this machine") {
  const test::words environment = test::machine("H100:9.0", 12020, {"CUDA_DISABLE_PTX_JIT=1"});
  CHECK(cli_json({"check", fixture("sm80-ptx-12.0.fatbin")}, 1, environment)["reason"] == "jit_disabled");
  CHECK(cli_json({"check", fixture("sm80-ptx-12.0.fatbin"), "--gpu", "H100"}, 0, environment)["status"] == "jit");
}

TEST_CASE("Advice never sends a dropped GPU to a newer driver") {
  const auto advice =
      cli_json({"check", "--archs", "compute_37", "--toolkit", "11.8", "--gpu", "K80", "--driver", "470"},
               1)["devices"][0]["advice"];
  REQUIRE(advice.size() == 1);
  CHECK(advice[0]["image"] == "sm_37");
  CHECK_CONTAINS(cli({"check", "--archs", "sm_61", "--toolkit", "12.9", "--gpu", "GTX 1080", "--driver", "590"}).out,
                 "Fix: install a driver of the R580 branch");
}

TEST_CASE("The report says what is newer than the tables, and what it skipped") {
  const std::string text =
      cli({"check", "--archs", "sm_170", "--toolkit", "19.0", "--gpu", "17.0", "--driver", "19.0"}).out;
  for (const char* what : {"Compute capability 17.0", "The driver (CUDA 19.0)", "Note: CUDA 19.0", "sm_170"}) {
    CHECK_CONTAINS(text, what + std::string(" is newer than archcompat's tables"));
  }
  CHECK_CONTAINS(cli({"check", "--archs", "sm_80", "--gpu", "8.0"}).out, "were not checked");
}

TEST_CASE("Bad input exits 2 and names the cause") {
  const test::scratch folder;
  const std::string cut = folder.write("cut.fatbin", test::read_bytes(fixture("sm70-12.0.fatbin")).substr(0, 100));
  CHECK_CONTAINS(complaint({"check", cut, "--gpu", "V100"}),
                 cut + ": a fatbin runs past the end of its file or section, at offset 8");
  CHECK_CONTAINS(complaint({"check", cut, fixture("sm70-12.0.fatbin"), "--gpu", "V100"}), cut);
  CHECK_CONTAINS(complaint({"inspect", folder / "absent"}), "No such file");
  CHECK_CONTAINS(complaint({"inspect", folder.write("notes.txt", "just words")}), "not a known format");
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  CHECK_CONTAINS(complaint({"inspect", folder / "pipe"}), "regular file");
  CHECK_CONTAINS(complaint({"check", "--archs", "sm_80", "--gpu", "GT 730"}),
                 "2.1 (Fermi), 3.0 (Kepler), 3.5 (Kepler)");
  CHECK_CONTAINS(complaint({"gpu", "RTX 4009"}), "Did you mean GeForce RTX 4090?");
  CHECK_CONTAINS(complaint({"check", "--archs", "sm_80", "--gpu", "8.0", "--driver", "new"}), "535.104.05");
  CHECK_CONTAINS(complaint({"check", "--archs", "80;9x", "--gpu", "8.0"}), "9x");
  CHECK_CONTAINS(complaint({"check", "--gpu", "8.0"}), "--archs");
  CHECK_CONTAINS(complaint({"check", "--require", "everything"}), "native");
  CHECK_CONTAINS(complaint({"toolkit", "12.7"}), "no toolkit");
  CHECK_CONTAINS(complaint({"chek"}), "chek");
  CHECK_CONTAINS(complaint({}), "inspect");
}

TEST_CASE("Names from files stay text") {
  const test::scratch folder;
  const std::string path = folder.write("a\x1b[31m\"\xff\xc3\xa9", test::read_bytes(fixture("sm70-12.0.fatbin")));
  CHECK_CONTAINS(cli({"check", path, "--gpu", "A100"}).out, "a\\x1b[31m\"\\xff\xc3\xa9");
  CHECK(cli_json({"check", path, "--gpu", "A100"}, 1)["devices"][0]["files"][0]["path"] ==
        folder / "a\x1b[31m\"\xef\xbf\xbd\xc3\xa9");
}

TEST_CASE("inspect, probe, toolkit and gpu print their keys") {
  const auto file = cli_json({"inspect", fixture("sm100f-12.9.fatbin"), "--modules"}, 0)["files"][0];
  CHECK(file["toolkit"] == "12.9");
  CHECK(file["images"] == test::json{{"sm_100f", 1}, {"compute_100", 1}, {"compute_100f", 1}});
  CHECK(file["modules"][0]["size"] == test::read_bytes(fixture("sm100f-12.9.fatbin")).size());

  const test::words two = test::machine("Tesla T4:7.5*2;A100:8.0", 12020, {"DOUBLE_DRIVER=535.104.05"});
  const auto probed = cli_json({"probe"}, 0, two);
  CHECK(probed["driver"]["cuda"] == "12.2");
  CHECK(probed["driver"]["version"] == "535.104.05");
  CHECK(probed["devices"][2] == test::json{{"index", 2}, {"name", "A100"}, {"cc", "8.0"}});
  CHECK_CONTAINS(cli({"probe"}, two).out, "GPU 0-1: Tesla T4 (compute capability 7.5)\n");
  CHECK(cli_json({"probe"}, 1, test::machine("", 12020))["reason"] == "no_device");

  const auto toolkit = cli_json({"toolkit", "12.0"}, 0);
  CHECK(toolkit["targets"].back() == "90a");
  CHECK(toolkit["ptx_isa"] == "8.0");
  CHECK(cli_json({"toolkit"}, 0)["toolkits"][0]["toolkit"] == "7.0");
  CHECK(cli_json({"gpu", "gtx", "1080"}, 0)["last_toolkit"] == "12.9");
  CHECK(cli({"--version"}).out.find("archcompat 0.") == 0);
  CHECK_CONTAINS(cli({"check", "--help"}).out, "--gpu");
}
