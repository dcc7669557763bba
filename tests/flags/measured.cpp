// The reader of nvcc's flags against what real compilers did.

#include "flags/lists.hpp"

TEST_CASE("Each measured nvcc command builds the images that were found") {
  const auto rows = test::table("nvcc-flags.tsv");
  REQUIRE(rows.size() > 80);
  for (const auto& row : rows) {
    CAPTURE(row.at("toolkit"), row.at("flags"));
    const ac::build read = ac::from_nvcc(row.at("flags"), ac::read_toolkit(row.at("toolkit")).value);
    CHECK(test::sorted(test::images_of(read)) == test::sorted(row.at("images")));
  }
}

TEST_CASE("nvcc 12.0 is stricter about an overridden -arch, and has its own rules for LTO") {
  const auto images = [](const char* flags, ac::toolkit version) {
    return test::images_of(ac::from_nvcc(flags, version));
  };
  CHECK(images("-arch=sm_35 -arch=sm_80", {12, 0}) == "refused");
  CHECK(images("-arch=sm_35 -arch=sm_80", {12, 9}) == "sm_80 compute_80");
  CHECK(images("-gencode arch=compute_80,code=lto_80", {12, 0}) == "lto_80");
  CHECK(images("-gencode arch=compute_80,code=lto_80", {12, 9}) == "refused");
  CHECK(images("-arch=lto_80 -rdc=true", {12, 0}) == "refused");
  CHECK(images("-arch=lto_80 -dlto", {12, 0}) == "lto_80");
}

TEST_CASE("Exactly the measured arch and code pairs are accepted") {
  const auto rows = test::table("gencode-pairs.tsv");
  REQUIRE(rows.size() > 100);
  for (const auto& row : rows) {
    const ac::toolkit version = ac::read_toolkit(row.at("toolkit")).value;
    test::words accepted;
    for (const ac::target each : test::targets_of({})) {
      for (const ac::image_kind kind : {ac::image_kind::cubin, ac::image_kind::ptx}) {
        const std::string code(to_text(ac::image{kind, each}).view());
        const std::string flags = "-gencode arch=" + row.at("arch") + ",code=" + code;
        if (ac::from_nvcc(flags, version).accepted()) accepted.push_back(code);
      }
    }
    CAPTURE(row.at("toolkit"), row.at("arch"));
    CHECK(test::sorted(test::joined(accepted)) == test::sorted(row.at("accepted_codes")));
  }
}
