#include "support/json.hpp"

namespace {

using test::json;
using test::words;

const words check{"check", "--archs", "sm_80 compute_80", "--toolkit", "12.4", "--fleet", "-"};

/// Each group of GPUs, as capability, count and status.
json verdicts(const std::string& fleet, int code = 1) {
  CAPTURE(fleet);
  json all = json::array();
  const json report = test::cli_json(check, code, {}, fleet);
  for (const json& device : report["devices"]) all.push_back({device["cc"], device["count"], device["status"]});
  return all;
}

std::string complaint(const std::string& fleet) {
  const test::outcome result = test::cli(check, {}, fleet);
  CHECK(result.code == 2);
  return result.err;
}

std::string probe(const std::string& gpus, int cuda) {
  return test::cli({"probe", "--json"}, test::machine(gpus, cuda)).out;
}

/// Two A100s, and a T4 that the build doesn't cover.
const json usual{{"7.5", 1, "unsupported"}, {"8.0", 2, "native"}};

}  // namespace

TEST_CASE("A fleet's CSV reads the same however it was saved") {
  for (const char* fleet :
       {"name, compute_cap, driver_version\nA100, 8.0, 535.104.05\nA100, 8.0, 535.104.05\nTesla T4, 7.5, 535.104.05\n",
        "NVIDIA A100-SXM4-80GB, 535.104.05\nTesla T4, 535.104.05\nNVIDIA A100-SXM4-80GB, 535.104.05",
        "\xEF\xBB\xBFOur GPUs;;\r\n\r\nName;Compute Cap;Driver "
        "Version\r\nA100;8;535\r\n;;\r\na100;8,0;535\r\nT4;7,5;535\r\n",
        "\"DRIVER_VERSION\"\t\"NAME\"\n\"535.104.05\"\t\"A100\"\n\"535.104.05\"\t\"A100\"\n\"535.104.05\"\t\"T4\"\n",
        "n1: name, compute_cap\nn1: A100, 8.0\nn2: name, compute_cap\nn2: T4, 7.5\nn1: A100, 8.0\n",
        "name,cc,qty,notes\nA100,8.0E+00,2,\"two\nlines\"\nV100,7.0,0,gone\nT4,7.5,1,19\" rack\nTotal,15.5,3,\n",
        "name,gpu,Driver Ver.\nn1,A100,535\nn2,A100,535\nn3,T4,535\n",
        "| host | gpu |\n|---|---|\n| n1 | A100 |\n| n2 | A100 |\n| n3 | T4 |\n"}) {
    CHECK(verdicts(fleet) == usual);
  }
}

TEST_CASE("Probes from many nodes are grouped, failures first") {
  const std::string a100 = probe("A100:8.0", 12020);
  const std::string t4 = probe("Tesla T4:7.5", 12020);
  CHECK(verdicts(a100 + t4 + a100) == usual);
  CHECK(verdicts(" 0: " + a100 + "srun: job 7 queued\n 1: " + t4 + "10: " + a100) == usual);
  CHECK(verdicts(json{json::parse(a100), json::parse(t4), json::parse(a100)}.dump(2)) == usual);

  const std::string text =
      test::cli(check, {}, "n1: " + a100 + "n2: " + a100 + "n3: " + probe("H100:9.0*8", 12020)).out;
  CHECK(text.find("8 of 10 GPUs cannot run this build.\n2 of 10 GPUs can run this build.\n") == 0);
  CHECK_CONTAINS(text, "== 1 node (n3) with 8 x H100\n");
  CHECK_CONTAINS(text, "== 2 nodes (n1, n2), each with 1 x A100\n");
}

