// NVIDIA's own libraries, as far as the installed toolkit has them.

#include <filesystem>
#include <set>

#include "support/json.hpp"

namespace fs = std::filesystem;

namespace {

/// Each library once, though wheels ship copies in place of links.
test::words libraries() {
  test::words found;
  if (test::nvcc().empty()) return found;
  std::set<std::uintmax_t> sizes;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(fs::canonical(test::nvcc()).parent_path() / "../lib64", absent)) {
    if (!entry.is_regular_file() || !test::contains(entry.path().filename(), ".so")) continue;
    if (sizes.insert(entry.file_size()).second) found.push_back(entry.path());
  }
  return found;
}

/// From cuobjdump's plain listing, the only one that is exact.
std::map<std::string, int> counted_by_cuobjdump(const std::string& path) {
  std::map<std::string, int> counts;
  std::string kind;
  for (const std::string& line : test::split(test::run({test::cuobjdump(), "-all", path}).out, '\n')) {
    if (line.rfind("Fatbin ", 0) == 0)
      kind = test::contains(line, "elf") ? "sm_" : test::contains(line, "ptx") ? "compute_" : "lto_";
    if (line.rfind("arch = sm_", 0) == 0) ++counts[kind + line.substr(10)];
  }
  return counts;
}

}  // namespace

TEST_CASE("inspect counts what cuobjdump counts in every library") {
  SKIP_IF(test::cuobjdump().empty() || libraries().empty(), "there is no cuobjdump, or no toolkit");
  for (const std::string& path : libraries()) {
    CAPTURE(path);
    CHECK(test::cli_json({"inspect", path}, 0)["files"][0]["images"].get<std::map<std::string, int>>() ==
          counted_by_cuobjdump(path));
  }
}

TEST_CASE("cuBLAS 13 runs on a T4 and an A100, and not on a V100") {
  const fs::path folder = libraries().empty() ? fs::path() : fs::path(libraries()[0]).parent_path();
  SKIP_IF(!fs::exists(folder / "libcublasLt.so.13"), "the toolkit has no cuBLAS 13");
  for (const char* name : {"libcublas.so.13", "libcublasLt.so.13"}) {
    CHECK(test::cli_json({"check", folder / name, "--gpu", "T4", "--gpu", "A100"}, 0)["status"] == "native");
    CHECK(test::cli_json({"check", folder / name, "--gpu", "V100"}, 1)["status"] == "unsupported");
  }
}
