// The toolkits and the host compiler.

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>

#include "support/pattern.hpp"
#include "toolchain/installed.hpp"

namespace cli {
namespace {

/// What a compiler prints for --version, as far as it gets in five seconds.
std::string banner_of(const fs::path& program) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return {};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  std::string name = program;
  char option[] = "--version";
  char* const words[] = {name.data(), option, nullptr};
  pid_t child = 0;
  const bool started = posix_spawn(&child, name.c_str(), &actions, nullptr, words, environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  using clock = std::chrono::steady_clock;
  const clock::time_point deadline = clock::now() + std::chrono::seconds(5);
  std::string text;
  for (char chunk[4096]; started && text.size() < sizeof chunk && clock::now() < deadline;) {
    pollfd waiting{ends[0], POLLIN, 0};
    if (poll(&waiting, 1, 100) <= 0) continue;
    const ssize_t got = read(ends[0], chunk, sizeof chunk);
    if (got <= 0) break;
    text.append(chunk, static_cast<std::size_t>(got));
  }
  close(ends[0]);
  if (started) kill(child, SIGKILL);
  if (started) waitpid(child, nullptr, 0);
  return text;
}

/// The version in the name of a package's record, as conda-meta/cudatoolkit-11.3.1-h2bc3f7f_2.json.
ac::toolkit package_version(const fs::path& folder, std::initializer_list<const char*> patterns) {
  const std::vector<fs::path> entries = entries_of(folder);
  for (const char* pattern : patterns) {
    for (const fs::path& entry : entries) {
      const std::string name = entry.filename();
      const std::optional<captures> found =
          starts_with(name, std::string_view(pattern, 4)) ? find_pattern(name, pattern) : std::nullopt;
      if (found) return ac::read_cuda_version(found->back());
    }
  }
  return {};
}

/// nvcc is asked only if no record tells. The headers come last, since conda lets them be of another release.
ac::toolkit version_of(const fs::path& root, bool has_nvcc) {
  ac::toolkit version = version_in_file(root / "version.json", "\"version\" : \"%v");
  if (!version.known()) version = version_in_file(root / "version.txt", "CUDA Version %v");
  if (!version.known() && has_nvcc)
    version = package_version(root / "conda-meta", {"cuda-nvcc-%v", "cuda-nvcc-tools-%v", "cuda-nvcc-impl-%v"});
  if (!version.known() && has_nvcc) {
    const std::string banner = banner_of(root / "bin/nvcc");
    if (const auto found = find_pattern(banner, "release %v")) version = ac::read_cuda_version(found->front());
  }
  if (!version.known()) version = version_in_file(root / "include/cuda.h", "#define CUDA_VERSION %n");
  if (!version.known() && !has_nvcc)
    version = package_version(root / "conda-meta", {"cudatoolkit-%v", "cuda-cudart-%v"});
  if (!version.known()) {
    const std::string name = root.filename();
    if (const auto found = find_pattern(name, "cuda-%v")) version = ac::read_cuda_version(found->front());
  }
  return version;
}

class toolkit_finder {
 public:
  std::vector<installed_toolkit> run(const text_list& paths) {
    for (const char* name : {"CUDA_HOME", "CUDA_PATH"}) {
      if (!environment_variable(name).empty()) add_folder(environment_variable(name), name, true);
    }
    for (const std::string_view folder : split(environment_variable("PATH"), ':')) {
      const fs::path nvcc = folder.empty() ? "" : find_program(fs::path(folder) / "nvcc");
      if (nvcc.empty()) continue;
      // A link leads to its toolkit, unless it is to a wrapper such as ccache.
      const fs::path target = resolved(nvcc);
      add_folder((target.filename() == "nvcc" ? target : nvcc).parent_path().parent_path(), "PATH", true, true);
    }
    if (!found_.empty()) found_[0].selected = true;

    std::vector<fs::path> parents{"/usr/local", "/opt", "/opt/nvidia", "/usr/lib", environment_variable("HOME")};
    for (const installed_toolkit& one : found_) parents.push_back(fs::path(one.path).parent_path());
    for (const fs::path& parent : parents) {
      for (const fs::path& entry : entries_of(parent)) {
        if (starts_with(entry.filename().native(), "cuda")) add_folder(entry, "folder", false);
      }
    }
    if (!environment_variable("CONDA_PREFIX").empty()) add_conda(environment_variable("CONDA_PREFIX"));
    for (const std::string& path : paths) {
      add_conda(path);
      for (const fs::path& folder : package_folders(resolved(path))) add_pip(folder);
    }
    return found_;
  }

