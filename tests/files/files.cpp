// The command on folders, packages and the libraries that a file needs.

#include <sys/stat.h>

#include <filesystem>

#include "support/json.hpp"

namespace fs = std::filesystem;
using test::cli;
using test::cli_json;
using test::json;
using test::words;

namespace {

std::string bytes_of(const std::string& name) { return test::read_bytes(test::fixture(name)); }
std::string sm70() { return bytes_of("named-sm70-12.0.fatbin"); }
std::string sm80() { return bytes_of("sm80-lz4-12.0.fatbin"); }

/// Each file as "path status", with the path from `root` on.
words statuses(const json& report, const std::string& root, const char* list = "files") {
  words found;
  for (const json& file : report["devices"][0][list]) {
    const std::string path = file["path"];
    found.push_back(path.substr(path.rfind(root, 0) == 0 ? root.size() : 0) + " " + file["status"].get<std::string>());
  }
  return found;
}

json on_a100(words arguments, int code, const words& environment = {}) {
  arguments.insert(arguments.begin(), {"check", "--gpu", "A100"});
  return cli_json(arguments, code, environment);
}

void write_packages(const test::scratch& folder, const char* which = "samples") {
  test::succeed({"python3", test::source("tests/files/packages.py"), folder.path(), which});
}

/// Links a shared library that holds a fatbin, or none. It has no C library, and so needs only what `flags` name.
std::string link(const test::scratch& folder, const std::string& path, const std::string& fatbin, words flags = {}) {
  std::string out = folder.write(path, "");
  flags.insert(flags.begin(), {test::cxx(), "-shared", "-nostdlib", "-o", out, test::source("tests/guard/embed.cpp"),
                               "-Wl,--no-as-needed,-soname," + fs::path(path).filename().string()});
  if (!fatbin.empty()) flags.push_back("-DFATBIN=\"" + test::fixture(fatbin + "-12.0.fatbin") + "\"");
  test::succeed(flags);
  return out;
}

}  // namespace

TEST_CASE("A tree gives each real file once, whatever links and special files it has") {
  const test::scratch folder;
  const std::string real = folder.write("env/lib/libfoo.so.1.2", sm80());
  folder.write("env/README", "text");
  folder.write("env/empty.so", "");
  folder.write("env/style.css", ".version { top: 0 }");
  folder.write("beside.so", sm70());
  fs::create_symlink("libfoo.so.1.2", folder / "env/lib/libfoo.so");
  fs::create_hard_link(real, folder / "env/lib/same.so");
  fs::create_symlink("lib", folder / "env/a-link");
  fs::create_symlink("..", folder / "env/lib/loop");
  fs::create_symlink("..", folder / "env/parent");
  fs::create_symlink("itself", folder / "env/itself");
  fs::create_symlink("/dev/zero", folder / "env/zero.so");
  fs::create_symlink(folder.write("store/libbar.so", sm80()), folder / "env/libbar.so");
  REQUIRE(mkfifo((folder / "env/pipe.so").c_str(), 0600) == 0);
  CHECK(statuses(on_a100({folder / "env"}, 0), folder / "env/") ==
        words{"lib/libfoo.so.1.2 native", "libbar.so native"});
  CHECK_CONTAINS(cli({"inspect", folder / "env/pipe.so"}).err, "it is not a regular file");
  CHECK(cli({"inspect", folder / "env/README"}).code == 2);
  fs::create_directory(folder / "nothing");
  CHECK(on_a100({folder / "nothing"}, 3)["reason"] == "no_device_code");
}

TEST_CASE("One unreadable file in a tree is reported, and the rest are judged") {
  const test::scratch folder;
  folder.write("good.so", sm80());
  folder.write("bad\033[2J\xFF.so", bytes_of("arm64-12.0.so").substr(0, 900));
  CHECK(statuses(on_a100({folder.path()}, 2), folder / "") == words{"bad\033[2J\uFFFD.so unknown", "good.so native"});
  const test::outcome text = cli({"check", folder.path(), "--gpu", "A100"});
  CHECK_CONTAINS(text.err, "bad\\x1b[2J\\xff.so: the section headers run past the end of the file, at offset ");
  CHECK(!test::contains(text.out + text.err, "\033"));
}

