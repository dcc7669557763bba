#pragma once

// What a program calls at start-up.

#include <archcompat/report/report.hpp>
#include <exception>

// nvcc parses the header once more for each arch. It gets no definitions there, and would miss inline ones.
#if defined(__CUDA_ARCH__) && defined(__NVCC__)
#define ARCHCOMPAT_DETAIL_DECLARATIONS_ONLY
#define ARCHCOMPAT_DETAIL_ENTRY
#else
#define ARCHCOMPAT_DETAIL_ENTRY inline
#endif

ARCHCOMPAT_BEGIN

struct ARCHCOMPAT_PUBLIC options {
  enum class asking : unsigned char {
    /// libcuda for guard() and check(), and fork_safe for require().
    by_default,
    libcuda,
    fork_safe
  };
  enum class others : unsigned char {
    /// guard() and check() count them, and require() ignores them.
    by_default,
    count,
    ignore
  };

  device_scope devices = device_scope::current;
  asking ask = asking::by_default;
  /// Whether the loaded files outside the subject can lower the status.
  others other_files = others::by_default;
  /// Paths of files to judge as part of the subject, such as a fatbin that the program loads itself.
  light_vector<std::string> files;
  /// Globs for dispatching libraries besides NVIDIA's.
  light_vector<std::string> dispatching;
  /// Globs for kernels that are meant for some GPUs only. A module that has no others may fail to load.
  light_vector<std::string> optional;
  /// Having no driver, only the stub, or no device is no failure.
  bool gpu_optional = false;
  /// Gets what would go to stderr.
  void (*log)(const char* message, void* context) = nullptr;
  void* log_context = nullptr;
};

/// What require() throws. what() is the report's text.
class ARCHCOMPAT_PUBLIC incompatible : public std::exception {
 public:
  incompatible(archcompat::report found, std::string text) : report_(std::move(found)), text_(std::move(text)) {}
  [[nodiscard]] const char* what() const noexcept override { return text_.c_str(); }
  [[nodiscard]] const archcompat::report& report() const noexcept { return report_; }

 private:
  archcompat::report report_;
  std::string text_;
};

/// Judges the program or shared library that makes the call. Never prints, exits, or throws for a bad machine.
[[nodiscard]] ARCHCOMPAT_DETAIL_ENTRY report check(const options& chosen = {});

/// As check(), but judges a file before it is loaded: a plugin, a fatbin, a cubin or PTX. An unreadable one is
/// `unknown`.
[[nodiscard]] ARCHCOMPAT_DETAIL_ENTRY report check_file(const std::string& path, const options& chosen = {});

/// The same for bytes in memory, such as those meant for cuModuleLoadData.
[[nodiscard]] ARCHCOMPAT_DETAIL_ENTRY report check_memory(const void* data, std::size_t size,
                                                          const options& chosen = {});

/// Prints the report and exits with 1 if the current device is unsupported. It calls cuInit, so call it after any
/// fork() or change to CUDA_VISIBLE_DEVICES.
ARCHCOMPAT_DETAIL_ENTRY void guard(const options& chosen = {});

#if defined(__cpp_exceptions)
/// For a library: judges its own code, and throws `incompatible` if the device is unsupported. It leaves fork() safe.
ARCHCOMPAT_DETAIL_ENTRY void require(const options& chosen = {});
#endif

ARCHCOMPAT_END
