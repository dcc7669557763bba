#include <archcompat/report/assess.hpp>
#include <archcompat/system/file.hpp>
#include <random>

#include "support/support.hpp"

namespace {

ac::binary read(const std::string& bytes, bool with_codecs = true, const char* name = "file") {
  ac::detail::system_decompressor codecs;
  ac::read_options options;
  if (with_codecs) options.decompressor = &codecs;
  ac::memory_source source(bytes.data(), bytes.size());
  return ac::read_binary(source, name, options);
}

std::string bytes_of(const std::string& name) { return test::read_bytes(test::fixture(name)); }

/// The toolkit, then the images of the only module.
std::string brief(const std::string& name) {
  const ac::binary file = ac::read_file(test::fixture(name));
  REQUIRE(file.error.empty());
  REQUIRE(file.groups.size() == 1);
  return to_text(file.toolkit).c_str() + (" " + ac::detail::name_images(file.groups[0].view())) +
         (file.holds_code() ? "" : " empty");
}

std::string verdict(const std::vector<ac::binary>& files, ac::cc device, ac::driver driver = {}) {
  const ac::verdict v = ac::detail::judge_files(files, {device, driver}).verdict;
  return v.loads() ? to_text(v.status()) : std::string(to_text(v.status())) + " " + to_text(v.reason());
}

const test::words binaries{"sm80-ptx-12.0.fatbin", "sm80-lz4-12.0.fatbin", "sm80-zstd-13.2.fatbin",
                           "concat-13.5.fatbin",   "sm90a-12.0.cubin",     "sm100f-13.2.cubin",
                           "sm80-12.0.o",          "dlink-12.0.o"};

}  // namespace

TEST_CASE("Each format tells its images and its toolkit") {
  CHECK(brief("sm80-ptx-12.0.fatbin") == "12.0 sm_80 compute_80");
  CHECK(brief("sm80-lz4-12.0.fatbin") == "12.0 sm_80");
  CHECK(brief("sm80-zstd-12.9.fatbin") == "12.9 sm_80 compute_80");
  CHECK(brief("sm100f-12.9.fatbin") == "12.9 sm_100f compute_100 compute_100f");
  CHECK(brief("sm120-zstd-13.2.fatbin") == "13.2 sm_120");
  CHECK(brief("sm37-to-70-11.8.fatbin") == "11.8 sm_37 sm_50 sm_60 sm_70");
  CHECK(brief("sm90a-12.0.cubin") == "12.0 sm_90a");
  CHECK(brief("sm100f-13.2.cubin") == "13.2 sm_100f");
  CHECK(brief("compute90a-12.9.ptx") == "12.9 compute_90a");
  CHECK(brief("sm80-12.0.o") == "12.0 sm_80");
  CHECK(brief("rdc-12.0.o") == "12.0 sm_80 compute_80");
  CHECK(brief("dlink-12.0.o") == "12.0 sm_80");
  CHECK_CONTAINS(brief("concat-13.5.fatbin"), " sm_80 sm_86");
}

TEST_CASE("Modules without code don't count, compressed or not") {
  CHECK(brief("empty-13.2.o") == "13.2 sm_90 compute_90 empty");
  CHECK(brief("empty-lz4-12.0.fatbin") == "12.0 sm_52 empty");
  CHECK(brief("variable-12.0.o") == "12.0 sm_80");
  CHECK(verdict({read(bytes_of("empty-13.2.o"))}, {9, 0}) == "unknown no_device_code");

  const std::string both = bytes_of("empty-lz4-12.0.fatbin") + std::string(40, '\0') + bytes_of("sm80-lz4-12.0.fatbin");
  CHECK(verdict({read(both)}, {8, 0}) == "native");
  CHECK(verdict({read(both)}, {5, 2}) == "unsupported no_image");
}

TEST_CASE("A small failing module that can't be opened is in doubt") {
  const std::string empty = bytes_of("empty-lz4-12.0.fatbin");
  CHECK(verdict({read(empty + bytes_of("sm80-ptx-12.0.fatbin"), false)}, {8, 0}) == "unknown unsettled");
  CHECK(verdict({read(empty + bytes_of("sm70-12.0.fatbin"), false)}, {8, 0}) == "unsupported no_image");
}