TEST_CASE("An environment is reported by package, failures first") {
  const test::scratch folder;
  folder.write("site/a/liba.so", sm80());
  folder.write("site/a-1.0.dist-info/RECORD", "a/liba.so,sha256=0,1\r\na/x.py,,\r\n");
  folder.write("site/b/x,y.so", sm70());
  folder.write("site/b_lib-2.1.dist-info/RECORD", "\"b/x,y.so\",sha256=0,1\n");
  folder.write("lib/libc.so.1", sm80());
  folder.write("conda-meta/lib-c-3.0-h1_0.json", R"({"files": ["lib/libc.so.1"], "link": {"type": 1}})");
  const json report = on_a100({folder.path()}, 1);
  CHECK(report["status"] == "partial");
  CHECK(report["devices"][0]["packages"][0] ==
        json{{"name", "b_lib 2.1"}, {"status", "unsupported"}, {"reason", "no_image"}});
  const std::string text = cli({"check", folder.path(), "--gpu", "A100"}).out;
  CHECK_CONTAINS(text, "fail.\n b_lib 2.1 does not run:\n");
  CHECK_CONTAINS(text, " These run: lib-c 3.0, a 1.0.\n");
  for (const std::string& glob : words{"b", "b/", "site/b", "x,*", "*/b/*", "b_lib", folder / "site/b"}) {
    CHECK(on_a100({folder.path(), "--exclude", glob}, 0)["devices"][0]["files"].size() == 2);
  }
  on_a100({folder / "site/b", "--exclude", "*site*"}, 1);
}

TEST_CASE("Of sibling builds the best counts") {
  const test::scratch folder;
  const std::string old = folder.write("lib/cuda_v12/libggml.so", sm70());
  const std::string recent = folder.write("lib/cuda_v13/libggml.so", bytes_of("sm80-zstd-13.2.fatbin"));
  folder.write("bnb/libbnb_cuda118.so", sm80());
  folder.write("bnb/libbnb_cuda130.so", bytes_of("sm80-zstd-13.2.fatbin"));
  const json report = on_a100({folder.path()}, 0);
  CHECK(statuses(report, folder / "") == words{"bnb/libbnb_cuda118.so native", "lib/cuda_v13/libggml.so native"});
  CHECK(statuses(report, folder / "", "set_aside") ==
        words{"lib/cuda_v12/libggml.so unsupported", "bnb/libbnb_cuda130.so native"});
  cli_json({"check", folder / "lib/", "--gpu", "V100"}, 0);
  CHECK(on_a100({folder / "lib", "--driver", "535"}, 1)["status"] == "unsupported");
  CHECK(on_a100({old, recent}, 1)["status"] == "partial");
  folder.write("bnb/libother_cuda121.so", sm70());
  CHECK(on_a100({folder.path()}, 1)["status"] == "partial");
}

TEST_CASE("Packages are read in place") {
  const test::scratch folder;
  write_packages(folder);
  const auto files_in = [&](const std::string& name, const char* package) {
    const json report = on_a100({folder / name}, 0, {"LC_ALL=C", "TMPDIR=/nonexistent"});
    CHECK(report["devices"][0]["files"].back()["package"] == (package != nullptr ? json(package) : json()));
    return statuses(report, folder / name);
  };
  CHECK(files_in("foo-1.0-py3-none-any.whl", "foo 1.0") == words{"!foo/größe.so native"});
  CHECK(files_in("lib-foo-1.0-h0_1.conda", "lib-foo 1.0") == words{"!lib/libfoo.so native"});
  CHECK(files_in("static.tar.gz", nullptr) == words{"!foo.lib native"});
  CHECK(files_in("nested.tar", "foo 1.0") == words{"!foo-1.0-py3-none-any.whl!foo/größe.so native"});
  CHECK(files_in("image.tar", "bar 2.0") == words{"!lib/replaced.so native", "!site/bar/kept.so native"});
  CHECK(statuses(on_a100({folder / "old-image.tar"}, 1), folder / "old-image.tar") ==
        words{"!lib/replaced.so unsupported", "!site/bar/kept.so native"});
  CHECK_CONTAINS(cli({"check", folder / "old-image.tar", "--gpu", "A100"}).out, "      sharpen(float*, int)\n");
  on_a100({folder / "old-image.tar", "--exclude", "lib"}, 0);
  CHECK(on_a100({folder / "no-code.zip"}, 3)["reason"] == "no_device_code");

  for (const std::string option : {"cjf", "cJf"}) {
    test::succeed(
        {test::cmake(), "-E", "chdir", folder.path(), test::cmake(), "-E", "tar", option, option, "stored.zip"});
    CHECK(files_in(option, nullptr) == words{"!stored.zip!foo/größe.so native"});
  }
}

TEST_CASE("A large file in a package reads as it does on disk") {
  const test::scratch folder;
  std::string bytes;
  while (bytes.size() < 5000000) bytes += bytes_of("general-12.0.fatbin") + sm70() + bytes_of("concat-13.5.fatbin");
  const std::string path = folder.write("large.fatbin", bytes);
  test::succeed({"tar", "-cf", folder / "a.tar", "-C", folder.path(), "large.fatbin"});
  json files = cli_json({"inspect", path, folder / "a.tar", "--kernels", "--modules"}, 0)["files"];
  files[1]["path"] = path;
  CHECK(files[0] == files[1]);
}

