#pragma once

#include <archcompat/report/report_class.hpp>

ARCHCOMPAT_BEGIN_COLD

/// A light_vector of strings that a file can fill from literals without including <string>.
class ARCHCOMPAT_PUBLIC string_list : public light_vector<std::string> {
 public:
  ARCHCOMPAT_HIDDEN string_list() noexcept;
  ARCHCOMPAT_HIDDEN string_list(std::initializer_list<const char*> texts);
  ARCHCOMPAT_HIDDEN string_list(std::initializer_list<std::string> texts);
  ARCHCOMPAT_HIDDEN string_list(const light_vector<std::string>& texts);
  template <class Allocator>
  ARCHCOMPAT_HIDDEN string_list(const std::vector<std::string, Allocator>& texts) : string_list() {
    for (const auto& text : texts) push_back(text);
  }
  ARCHCOMPAT_HIDDEN string_list(const string_list& other);
  ARCHCOMPAT_HIDDEN string_list& operator=(const string_list& other);
  ARCHCOMPAT_HIDDEN ~string_list();
};

struct ARCHCOMPAT_PUBLIC options {
  enum class asking : unsigned char {
    /// libcuda for guard() and check(), and fork_safe for require() and check_library().
    by_default,
    libcuda,
    fork_safe
  };
  enum class others : unsigned char {
    /// guard() and check() count them, and require() and check_library() ignore them.
    by_default,
    count,
    ignore
  };

  device_scope devices = device_scope::current;
  asking ask = asking::by_default;
  /// Whether the loaded files outside the subject can lower the status.
  others other_files = others::by_default;
  /// Paths of files to judge as part of the subject, such as a fatbin that the program loads itself.
  string_list files;
  /// Globs for dispatching libraries besides NVIDIA's.
  string_list dispatching;
  /// Globs for kernels that are meant for some GPUs only. A module that has no others may fail to load.
  string_list optional;
  /// Having no driver, only the stub, or no device is no failure.
  bool gpu_optional = false;
  /// Gets what would go to stderr.
  void (*log)(const char* message, void* context) = nullptr;
  void* log_context = nullptr;
  /// Globs for kernels that must load. A device on which one doesn't is unsupported, whatever else loads there.
  string_list required = {};
};

#if !defined(ARCHCOMPAT_DETAIL_DECLARATIONS_ONLY)
ARCHCOMPAT_DETAIL_ENTRY string_list::string_list() noexcept = default;
ARCHCOMPAT_DETAIL_ENTRY string_list::string_list(std::initializer_list<const char*> texts) {
  for (const char* text : texts) push_back(text);
}
ARCHCOMPAT_DETAIL_ENTRY string_list::string_list(std::initializer_list<std::string> texts) : light_vector(texts) {}
ARCHCOMPAT_DETAIL_ENTRY string_list::string_list(const light_vector<std::string>& texts) : light_vector(texts) {}
ARCHCOMPAT_DETAIL_ENTRY string_list::string_list(const string_list& other) = default;
ARCHCOMPAT_DETAIL_ENTRY string_list& string_list::operator=(const string_list& other) = default;
ARCHCOMPAT_DETAIL_ENTRY string_list::~string_list() = default;
#endif

ARCHCOMPAT_END_COLD