TEST_CASE("Compressed cubins alone still show CUDA 13") {
  const ac::driver cuda_12 = ac::driver::cuda(12, 8);
  CHECK(verdict({read(bytes_of("sm80-zstd-13.2.fatbin"))}, {8, 0}, cuda_12) == "unsupported driver_too_old");
  CHECK(verdict({read(bytes_of("sm80-zstd-13.2.fatbin"), false)}, {8, 0}, cuda_12) == "unsupported driver_too_old");
  CHECK(verdict({read(bytes_of("sm120-zstd-13.2.fatbin"))}, {12, 0}, cuda_12) == "unsupported driver_too_old");
  CHECK(verdict({read(bytes_of("sm80-zstd-12.9.fatbin"))}, {8, 0}, ac::driver::version(535)) ==
        "unsupported compression_too_new");
}

TEST_CASE("The verdict is per module, never on a union of archs") {
  const ac::binary mixed = read(bytes_of("sm70-12.0.fatbin") + bytes_of("sm80-ptx-12.0.fatbin"));
  CHECK(verdict({mixed}, {7, 0}) == "partial no_image");
  CHECK(verdict({mixed}, {8, 0}) == "partial no_image");
  CHECK(verdict({mixed}, {6, 0}) == "unsupported no_image");
  CHECK(verdict({read(bytes_of("lto-13.2.o"))}, {8, 0}) == "unknown unsettled");
  CHECK(verdict({read(bytes_of("rdc-12.0.o"))}, {8, 0}) == "native");
}

TEST_CASE("A dispatching library is judged by its general modules") {
  const std::string library = bytes_of("general-12.0.fatbin") + bytes_of("sm100f-12.9.fatbin");
  CHECK(verdict({read(library, true, "libcublas.so.12")}, {8, 0}) == "native");
  CHECK(verdict({read(library, true, "libcublas-0a1b2c3d.so.12")}, {8, 0}) == "native");
  CHECK(verdict({read(library, true, "libcublas.so.12")}, {10, 0}) == "unsupported no_image");
  CHECK(verdict({read(library, true, "libcublas_helper.so")}, {8, 0}) == "partial no_image");

  const ac::binary cublas = read(library, true, "libcublas.so.12");
  CHECK(verdict({read(bytes_of("sm70-12.0.fatbin")), cublas}, {8, 0}) == "unsupported no_image");
  CHECK(verdict({read(bytes_of("sm100f-12.9.fatbin")), cublas}, {10, 0}) == "partial no_image");
}

TEST_CASE("A truncated binary is an error with an offset") {
  for (const std::string& name : binaries) {
    const std::string whole = bytes_of(name);
    for (std::size_t size = 0; size < whole.size(); size += size < 200 ? 1 : 7) {
      if (test::contains(read(whole.substr(0, size)).error, ", at offset ")) continue;
      FAIL(name << " cut to " << size);
    }
  }
  const std::string ptx = bytes_of("compute90a-12.9.ptx");
  for (std::size_t size = 0; size < ptx.rfind('}'); ++size) {
    CAPTURE(size);
    CHECK(verdict({read(ptx.substr(0, size))}, {9, 0}).find("unknown") == 0);
  }
}

TEST_CASE("A garbled header is an error that gives its offset") {
  const auto garbled = [](std::size_t offset, char byte) {
    std::string bytes = bytes_of("sm80-lz4-12.0.fatbin");
    bytes.at(offset) = byte;
    return read(bytes).error;
  };
  CHECK_CONTAINS(garbled(4, 9), "at offset 4 ");
  CHECK_CONTAINS(garbled(15, 1), "runs past the end of its file or section, at offset 8 ");
  CHECK_CONTAINS(garbled(20, 0), "header size is wrong, at offset 20 ");
  CHECK_CONTAINS(garbled(31, -1), "at offset 24 ");
  CHECK_CONTAINS(garbled(47, 1), "arch is out of range, at offset 44 ");
  CHECK_CONTAINS(garbled(44, 86), "another arch");
  CHECK_CONTAINS(garbled(80, -1), "at offset 80 ");
  CHECK_CONTAINS(read(bytes_of("sm70-12.0.fatbin") + "trailing bytes, and no fatbin").error, "at offset 2424 ");
}

TEST_CASE("Random damage is survived") {
  std::mt19937 random(2);
  std::size_t errors = 0;
  for (const std::string& name : binaries) {
    const std::string whole = bytes_of(name);
    for (int round = 0; round < 300; ++round) {
      std::string bytes = whole;
      for (int hits = 0; hits < 4; ++hits)
        bytes[random() % (round % 2 == 0 ? 200 : bytes.size())] = static_cast<char>(random());
      const ac::binary file = read(bytes);
      if (file.error.empty()) continue;
      ++errors;
      CHECK(verdict({file}, {8, 0}) == "unknown unsettled");
    }
  }
  CHECK(errors > 500);
}