TEST_CASE("A damaged package is an error, and never a pass") {
  const test::scratch folder;
  write_packages(folder);
  CHECK(statuses(on_a100({folder / "garbled.zip"}, 2), folder / "garbled.zip") ==
        words{"!bad\033[2J.so unknown", "!good.so native"});
  CHECK_CONTAINS(cli({"inspect", folder / "lost-layer.tar"}).err, "the image lacks its layer blobs/sha256/3");
  for (const char* name : {"foo-1.0-py3-none-any.whl", "lib-foo-1.0-h0_1.conda", "static.tar.gz", "nested.tar"}) {
    const std::string whole = test::read_bytes(folder / name);
    const test::outcome result = cli({"inspect", folder.write("cut", whole.substr(0, whole.size() / 2))});
    CHECK(result.code == 2);
    CHECK_CONTAINS(result.err, "the package is cut short or garbled");
  }
  std::string flipped = test::read_bytes(folder / "stored.zip");
  flipped[flipped.find(".shstrtab") + 1] = 'S';
  CHECK_CONTAINS(cli({"inspect", folder.write("flipped.zip", flipped)}).err, "CRC");
}

TEST_CASE("What passes a limit is refused, and the limit is named") {
  const test::scratch folder;
  write_packages(folder, "limits");
  std::string deep = "tree";
  for (int level = 0; level < 258; ++level) deep += "/d";
  folder.write(deep, "text");
  const std::map<std::string, std::string> limits{{"deep.tar", "packages nested more than 4 deep"},
                                                  {"huge.tar", "huge.so unpacks to more than 32 GiB"},
                                                  {"many.tar.gz", "more than 1000000 entries"},
                                                  {"tree", "folders are nested more than 256 deep"}};
  for (const auto& [name, limit] : limits) {
    const test::outcome result = cli({"inspect", folder / name});
    CHECK(result.code == 2);
    CHECK_CONTAINS(result.err, limit + ", which is the limit");
  }
}

TEST_CASE("With --deps it finds libraries where the loader does") {
  const test::scratch folder;
  const std::string good = link(folder, "good/libinner.so", "sm80-ptx");
  link(folder, "bad/libinner.so", "sm70");
  const std::string middle = link(folder, "good/libmiddle.so", "", {good, link(folder, "driver/libcuda.so.1", "")});
  const std::string both = "-Wl,-rpath,$ORIGIN/good,";
  const std::string rpath = link(folder, "rpath.so", "sm80-ptx", {middle, both + "--disable-new-dtags"});
  const std::string runpath = link(folder, "runpath.so", "sm80-ptx", {middle, both + "--enable-new-dtags"});
  const words bad{"LD_LIBRARY_PATH=" + folder / "bad"};

  // RPATH serves the libraries of libraries, and comes before the variable. RUNPATH does neither.
  CHECK(statuses(on_a100({rpath, "--deps"}, 0, bad), folder / "") ==
        words{"rpath.so native", "good/libinner.so native"});
  const json report = on_a100({runpath, "--deps"}, 1, bad);
  CHECK(report["status"] == "partial");
  CHECK(statuses(report, folder / "") == words{"bad/libinner.so unsupported", "runpath.so native"});
  const test::outcome missing = cli({"check", runpath, "--deps", "--gpu", "A100"});
  CHECK(missing.code == 3);
  CHECK_CONTAINS(missing.out, "libinner.so is missing: " + middle + " needs it");
  CHECK(cli_json({"check", runpath, "--deps", "--gpu", "P100"}, 1)["status"] == "unsupported");
  CHECK(on_a100({middle, "--deps"}, 1, bad)["status"] == "unsupported");

  // A library for another kind of machine is passed over.
  std::string foreign = test::read_bytes(folder / "bad/libinner.so");
  foreign[18] = 21;
  folder.write("bad/libinner.so", foreign);
  on_a100({runpath, "--deps"}, 0, {"LD_LIBRARY_PATH=" + folder / "bad:" + folder / "good"});

  // The command's own libraries are in the cache.
  CHECK(!test::contains(cli({"inspect", test::built("bin/archcompat"), "--deps"}).out, "missing"));
}

TEST_CASE("With --deps it follows cuDNN to the parts that it opens") {
  const test::scratch folder;
  const std::string cudnn = link(folder, "libcudnn.so.99", "");
  CHECK_CONTAINS(cli({"check", cudnn, "--gpu", "A100"}).out, "add --deps");
  link(folder, "libcudnn_ops.so.99", "general");
  CHECK(statuses(on_a100({cudnn, "--deps"}, 3), folder / "") ==
        words{"libcudnn_graph.so.99 unknown", "libcudnn_ops.so.99 native"});
  link(folder, "libcudnn_graph.so.99", "");
  on_a100({cudnn, "--deps"}, 0);
}

