#include <sys/stat.h>
#include <unistd.h>

#include "support/json.hpp"

namespace {

using test::json;
using test::words;

/// Toolkits 11.2, 12.1 and 12.2, and a conda environment with PyTorch for 11.3, on a driver for 12.2.
class workstation {
 public:
  workstation() {
    for (const std::string version : {"11.2", "12.1", "12.2"}) {
      program("cuda-" + version + "/bin/nvcc", "Cuda compilation tools, release " + version);
    }
    program("bin/gcc", "gcc (Debian 10.2.1-6) 10.2.1 20210110");
    folder.write("env/conda-meta/cudatoolkit-11.3.1-h2bc3f7f_2.json", "{}");
    folder.write(torch + "/version.py", "__version__ = '1.12.1'\ncuda = '11.3'\nraise SystemExit('imported')\n");
    folder.write(torch + "/lib/kernels.fatbin", test::read_bytes(test::fixture("sm80-ptx-12.0.fatbin")));
  }

  void program(const std::string& name, const std::string& banner) const {
    REQUIRE(chmod(folder.write(name, "#!/bin/sh\necho '" + banner + "'\n").c_str(), 0755) == 0);
  }

  /// A later entry in `more` replaces one of these.
  [[nodiscard]] words environment(const words& more = {}) const {
    words all{"PATH=" + folder / "cuda-12.1/bin:" + folder / "bin", "CONDA_PREFIX=" + folder / "env",
              "HOME=" + folder.path()};
    for (const char* name : {"CUDA_HOME=", "CUDA_PATH=", "VIRTUAL_ENV=", "CC=", "CXX=", "CUDAHOSTCXX=", "NVCC_CCBIN="})
      all.emplace_back(name);
    all.insert(all.end(), more.begin(), more.end());
    return test::machine("NVIDIA GeForce RTX 3090:8.6", 12020, all);
  }

  [[nodiscard]] json extension(const words& more) const {
    return test::cli_json({"doctor"}, 0, environment(more))["extension_build"];
  }

  const test::scratch folder;
  const std::string torch = "env/lib/python3.9/site-packages/torch";
};

}  // namespace

TEST_CASE("doctor tells the driver, the toolkits and PyTorch's CUDA apart") {
  const workstation pc;
  const json report = test::cli_json({"doctor"}, 0, pc.environment());
  CHECK(report["status"] == "native");
  CHECK(report["extension_build"]["status"] == "mismatch");
  json own = json::array();
  for (const json& each : report["toolkits"]) {
    if (test::contains(each["path"], pc.folder.path()))
      own.push_back({each["version"], each["selected"], each["has_nvcc"]});
  }
  CHECK(own == json{{"12.1", true, true}, {"11.2", false, true}, {"12.2", false, true}, {"11.3", false, false}});

  const std::string text = test::cli({"doctor"}, pc.environment()).out;
  CHECK_CONTAINS(text, "CUDA 12.2) is fine");
  CHECK_CONTAINS(text, "conda's package has no nvcc");
  CHECK_CONTAINS(text, "point CUDA_HOME at a CUDA 11.x toolkit, best 11.3");
  CHECK_CONTAINS(text, "export CUDA_HOME=" + pc.folder / "cuda-11.2");
}

TEST_CASE("An extension's build turns on the nvcc that is picked, and on the host compiler") {
  const workstation pc;
  CHECK(pc.extension({"CUDA_HOME=" + pc.folder / "cuda-11.2"})["status"] == "warning");
  CHECK(pc.extension({"CUDA_PATH=" + pc.folder / "cuda-11.2"})["nvcc"] == "11.2");
  CHECK(pc.extension({"CUDA_HOME=" + pc.folder / "env"})["status"] == "no_compiler");
  CHECK(pc.extension({"CUDA_HOME=" + pc.folder / "nowhere"})["status"] == "no_compiler");
  pc.folder.write(pc.torch + "/version.py", "cuda = '7.0'");
  CHECK(pc.extension({"PATH=" + pc.folder / "bin"})["status"] == "no_compiler");
  pc.folder.write(pc.torch + "/version.py", "cuda = '11.3'");

  pc.program("other/bin/nvcc", "a banner that tells nothing");
  const std::string home = "CUDA_HOME=" + pc.folder / "other";
  CHECK(pc.extension({home})["status"] == "warning");
  pc.folder.write("other/version.json",
                  "{\n \"cuda\" : {\n  \"name\" : \"CUDA SDK\",\n  \"version\" : \"11.3.1\"\n }\n}");
  CHECK(pc.extension({home})["status"] == "ok");
  CHECK(pc.extension({home, "PATH=" + pc.folder / "other/bin"})["advice"][0]["action"] == "install_host_compiler");

  CHECK(pc.extension({home, "CC=/nowhere/gcc-10"})["status"] == "no_compiler");

  pc.program("new/g++", "g++ (GCC) 13.2.1 20231205 (Red Hat 13.2.1-6)");
  const json too_new = pc.extension({home, "CC=" + pc.folder / "new/g++ -pthread"});
  CHECK(too_new["status"] == "mismatch");
  CHECK(too_new["advice"][0]["text"] == "set CC and CXX to GCC 10 or older");
  CHECK_CONTAINS(pc.extension({"CC=" + pc.folder / "new/g++"})["advice"][0]["text"],
                 "GCC 10 or older, as CUDA 11.2 demands");
}

