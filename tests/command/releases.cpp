// pick and diff.

#include "support/json.hpp"

namespace {

using test::cli_json;
using test::fixture;
using test::json;

/// A file of PTX text, as the toolkit with that ISA writes it.
std::string ptx(const test::scratch& folder, const std::string& isa, const std::string& target) {
  return folder.write(target + "-" + isa + ".ptx", ".version " + isa + "\n.target " + target +
                                                       "\n.address_size 64\n.visible .entry scale()\n{\nret;\n}\n");
}

/// No nvcc before 12.0 is packaged, so a fixture's cubins get the number of an older one: 111 for 11.1.
std::string restamped(const test::scratch& folder, const std::string& name, int toolkit) {
  constexpr std::size_t version_field = 20;
  std::string bytes = test::read_bytes(fixture(name));
  for (std::size_t at = 0; (at = bytes.find("\177ELF", at + 1)) != std::string::npos;)
    bytes[at + version_field] = static_cast<char>(toolkit);
  return folder.write(name, bytes);
}

}  // namespace

TEST_CASE("pick prefers native code, then the nearer arch, then the newer toolkit") {
  const std::string volta = fixture("sm70-12.0.fatbin");
  const std::string ampere = fixture("sm80-ptx-12.0.fatbin");
  const std::string newest = fixture("sm80-zstd-13.2.fatbin");
  const std::string general = fixture("general-12.0.fatbin");
  const auto best = [&](const char* gpu, const char* driver, int code = 0) {
    return cli_json({"pick", volta, ampere, newest, general, "--gpu", gpu, "--driver", driver}, code)["best"];
  };
  CHECK(best("A100", "535") == ampere);
  CHECK(best("A100", "580") == newest);
  CHECK(best("H100", "580") == general);
  CHECK(best("RTX 5090", "580") == ampere);
  CHECK(best("P100", "535", 1).is_null());
  CHECK(cli_json({"pick", volta, general, "--gpu", "V100", "--gpu", "A100"}, 0)["best"] == general);
  CHECK(cli_json({"pick", volta, general, "--gpu", "8.7"}, 3)["best"].is_null());
  CHECK(test::cli({"pick", volta, ampere, "--quiet"}, test::machine("A100:8.0", 12020)).out == ampere + "\n");
  CHECK(cli_json({"pick", "missing.so", ampere, "--gpu", "A100"}, 2)["best"] == ampere);
}

TEST_CASE("pick takes the 11.1 build over the 10.2 one for A100s on driver 450") {
  const test::scratch folder;
  const std::string older = restamped(folder, "sm37-to-70-11.8.fatbin", 102);
  const std::string newer = restamped(folder, "sm80-12.0.o", 111);
  const json picked =
      cli_json({"pick", older, newer}, 0, test::machine("A100-SXM4-40GB:8.0*8", 11000, {"DOUBLE_DRIVER=450.142.00"}));
  CHECK(picked["best"] == newer);
  CHECK(picked["builds"][0]["reason"] == "no_image");
  CHECK(picked["builds"][1]["devices"][0]["files"][0]["toolkit"] == "11.1");
}

TEST_CASE("diff fails only for a lost GPU") {
  const std::string general = fixture("general-12.0.fatbin");
  const std::string ampere = fixture("sm80-ptx-12.0.fatbin");
  const json narrowed = cli_json({"diff", general, ampere}, 1);
  CHECK(narrowed["lost"] == json{"7.0", "7.5"});
  CHECK(narrowed["now_jit"] == json{"9.0"});
  CHECK(narrowed["gained"].back() == "12.1");
  CHECK(narrowed["ptx_fallback_lost"] == false);
  CHECK(cli_json({"diff", general, general}, 0)["lost"].empty());
  CHECK(cli_json({"diff", general, ampere, "--gpu", "H100"}, 0)["lost"].empty());
  CHECK(cli_json({"diff", general, ampere, "--gpu", "H100", "--require", "native"}, 1)["lost"].empty());

  const json raised = cli_json({"diff", ampere, fixture("sm80-zstd-13.2.fatbin"), "--gpu", "A100"}, 0);
  CHECK(raised["ptx_fallback_lost"] == true);
  CHECK(raised["min_driver_raised"] == json{{{"cc", "8.0"}, {"old", "525.60.13"}, {"new", "580.65.06"}}});
  CHECK_CONTAINS(test::cli({"diff", general, ampere}).out, "Lost: compute capability 7.0, 7.5.\n");

  const test::scratch folder;
  CHECK(cli_json({"diff", ptx(folder, "8.0", "sm_80"), ptx(folder, "8.4", "sm_80"), "--driver", "535", "--gpu", "A100"},
                 1)["lost"] == json{"8.0"});
}

TEST_CASE("diff names the kernels that stop loading") {
  const test::scratch folder;
  const std::string general = test::read_bytes(fixture("general-12.0.fatbin"));
  folder.write("old/a.fatbin", general);
  folder.write("new/a.fatbin", test::read_bytes(fixture("sm70-12.0.fatbin")));
  for (const char* side : {"old/b.ptx", "new/b.ptx"})
    folder.write(side, ".version 8.0\n.target sm_70\n.visible .entry other()\n{\nret;\n}\n");
  const json found = cli_json({"diff", folder / "old", folder / "new", "--gpu", "A100", "--gpu", "V100"}, 1);
  CHECK(found["lost"] == json{"8.0"});
  REQUIRE(found["kernels_lost"].size() == 1);
  REQUIRE(found["kernels_lost"][0]["kernels"].size() == 1);
  CHECK_CONTAINS(found["kernels_lost"][0]["kernels"][0], "scale");
}

TEST_CASE("diff doesn't pass what it could not compare") {
  const std::string general = fixture("general-12.0.fatbin");
  CHECK_FALSE(cli_json({"diff", general, fixture("empty-13.2.o")}, 3)["in_doubt"].empty());
  CHECK(test::cli({"diff", fixture("empty-13.2.o"), general}).code == 3);
  CHECK(test::cli({"diff", general, "missing.so"}).code == 2);
  CHECK(test::cli({"diff", general}).code == 2);
}