TEST_CASE("A partial verdict names the kernels that fail, and --optional excuses them") {
  const test::scratch folder;
  const std::string mixed = folder.write("mixed", sm80() + sm70());
  CHECK_CONTAINS(cli({"check", mixed, "--gpu", "A100"}).out,
                 "fall back on.\n      image::blur<3>(float*)\n      sharpen(float*, int)\n    1 will load");
  CHECK_CONTAINS(cli({"check", mixed, "--gpu", "A100", "--kernels"}).out,
                 "    fails     sharpen(float*, int)\n    loads     scale\n");
  CHECK(cli_json({"inspect", mixed, "--kernels"}, 0)["files"][0]["kernels"] ==
        json{"image::blur<3>(float*)", "scale", "sharpen(float*, int)"});

  CHECK(on_a100({mixed, "--optional", "image::blur"}, 1)["status"] == "partial");
  const json excused = on_a100({mixed, "--optional", "image::blur", "--optional", "sharp*"}, 0);
  CHECK(excused["devices"][0]["files"][0]["excused"] == 1);
  on_a100({folder.write("a", sm80()), folder.write("b", sm70()), "--optional", "*"}, 0);
  CHECK(cli_json({"check", mixed, "--gpu", "P100", "--optional", "*"}, 1)["status"] == "unsupported");
}

TEST_CASE("A baseline accepts the gaps that it has, and no others") {
  const test::scratch folder;
  const std::string before = folder.write("1.0/libfoo.so.1", sm80() + sm70());
  const std::string saved = folder.write(
      "saved.json", "\xEF\xBB\xBF" + cli({"check", before, "--gpu", "A100", "--gpu", "P100", "--json"}).out + "\r\n");
  const auto check = [&](const std::string& bytes, const char* gpu) {
    return cli({"check", folder.write("2.0/libfoo.so.2", bytes), "--gpu", gpu, "--baseline", saved});
  };
  CHECK(check(sm70() + sm80() + sm80(), "A100").code == 0);
  CHECK(check(sm80() + sm70(), "8.6").code == 1);
  const test::outcome wider = check(sm80() + sm70() + bytes_of("sm70-12.0.fatbin"), "A100");
  CHECK(wider.code == 1);
  CHECK_CONTAINS(wider.out, "      scale\n");
  const test::outcome as_before = check(sm80() + sm70(), "P100");
  CHECK(as_before.code == 0);
  CHECK_CONTAINS(as_before.out, "The baseline accepts the failure on compute capability 6.0.");
  CHECK(check(sm80() + sm70() + bytes_of("general-12.0.fatbin") + bytes_of("library-sm60-12.0.fatbin"), "5.0").code ==
        1);

  // A report that was made under a baseline serves as the next.
  on_a100({before, "--baseline", folder.write("next.json", on_a100({before, "--baseline", saved}, 0).dump())}, 0);
  for (const char* text : {"{}", "[1", R"({"devices": [{"cc": 8}]})"}) {
    const test::outcome result = cli({"check", before, "--gpu", "A100", "--baseline", folder.write("bad.json", text)});
    CHECK(result.code == 2);
    CHECK_CONTAINS(result.err, "is no baseline");
  }
}

TEST_CASE("The bytes of each image add up to the module, and those never picked are named") {
  const std::string path = test::fixture("general-12.0.fatbin");
  const json file = cli_json({"inspect", path, "--gpu", "T4", "--gpu", "8.9"}, 0)["files"][0];
  std::uintmax_t total = 16;
  for (const json& bytes : file["bytes"]) total += bytes.get<std::uintmax_t>();
  CHECK(total == fs::file_size(path));
  CHECK(file["never_picked"] == json{"sm_90"});
  CHECK_CONTAINS(cli({"check", path, "--gpu", "T4", "--gpu", "8.9", "--sizes"}).out, "They never pick sm_90 (2.");
}

TEST_CASE("One of NVIDIA's libraries that is older than the GPU gets a caveat") {
  const test::scratch folder;
  const std::string cufft = folder.write("libcufft.so.12", bytes_of("sm80-ptx-12.0.fatbin"));
  const char* const caveat = "libcufft.so.12 (CUDA 12.0) is older than compute capability 12.0";
  CHECK_CONTAINS(cli({"check", cufft, "--gpu", "RTX 5090"}).out, caveat);
  CHECK(!test::contains(cli({"check", cufft, "--gpu", "RTX 4090"}).out, "is older than"));
  CHECK(!test::contains(cli({"check", test::fixture("sm80-ptx-12.0.fatbin"), "--gpu", "12.0"}).out, "is older than"));
}
