#include "support/support.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace test {

namespace fs = std::filesystem;

namespace {

std::string if_present(const std::string& path) { return fs::exists(path) ? path : ""; }

std::vector<char*> pointers_to(const words& strings) {
  std::vector<char*> pointers;
  for (const std::string& each : strings) pointers.push_back(const_cast<char*>(each.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

words environment_with(const words& added) {
  std::map<std::string, std::string> by_name;
  const auto name_of = [](const std::string& entry) { return entry.substr(0, entry.find('=')); };
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name = name_of(*entry);
    const bool steers = name.rfind("CUDA_", 0) == 0 || name.rfind("NVCC_", 0) == 0 || name == "ARCHCOMPAT_GUARD";
    if (!steers) by_name[name] = *entry;
  }
  for (const std::string& entry : added) by_name[name_of(entry)] = entry;
  words all;
  for (const auto& each : by_name) all.push_back(each.second);
  return all;
}

}  // namespace

std::string source(const std::string& path) { return SOURCE_DIR "/" + path; }
std::string built(const std::string& path) { return BUILD_DIR "/" + path; }
std::string fixture(const std::string& name) { return source("tests/fixtures/" + name); }
std::string nvcc() { return if_present(NVCC); }
std::string clang() { return if_present(CLANG); }
std::string cxx() { return CXX; }

std::string dependency(const std::string& package, const std::string& ending) {
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(DEPS_DIR "/" + package, absent)) {
    std::string path = entry.path();
    if (path.size() > ending.size() && path.compare(path.size() - ending.size(), ending.size(), ending) == 0)
      return path;
  }
  return {};
}

std::string read_bytes(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("can't read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

words split(const std::string& text, char separator) {
  words parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

std::vector<std::map<std::string, std::string>> table(const std::string& name) {
  const words lines = split(read_bytes(source("tests/data/" + name)), '\n');
  const words columns = split(lines.at(0), '\t');
  std::vector<std::map<std::string, std::string>> rows(lines.size() - 1);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    words cells = split(lines[row + 1], '\t');
    cells.resize(columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) rows[row][columns[i]] = cells[i];
  }
  return rows;
}

scratch::scratch() : path_(fs::canonical(fs::temp_directory_path()) / "archcompat-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("can't make " + path_);
}

scratch::~scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string scratch::write(const std::string& name, const std::string& bytes) const {
  std::string path = *this / name;
  fs::create_directories(fs::path(path).parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

outcome run(const words& command, const words& environment, const std::string& input) {
  const scratch streams;
  const words names{streams.write("in", input), streams.write("out", ""), streams.write("err", "")};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (std::size_t i = 0; i < names.size(); ++i) {
    posix_spawn_file_actions_addopen(&actions, static_cast<int>(i), names[i].c_str(), O_RDWR | O_APPEND, 0);
  }
  const words variables = environment_with(environment);
  pid_t child = 0;
  const int error = posix_spawnp(&child, command.at(0).c_str(), &actions, nullptr, pointers_to(command).data(),
                                 pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) != child) throw std::runtime_error("can't run " + command[0]);
  outcome result{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_bytes(names[1]),
                 read_bytes(names[2])};
  // A sanitizer exits with 1, which is also a verdict.
  if (contains(result.err, "Sanitizer") || contains(result.err, "runtime error:")) FAIL(result.err);
  return result;
}

outcome succeed(const words& command, const words& environment) {
  outcome result = run(command, environment);
  CAPTURE(command, result.out, result.err);
  REQUIRE(result.code == 0);
  return result;
}

words machine(const std::string& gpus, int cuda, const words& more) {
  words environment{"LD_LIBRARY_PATH=" + built("tests/doubles/cuda") + ":" + built("tests/doubles/nvml"),
                    "DOUBLE_GPUS=" + gpus, "DOUBLE_CUDA=" + std::to_string(cuda)};
  environment.insert(environment.end(), more.begin(), more.end());
  return environment;
}

void say_skipped(const char* why) {
  std::cout << "Skipped, since " << why << '\n';
  SUCCEED();  // the runner fails a case that has no assertion
}

}  // namespace test

// Hidden cases, with which tests/test_runner.py checks that a run can fail.

TEST_CASE("Fails and then skips", "[.]") {
  FAIL_CHECK("on purpose");
  test::say_skipped("it was asked to");
}

TEST_CASE("Only skips", "[.]") { test::say_skipped("it was asked to"); }

TEST_CASE("Asserts nothing", "[.]") {}