 private:
  void add(const installed_toolkit& one) {
    const auto same = [&one](const installed_toolkit& seen) {
      return seen.path == one.path && seen.version == one.version;
    };
    if (std::none_of(found_.begin(), found_.end(), same)) found_.push_back(one);
  }

  /// A folder that is `named` is listed even if nothing is in it.
  void add_folder(const fs::path& folder, const char* source, bool named, bool has_nvcc = false) {
    const fs::path root = resolved(folder);
    if (std::any_of(found_.begin(), found_.end(), [&root](const auto& seen) { return seen.path == root; })) return;
    has_nvcc = has_nvcc || !find_program(root / "bin/nvcc").empty();
    const ac::toolkit version = version_of(root, has_nvcc);
    if (named || has_nvcc || (version.known() && !entries_of(root).empty()))
      found_.push_back({root, version, source, has_nvcc});
  }

  /// Its runtime and its nvcc are packages of their own, and need not be of one release.
  void add_conda(const fs::path& prefix) {
    if (entries_of(prefix / "conda-meta").empty()) return;
    if (!find_program(prefix / "bin/nvcc").empty()) add_folder(prefix, "conda", false);
    const ac::toolkit runtime = package_version(prefix / "conda-meta", {"cudatoolkit-%v", "cuda-cudart-%v"});
    if (runtime.known()) add({resolved(prefix), runtime, "conda", false});
  }

  /// Before CUDA 13, the package nvidia-cuda-nvcc has ptxas, but no nvcc.
  void add_pip(const fs::path& packages) {
    for (const fs::path& entry : entries_of(packages / "nvidia")) {
      if (!find_program(entry / "bin/nvcc").empty()) add_folder(entry, "pip", false);
    }
    const ac::toolkit runtime = package_version(packages, {"nvidia_cuda_runtime%*-%v"});
    const auto same = [runtime](const installed_toolkit& seen) {
      return seen.source == "pip" && seen.version == runtime;
    };
    if (runtime.known() && std::none_of(found_.begin(), found_.end(), same))
      add({packages / "nvidia", runtime, "pip", false});
  }

  std::vector<installed_toolkit> found_;
};

}  // namespace

std::vector<installed_toolkit> find_toolkits(const text_list& paths) { return toolkit_finder().run(paths); }

host_compiler find_host_compiler() {
  fs::path program;
  for (const char* name : {"NVCC_CCBIN", "CUDAHOSTCXX", "CC", "CXX"}) {
    // The last word that names a program passes over both a launcher and flags.
    for (const std::string_view word : split(program.empty() ? environment_variable(name) : "", ' ')) {
      if (const fs::path found = find_program(std::string(word)); !found.empty()) program = found;
    }
    if (program.empty() && !trim(environment_variable(name)).empty() && entries_of(environment_variable(name)).empty())
      return {std::string(environment_variable(name)), false, 0, true};
  }
  for (const std::string_view folder : split(environment_variable("PATH"), ':')) {
    for (const char* name : {"gcc", "g++", "c++"}) {
      if (program.empty() && !folder.empty()) program = find_program(fs::path(folder) / name);
    }
  }
  const std::string banner = program.empty() ? "" : banner_of(program);
  host_compiler host = read_host_compiler(banner.substr(0, banner.find('\n')));
  host.path = program;
  host.missing = program.empty();
  return host;
}

}  // namespace cli
