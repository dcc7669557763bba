#include "support/json.hpp"

namespace {

using test::json;
using test::words;

std::string log_named(const std::string& name) {
  return test::read_bytes(test::source("tests/command/logs/" + name + ".txt"));
}

json explain(const std::string& text, int code, words options = {}) {
  options.insert(options.begin(), {"explain", "-"});
  CAPTURE(text);
  return test::cli_json(options, code, {}, text);
}

std::string reply(const std::string& text) { return test::cli({"explain", "-"}, {}, text).out; }

/// The values of one kind of fact.
words found(const std::string& text, const char* kind) {
  words values;
  const json report = json::parse(test::cli({"explain", "-", "--json"}, {}, text).out);
  for (const json& fact : report["facts"]) {
    if (fact["kind"] == kind) values.push_back(fact["value"]);
  }
  return values;
}

std::string each_line(const std::string& text, const std::string& before, const std::string& after = "\n") {
  std::string changed;
  for (const std::string& line : test::split(text, '\n')) changed.append(before).append(line).append(after);
  return changed;
}

std::string utf16(const std::string& ascii, bool big_endian, bool marked) {
  std::string bytes = !marked ? "" : big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

const std::string rtx3090 = "GPU 0: NVIDIA GeForce RTX 3090 (UUID: GPU-1)\n";
const std::string no_kernel = "CUDA error: no kernel image is available for execution on the device\n";

}  // namespace

TEST_CASE("PyTorch's warning on an A100 leads to a build with CUDA 11.0") {
  const json report = explain(log_named("a100-torch-10.2"), 1);
  CHECK(report["reason"] == "no_image");
  CHECK(report["devices"][0]["advice"][0]["oldest_toolkit"] == "11.0");
  const std::string text = reply(log_named("a100-torch-10.2"));
  CHECK(text.find("A100-SXM4-40GB (compute capability 8.0) cannot run this program.") == 0);
  CHECK_CONTAINS(text, "line 3    archs: sm_37 sm_50 sm_60 sm_70");
  CHECK_CONTAINS(text, "line 6    built with CUDA: 10.2");
}

TEST_CASE("A version mismatch is the toolkit's fault, and not the driver's") {
  const json report = explain(log_named("extension-mismatch"), 3);
  CHECK(report["extension_build"]["status"] == "mismatch");
  CHECK_CONTAINS(report["extension_build"]["advice"][0]["text"], "CUDA_HOME at a CUDA 11.x toolkit, best 11.3");
  const std::string text = reply(log_named("extension-mismatch"));
  CHECK_CONTAINS(text, "The driver (535.104.05, CUDA 12.2) is fine");
  CHECK_CONTAINS(text, "conda's package has no nvcc");
  CHECK_CONTAINS(text, "`export CUDA_HOME=/usr/local/cuda-11.2`");
}

TEST_CASE("PyTorch's refusal is a mismatch, however little else the text has") {
  const std::string refusal =
      "torch 1.12.1+cu113\nRuntimeError: The detected CUDA version mismatches the version that was used\n";
  CHECK(explain(refusal, 3)["extension_build"]["status"] == "mismatch");
  CHECK(explain(refusal + "PATH=/usr/local/cuda-12.1/bin:/usr/local/cuda-11.2/bin", 3)["extension_build"]["nvcc"] ==
        "12.1");
  CHECK(explain(refusal + "/usr/local/cuda-11.8/bin/nvcc", 3)["extension_build"]["status"] == "mismatch");
  CHECK(explain("The detected CUDA version (11.8) has a minor version mismatch with PyTorch (11.7)",
                3)["extension_build"]["status"] == "warning");
}

TEST_CASE("A build without CUDA is told so, and asked for nothing") {
  const json report = explain(rtx3090 + "AssertionError: Torch not compiled with CUDA enabled", 3);
  CHECK(report["reason"] == "no_device_code");
  CHECK(report["missing"].empty());
  CHECK_CONTAINS(report["reply"], "Fix: install a build that was made with CUDA");
}

TEST_CASE("Without a list, a GTX 660 gets what is known and a question") {
  const json report = explain(log_named("gtx660-no-list"), 3);
  CHECK(report["status"] == "unknown");
  CHECK(report["devices"][0]["cc"] == "3.0");
  CHECK(report["missing"] == json{"archs"});
  CHECK_CONTAINS(reply(log_named("gtx660-no-list")), "No toolkit after CUDA 10.2 can target it");
  CHECK(explain(log_named("gtx660-no-list"), 1, {"--archs", "sm_37 sm_50"})["reason"] == "no_image");
  CHECK(explain(log_named("gtx660-no-list") + "torch 1.7.1+cu110\n", 1)["reason"] == "no_image");
}

TEST_CASE("A build that covers the GPU points at another cause") {
  const json report = explain(log_named("a6000-own-check"), 0);
  CHECK(report["status"] == "native");
  CHECK(report["likely_causes"][0]["kind"] == "own_check");
  CHECK_CONTAINS(reply(log_named("a6000-own-check")), "the program's own check of the GPU, is_sm80 (line 10)");

  const std::string covered = rtx3090 + "['sm_80', 'sm_86']\n";
  CHECK(explain(covered + no_kernel, 0)["likely_causes"][0]["kind"] == "other_code");
  CHECK(explain(covered + "Found no NVIDIA driver on your system.", 0)["likely_causes"][0]["kind"] == "container");
  CHECK(explain(covered + "torch 2.1.0+cu121\nDriver Version: 535.104.05\ncudaErrorInsufficientDriver",
                0)["likely_causes"][0]["kind"] == "container");
  CHECK_CONTAINS(reply("Tesla T4\n['sm_75']\nExpected is_sm80 || is_sm90 to be true"), "The GPU is older than that");
  CHECK(explain(covered, 0)["likely_causes"].empty());
  CHECK_CONTAINS(reply(covered + no_kernel + "export TORCH_CUDA_ARCH_LIST=\"7.0 7.5\"\n"),
                 "sm_70 sm_75 (line 4) doesn't cover");
}

TEST_CASE("How a log was pasted changes nothing") {
  for (const char* name : {"a100-torch-10.2", "extension-mismatch", "gtx660-no-list", "a6000-own-check", "ollama"}) {
    const std::string text = log_named(name);
    const auto answer = [](const std::string& pasted) {
      json report = json::parse(test::cli({"explain", "-", "--json"}, {}, pasted).out);
      for (json& fact : report["facts"]) fact = {fact["kind"], fact["value"]};
      return json{report["status"], report["devices"], report["facts"], report["extension_build"]};
    };
    const json expected = answer(text);
    for (const std::string& pasted :
         {"```console\n" + text + "```\n", each_line(text, "> > "), each_line(text, "\x1B[1;31m", "\x1B[0m\n"),
          each_line(text, "2026-03-04T05:06:07.123Z "), each_line(text, "[2026-03-04 05:06:07,123] INFO "),
          each_line(text, "[rank0]: "), each_line(text, "", "\r\n"), each_line(text, "    ", "  \n\n"),
          "\xEF\xBB\xBF" + text, utf16(text, false, true), utf16(text, true, true), utf16(text, false, false)}) {
      CAPTURE(pasted);
      CHECK(answer(pasted) == expected);
    }
  }
}

TEST_CASE("GPUs are read from every tool's wording") {
  const std::pair<const char*, const char*> cases[] = {
      {"|   0  Tesla M2090              | 0000:03:00.0     Off |      0 |", "Tesla M2090 (2.0)"},
      {"|   1  Tesla V100-SXM2...  On   | 00000000:1B:00.0 Off |      0 |", "Tesla V100-SXM2... (7.0)"},
      {"|   0  GeForce GTX 108... WDDM  | 00000000:01:00.0  On |    N/A |", "GeForce GTX 108... (6.1)"},
      {"|   0  NVIDIA GeForce ...  Off  | 00000000:01:00.0  On |    N/A |", "NVIDIA GeForce ..."},
      {"0 NVIDIA H100 80GB HBM3 On 00000000:18:00.0 Off 0", "NVIDIA H100 80GB HBM3 (9.0)"},
      {"GPU 0,1,2,3   GeForce RTX 2080 Ti (arch=7.5)", "GeForce RTX 2080 Ti (7.5)"},
      {"GPU 3: Tesla T4 (UUID: GPU-3f)", "Tesla T4 (7.5)"},
      {"GPU models and configuration: GPU 0: NVIDIA L4", "NVIDIA L4 (8.9)"},
      {"name, compute_cap, driver_version\nNVIDIA Z9000, 14.0, 700.10", "NVIDIA Z9000 (14.0)"},
      {"NVIDIA A10G, 8.6, 535.104.05", "NVIDIA A10G (8.6)"},
      {"Found GPU0 GeForce GT 730 which is of cuda capability 3.5.", "GeForce GT 730 (3.5)"},
      {"UserWarning: Found GPU0 Orin which is of compute capability (CC) 8.7.", "Orin (8.7)"},
      {"x.py:1: UserWarning: NVIDIA B200 with CUDA capability sm_100 is not compatible", "NVIDIA B200 (10.0)"},
      {"  Device 0: NVIDIA GeForce RTX 4060 Ti, compute capability 8.9, VMM: yes", "NVIDIA GeForce RTX 4060 Ti (8.9)"},
      {"msg=x library=CUDA compute=12.0 name=CUDA0 description=\"NVIDIA GeForce RTX 5080\"",
       "NVIDIA GeForce RTX 5080 (12.0)"},
      {">>> torch.cuda.get_device_capability()\n(7, 5)", "7.5"}};
  for (const auto& [text, gpu] : cases) CHECK(found(text, "gpu") == words{gpu});
  for (const char* text :
       {"|    0   N/A  N/A      1234    C+G   C:\\app.exe      N/A      |", "requires compute capability 8.0 or higher",
        "if torch.cuda.get_device_capability() >= (8, 0):", "library=rocm compute=10.3 name=1002:73bf"}) {
    CHECK(found(text, "gpu").empty());
  }
}

TEST_CASE("Mentions of one GPU are joined, and a name that is cut too short is asked for") {
  const std::string cut = "|   0  NVIDIA GeForce ...  Off  | 00000000:01:00.0  On |    N/A |\n['sm_86']\n";
  CHECK(explain(cut, 3)["missing"] == json{"gpu"});
  const json joined = explain(cut + "_CudaDeviceProperties(name='NVIDIA GeForce RTX 3060', major=8, minor=6)", 0);
  CHECK(joined["devices"].size() == 1);
  CHECK(joined["devices"][0]["name"] == "NVIDIA GeForce RTX 3060");
  CHECK(explain(cut + "GPU 1: NVIDIA A10 (UUID: x)", 3)["missing"] == json{"gpu"});
  CHECK(explain(cut + "GPU 1: Tesla T4 (UUID: x)", 1)["reason"] == "no_image");

  const json query = explain(
      "Device 0: \"GeForce GT 730\"\n  CUDA Driver Version / Runtime Version   11.4 / 10.2\n"
      "  CUDA Capability Major/Minor version number:    3.5\n",
      0, {"--archs", "sm_35"});
  CHECK(query["devices"].size() == 1);
  CHECK(query["driver"]["cuda"] == "11.4");
}

TEST_CASE("The things that are called CUDA version are told apart") {
  const std::string text =
      "PyTorch version: 2.0.1+cu117\nCUDA used to build PyTorch: 11.7\nCUDA runtime version: 12.3.107\n"
      "Nvidia driver version: 545.23.08\nCUDA Version 12.1.1\n| NVIDIA-SMI 615.20  KMD Version: 615.20  CUDA UMD "
      "Version: 13.4 |\n"
      "  For CUDA 12.6 use pip install torch==2.14.0+cu126\n";
  CHECK(found(text, "toolkit") == words{"11.7", "11.7"});
  CHECK(found(text, "nvcc") == words{"12.3"});
  CHECK(found(text, "driver_cuda") == words{"13.4"});
  CHECK(found("| NVIDIA-SMI 384.130   Driver Version: 384.130 |", "driver_cuda").empty());
  CHECK(found("The NVIDIA driver on your system is too old (found version 10010).", "driver_cuda") == words{"10.1"});
}

TEST_CASE("A wheel's tag tells the toolkit, and never the archs") {
  const json report = explain(rtx3090 + "torch 1.9.0+cu102\n" + no_kernel, 3);
  CHECK(report["missing"] == json{"archs"});
  CHECK(report["command"] == "python -c \"import torch; print(torch.__config__.show())\"");
  CHECK(explain("torch 2.9.0+cu130\nDriver Version: 535.104.05\n", 1)["reason"] == "driver_too_old");
}

TEST_CASE("A partial list proves only what it can") {
  const std::string range =
      "Minimum and Maximum cuda capability supported by this version of PyTorch is\n(7.0) - (12.0)\n";
  CHECK(explain("Found GPU0 X which is of cuda capability 6.1.\n" + range, 1)["reason"] == "no_image");
  CHECK(explain("Found GPU0 X which is of cuda capability 9.0.\n" + range, 3)["missing"] == json{"archs"});
  CHECK(explain("Found GPU0 NVIDIA GB10 which is of cuda capability 12.1.\n" + range, 0)["likely_causes"][0]["kind"] ==
        "own_check");
  CHECK(explain("GTX 660\nThe minimum cuda capability that we support is 3.5.", 1)["reason"] == "no_image");
  CHECK(explain(log_named("ollama"), 1)["reason"] == "no_image");
  CHECK(explain(rtx3090 + "CUDA : ARCHS = 520,860 | USE_GRAPHS = 1", 3)["status"] == "unknown");
  CHECK(explain(rtx3090 + "['sm_50', 'sm_60', ...", 3)["status"] == "unknown");
}

TEST_CASE("Whole lists are read in each form") {
  const std::string bullets =
      "- 7.0 which supports hardware CC >=7.0,<8.0 except {7.2}\n- 7.5 which supports hardware CC >=7.5,<8.0\n";
  CHECK(explain(rtx3090 + bullets, 1)["reason"] == "no_image");
  CHECK(explain(rtx3090 + bullets + "- 7.5 which supports hardware CC >=7.5,<8.0\n", 0)["status"] == "jit");
  CHECK(explain(rtx3090 + "['sm_50',\n 'sm_60',\n 'sm_80']", 0)["status"] == "native");
  CHECK(explain(rtx3090 + "install supports CUDA capabilities sm_37\nsm_50 compute_37.", 0)["status"] == "jit");
  CHECK(explain(rtx3090 + "nvcc -gencode arch=compute_70,code=sm_70 \\\n  -gencode arch=compute_80,code=sm_80 a.cu",
                0)["status"] == "native");
  CHECK(explain(rtx3090 + "cmake .. -DCMAKE_CUDA_ARCHITECTURES=89 -DX=1", 1)["reason"] == "no_image");
}

TEST_CASE("cuobjdump's listings are judged with what they leave out") {
  const std::string cubin = "ELF file    1: app.1.sm_70.cubin\n";
  CHECK(explain(rtx3090 + cubin, 3)["status"] == "unknown");
  CHECK(explain(rtx3090 + "$ cuobjdump -lelf -lptx app\n" + cubin, 1)["reason"] == "no_image");
  CHECK(explain(rtx3090 + cubin + "PTX file    1: app.1.sm_70.ptx\n", 0)["status"] == "jit");
  CHECK(explain(rtx3090 + cubin + cubin + cubin + "ELF file    4: app.4.sm_80.cubin\n", 3)["status"] == "unknown");

  CHECK(explain(rtx3090 + cubin + "ELF file    2: app.2.sm_80.cubin\n" + no_kernel, 3)["missing"] == json{"archs"});

  SKIP_IF(test::cuobjdump().empty(), "there is no cuobjdump");
  const std::string listing = test::succeed({test::cuobjdump(), test::fixture("sm80-ptx-12.0.fatbin")}).out;
  CHECK(found(listing, "archs") == words{"sm_80 compute_80"});
  CHECK(explain(listing, 1, {"--gpu", "H100", "--driver", "520"})["reason"] == "ptx_too_new");
}

TEST_CASE("Errors are known by number, name and message") {
  for (const char* text : {"CUDA error 209", "cudaErrorNoKernelImageForDevice", "CUDA_ERROR_NO_BINARY_FOR_GPU",
                           "a.cu:7 code=209(cudaError)", "cuda runtime error (48) : no kernel image is available"}) {
    CHECK(found(text, "error") == words{"209 (cudaErrorNoKernelImageForDevice)"});
  }
  for (const char* text : {"HTTP error 500", "make: *** [ggml-cuda.o] Error 100", "CUDA error 2", "urllib error 803",
                           "'apt-get install cuda' returned a non-zero code: 100"})
    CHECK(found(text, "error").empty());
  CHECK(explain("Error 804: forward compatibility was attempted on non supported HW", 1)["reason"] ==
        "driver_mismatch");
  CHECK(explain("CUDA driver is a stub library", 1)["reason"] == "stub_driver");
  CHECK(explain("cudaGetDeviceCount returned 100", 1)["reason"] == "no_device");
  CHECK_CONTAINS(explain("cudaGetDeviceCount returned 35", 3)["reply"], "no driver at all");

  const std::string too_new =
      rtx3090 + "nvcc -arch=sm_75 a.cu\nthe provided PTX was compiled with an unsupported toolchain.\n";
  CHECK_CONTAINS(reply("Tesla T4\nCUDA error 222\nDriver Version: 550.54.15\ntorch 2.4.0+cu125"),
                 "build with sm_75 among the targets, or update to driver 555");
  CHECK(explain(too_new, 3)["missing"] == json{"driver", "toolkit"});
  CHECK(explain(too_new + "Driver Version: 535.104.05\nCuda compilation tools, release 12.4, V12.4.131", 1)["reason"] ==
        "ptx_too_new");
}

TEST_CASE("A target that nvcc refuses gets the toolkits that take it") {
  const std::string refused = "nvcc fatal   : Unsupported gpu architecture ";
  const json too_new = explain(refused + "'compute_86'\nCuda compilation tools, release 11.0, V11.0.221", 1);
  CHECK(too_new["status"] == "refused");
  CHECK(too_new["advice"][0]["text"] == "build with CUDA 11.1 or later");
  CHECK_CONTAINS(too_new["advice"][1]["text"], "sm_80");
  CHECK(explain(refused + "'compute_61'\nGeForce GTX 1080", 1)["advice"][0]["newest_toolkit"] == "12.9");
  CHECK_CONTAINS(reply(refused + "'compute_35'"), "No toolkit after CUDA 11.8");
  CHECK_CONTAINS(reply(refused + "'compute_native'"), "names no target");
}

TEST_CASE("Facts that disagree settle nothing, unless the answer is the same") {
  const std::string two = "['sm_70']\n['sm_70', 'sm_80']\n";
  CHECK_CONTAINS(explain(rtx3090 + two, 3)["reply"], "sm_70 on line 2; sm_70 sm_80 on line 3");
  CHECK(explain(rtx3090 + two, 0, {"--archs", "sm_80"})["status"] == "native");
  CHECK(explain(rtx3090 + two, 3)["command"].is_null());
  CHECK(explain(two, 0, {"--gpu", "V100"})["status"] == "native");
  const std::string drivers =
      rtx3090 + "['sm_80']\ntorch 2.1.0+cu121\nDriver Version: 470.57.02\nDriver Version: 535.104.05\n";
  CHECK(explain(drivers, 3)["missing"] == json{"driver"});
  CHECK(explain(drivers, 1, {"--driver", "470"})["reason"] == "driver_too_old");
}

TEST_CASE("Text without facts is unknown, and what is no text is an error") {
  CHECK(explain("it doesn't work\n", 3)["missing"] == json{"gpu", "archs"});
  CHECK(explain(std::string(300000, '(') + "GPU 0: " + std::string(300000, '1'), 3)["facts"].empty());
  CHECK_CONTAINS(test::cli({"explain", "-"}, {}, "").err, "empty");
  CHECK_CONTAINS(test::cli({"explain", test::fixture("sm80-12.0.o")}).err, "not text");
  CHECK(test::cli({"explain", "no-such-log"}).code == 2);
  CHECK_FALSE(test::contains(reply("GPU 0: \x1B]0;x\x07 (UUID: 1)"), "\x1B"));
}