TEST_CASE("doctor finds pip's toolkit, and PyTorch from a path inside it") {
  const workstation pc;
  const std::string packages = "venv/lib/python3.12/site-packages/";
  pc.folder.write(packages + "nvidia_cuda_runtime_cu12-12.4.127.dist-info/METADATA", "");
  pc.folder.write(packages + "torch/version.py", "cuda: Optional[str] = '12.1'\n");
  const json report = test::cli_json({"doctor"}, 3, pc.environment({"VIRTUAL_ENV=" + pc.folder / "venv"}));
  CHECK(report["extension_build"]["status"] == "ok");
  CHECK(report["toolkits"].back()["source"] == "pip");
  CHECK(report["toolkits"].back()["version"] == "12.4");

  const words by_path{"doctor", pc.folder / (pc.torch + "/lib/kernels.fatbin"), "--gpu", "V100"};
  CHECK(test::cli_json(by_path, 1, pc.environment({"CONDA_PREFIX="}))["extension_build"]["built_with"] == "11.3");
}

TEST_CASE("doctor sees a PyTorch that is inherited, has no CUDA, or is too old for the GPU") {
  const workstation pc;
  pc.folder.write("venv/pyvenv.cfg", "home = " + pc.folder / "env/bin\ninclude-system-site-packages = true\n");
  CHECK(pc.extension({"VIRTUAL_ENV=" + pc.folder / "venv"})["built_with"] == "11.3");

  pc.folder.write(pc.torch + "/version.py", "cuda = '12.1'\n");
  const json newer_gpu = test::cli_json({"doctor", "--gpu", "RTX 5090"}, 0, pc.environment())["extension_build"];
  CHECK(newer_gpu["status"] == "warning");
  CHECK_CONTAINS(newer_gpu["advice"][0]["text"], "TORCH_CUDA_ARCH_LIST=9.0+PTX");

  pc.folder.write(pc.torch + "/version.py", "cuda: Optional[str] = None\n");
  CHECK_CONTAINS(pc.extension({})["causes"][0], "without CUDA");
}

TEST_CASE("PyTorch falls back on the toolkit in /usr/local/cuda") {
  const workstation pc;
  const json usual_place =
      test::cli_json({"doctor"}, 0, pc.environment({"CUDA_HOME=/usr/local/cuda"}))["extension_build"]["nvcc"];
  SKIP_IF(usual_place.is_null(), "there is no nvcc in /usr/local/cuda");
  pc.folder.write(pc.torch + "/version.py", "cuda = " + usual_place.dump());
  CHECK(pc.extension({"PATH=" + pc.folder / "bin"})["nvcc"] == usual_place);
}

TEST_CASE("doctor names a library that shadows the driver") {
  const workstation pc;
  const std::string library = test::read_bytes(test::built("tests/doubles/cuda/libcuda.so.1"));
  pc.folder.write("compat/libcuda.so.1", library);
  const words compat = pc.environment({"LD_LIBRARY_PATH=" + pc.folder / "compat", "DOUBLE_INIT_ERROR=804"});
  CHECK(test::cli_json({"doctor"}, 1, compat)["driver_library"]["kind"] == "compat");
  CHECK_CONTAINS(test::cli({"doctor"}, compat).out, "since LD_LIBRARY_PATH has " + pc.folder / "compat");
  CHECK(test::cli_json({"doctor"}, 0, pc.environment())["driver_library"]["kind"] == "driver");

  const std::string stub = test::dependency("drivers", "stubs/libcuda.so");
  SKIP_IF(stub.empty(), "the toolkit's stub is not installed");
  pc.folder.write("stubs/libcuda.so.1", test::read_bytes(stub));
  const json report = test::cli_json({"doctor"}, 1, pc.environment({"LD_LIBRARY_PATH=" + pc.folder / "stubs"}));
  CHECK(report["reason"] == "stub_driver");
  CHECK(report["driver_library"]["kind"] == "stub");
}
