// The drivers, toolkits, compilers and programs in a log. Much that is printed as "CUDA version" is ambiguous, so only
// phrases whose source is known are taken.

#include "logs/facts.hpp"
#include "toolchain/extension.hpp"

namespace cli {
namespace {

struct phrase {
  /// Its last mark is the version.
  const char* pattern;
  fact_kind kind;
  cli::strength strength = strength::stated;
  /// Another pattern that the line must have.
  const char* beside = nullptr;
};

constexpr phrase version_phrases[] = {
    {"Driver Version : %v", fact_kind::driver},
    {"KMD Version : %v", fact_kind::driver},
    {"Kernel Module %* %v", fact_kind::driver, strength::stated, "NVRM"},
    {"NVIDIA-SMI %v", fact_kind::driver, strength::hint},
    {"CUDA Version : %v", fact_kind::driver_cuda, strength::stated, "Driver Version"},
    {"CUDA UMD Version : %v", fact_kind::driver_cuda},
    {"CUDA Driver Version / Runtime Version %v", fact_kind::driver_cuda},
    {"CUDA Driver Version = %v", fact_kind::driver_cuda},
    {"CUDA driver version: %v", fact_kind::driver_cuda},
    {"driver=%v", fact_kind::driver_cuda, strength::stated, "library=cuda"},
    {"is too old (found version %n", fact_kind::driver_cuda},

    {"CUDA used to build PyTorch: %v", fact_kind::toolkit},
    {"CUDA Runtime %v", fact_kind::toolkit},
    {"CUDA_VERSION=%v", fact_kind::toolkit, strength::stated, "Build settings"},
    {"PyTorch (%v)", fact_kind::toolkit},
    {"PyTorch has CUDA Version=%v", fact_kind::toolkit},
    {"torch.version.cuda %* %v", fact_kind::toolkit},
    {"torch cuda version %* %v", fact_kind::toolkit},
    {"built with CUDA %v", fact_kind::toolkit, strength::likely},
    {"compiled with CUDA %v", fact_kind::toolkit, strength::likely},
    {"py%v_cuda%v", fact_kind::toolkit, strength::likely, "pytorch"},

    {"detected CUDA version (%v)", fact_kind::nvcc},
    {"compilation tools, release %v", fact_kind::nvcc, strength::likely},
    {"CUDA compiler identification is NVIDIA %v", fact_kind::nvcc, strength::likely},
    // collect_env's name for what nvcc --version says.
    {"CUDA runtime version: %v", fact_kind::nvcc, strength::likely},
    {"CUDA_HOME%*/cuda-%v", fact_kind::nvcc, strength::likely},
    {"Build cuda_%v", fact_kind::nvcc, strength::hint},
    {"cuda-%v/bin/nvcc", fact_kind::nvcc, strength::hint},
    {"PATH=%*cuda-%v/bin", fact_kind::nvcc, strength::hint},
    // That is the toolkit which built deviceQuery.
    {"Runtime Version %v / %v", fact_kind::nvcc, strength::hint},
    {"cudatoolkit %v", fact_kind::conda_toolkit},
    {"cudatoolkit=%v", fact_kind::conda_toolkit},
    {"cudatoolkit-%v", fact_kind::conda_toolkit},
    {"pytorch-cuda %v", fact_kind::conda_toolkit},
};

/// Passes over a number that is no version of that kind.
void add_version(log_cursor& at, fact_kind kind, std::string_view number, strength how_sure) {
  const ac::driver driver = ac::read_driver(number).value;
  const ac::toolkit version = kind == fact_kind::driver_cuda ? driver.stated_cuda() : ac::read_toolkit(number).value;
  if (kind == fact_kind::driver ? driver.number().known() : version.known()) {
    at.add({kind, text_of(kind == fact_kind::driver ? to_text(driver.number()) : to_text(version)), how_sure});
  }
}

/// "+cu117". It tells the toolkit, and nothing of the archs.
void read_wheel_tag(log_cursor& at) {
  auto found = at.find("+cu%n");
  // Advice on what to install says nothing of what is installed.
  if (!found || at.has("For CUDA %v use")) return;
  const int number = take_number(found->front());
  const bool other_package = at.has("torchvision") || at.has("torchaudio");
  add_version(at, fact_kind::toolkit, text_of(ac::from_arch_number(number)),
              at.has("torch") && !other_package ? strength::likely : strength::hint);
}

/// Each "cuda-12.1", as a folder's name or in a path.
void read_folders(log_cursor& at) {
  std::string_view rest = at.line();
  while (const auto found = find_pattern(rest, "cuda-%v")) {
    const std::string_view number = found->front();
    const auto end = static_cast<std::size_t>(number.data() + number.size() - rest.data());
    const std::size_t start = rest.find_last_of(" \t:='\"(", end - 1) + 1;
    const std::string_view path = rest.substr(start, end - start);
    const bool folder = path.find('/') != npos ? path.front() == '/' : starts_with(path, "cuda-");
    if (folder && ac::read_toolkit(number).value.known()) at.add({fact_kind::installed_toolkit, std::string(path)});
    rest.remove_prefix(end);
  }
}

void read_host(log_cursor& at) {
  if (!at.has("GCC version: %* %v") && !at.has("gcc (%*) %v") && !at.has("g++ (%*) %v")) return;
  at.add({fact_kind::host_compiler, "GCC " + std::to_string(read_host_compiler(at.line()).major_number)});
}

void read_program(log_cursor& at) {
  const std::pair<const char*, const char*> signs[] = {
      {"PyTorch", "PyTorch"}, {"torch", "PyTorch"},         {"_CudaDeviceProperties", "PyTorch"},
      {"+cu%n", "PyTorch"},   {"ollama", "Ollama"},         {"library=cuda", "Ollama"},
      {"ggml", "llama.cpp"},  {"tensorflow", "TensorFlow"}, {"site-packages", "Python"}};
  for (const auto& [sign, name] : signs) {
    // Ollama prints llama.cpp's lines, and PyTorch is one Python package among others.
    const bool general = std::string_view(name) == "llama.cpp" || std::string_view(name) == "Python";
    if (at.has(sign)) at.add({fact_kind::program, name, general ? strength::hint : strength::stated});
  }
}

}  // namespace

void read_versions(log_cursor& at) {
  for (const phrase& each : version_phrases) {
    const auto found = at.find(each.pattern);
    if (found && (each.beside == nullptr || at.has(each.beside)))
      add_version(at, each.kind, found->back(), each.strength);
  }
  // nvidia-smi -q gives the two versions on two lines, and Python its answer on the line after the question.
  if (const auto found = at.find("CUDA Version : %v"); found && starts_with(at.line(-1), "Driver Version")) {
    add_version(at, fact_kind::driver_cuda, found->back(), strength::stated);
  }
  if (has_pattern(at.line(-1), "torch.version.cuda")) add_version(at, fact_kind::toolkit, at.line(), strength::stated);
  read_wheel_tag(at);
  read_folders(at);
  read_host(at);
  read_program(at);
}

}  // namespace cli