TEST_CASE("Kubernetes nodes are read by their labels") {
  const auto node = [](const char* name, const char* product, const char* major_number, const char* minor_number,
                       const char* count) {
    const json labels{{"nvidia.com/gpu.product", product},
                      {"nvidia.com/gpu.compute.major", major_number},
                      {"nvidia.com/gpu.compute.minor", minor_number},
                      {"nvidia.com/gpu.count", count},
                      {"nvidia.com/cuda.driver.major", "535"},
                      {"nvidia.com/cuda.driver.minor", "104"},
                      {"nvidia.com/cuda.driver.rev", "05"}};
    return json{{"kind", "Node"}, {"metadata", {{"name", name}, {"labels", labels}}}};
  };
  const json cpu{{"kind", "Node"}, {"metadata", {{"name", "control"}, {"labels", json::object()}}}};
  const json list{
      {"kind", "List"},
      {"items", {node("a", "NVIDIA-A100-SXM4-80GB", "8", "0", "2"), cpu, node("b", "Tesla-T4", "7", "5", "1")}}};
  CHECK(verdicts(list.dump(4)) == usual);
  CHECK(test::cli_json(check, 1, {}, list.dump())["groups"][0]["driver"]["version"] == "535.104.05");
  CHECK_CONTAINS(complaint(cpu.dump()), "nvidia.com/gpu.product");
  CHECK_CONTAINS(complaint(list.dump(4).substr(0, 700)), "cut short");
}

TEST_CASE("A fleet with a gap never passes") {
  const std::string a100 = probe("A100:8.0", 12020);
  CHECK(verdicts(a100, 0).size() == 1);
  CHECK(verdicts("n1: A100, 8.0\nn2: Field \"compute_cap\" is not a valid field to query.\n", 3).size() == 1);
  CHECK(test::cli_json(check, 1, {}, "GPU,Installed driver\nA100,470.57.02\n")["reason"] == "driver_too_old");
  CHECK(test::cli_json(check, 3, {}, a100 + "n2: ssh: connect to host n2 port 22: Connection refused\n")["unanswered"]
            .size() == 1);
  CHECK(test::cli_json(check, 1, {}, a100 + probe("", 12020))["reason"] == "no_device");
  CHECK_CONTAINS(complaint(a100 + a100.substr(0, 70)), "line 2");
  CHECK_CONTAINS(complaint("name,driver_version\nA100,535\nGT 730,470\n"), "line 3");
  CHECK_CONTAINS(complaint("name,compute_cap\nA100,eight\n"), "eight");
  CHECK_CONTAINS(complaint("name,compute_cap\n"), "no GPU");
  CHECK_CONTAINS(complaint("apples,pears\n1,2\n"), "no column of GPUs");
}

TEST_CASE("Stored probes and fleet files of format 1 open whole") {
  const std::string stored =
      R"({"schema":1,"driver":{"version":"535.104.05","cuda":"12.2"},)"
      R"("devices":[{"index":0,"name":"A100","cc":"8.0"}],"jit":{"forced":true,"disabled":false},"reason":null,"host":"n1"})";
  const json report = test::cli_json(check, 1, {}, stored);
  CHECK(report["reason"] == "ptx_too_new");
  CHECK(report["groups"][0]["nodes"] == json{"n1"});

  const auto saved = [](const std::string& name) {
    return test::read_bytes(test::source("tests/command/fleets/" + name));
  };
  CHECK(verdicts(saved("probes-1.jsonl"), 0) == json::array({{"8.0", 2, "native"}}));
  CHECK(verdicts(saved("nodes.json")) == json::array({{"7.5", 2, "unsupported"}}));
  CHECK(verdicts(saved("nodes.csv")).size() == 4);
}

TEST_CASE("plan covers a fleet") {
  const words plan{"plan", "--toolkit", "12.4", "--fleet", "-"};
  CHECK(test::cli_json(plan, 0, {}, "name\nA100\nA10\nT4\n")["images"] == json{"sm_75", "sm_80", "compute_80"});
}

TEST_CASE("The matrix has a row for each generation") {
  const words matrix{"check", "--archs", "70-real;80", "--toolkit", "12.4", "--matrix"};
  std::map<std::string, std::string> status_of;
  const json report = test::cli_json(matrix, 0);
  for (const json& device : report["devices"]) status_of[device["cc"]] = device["status"];
  CHECK(status_of["6.1"] == "unsupported");
  CHECK(status_of["7.5"] == "native");
  CHECK(status_of["12.0"] == "jit");

  words markdown = matrix;
  markdown.emplace_back("--markdown");
  const words lines = test::split(test::cli(markdown).out, '\n');
  CHECK(lines[1].find("| ---") == 0);
  CHECK_CONTAINS(test::cli(matrix).out, "yes, after JIT");
}
