#pragma once

// The report, without the types of what it holds, so that it is quick to compile. report.hpp adds those.

#include <archcompat/model/hidden.hpp>
#include <archcompat/model/light_vector.hpp>
#include <archcompat/model/status.hpp>

ARCHCOMPAT_BEGIN_COLD

struct advice;
struct binary;
struct device_result;
struct machine;
class verdict;

namespace detail {
struct findings;
}

/// Which devices a report's own status is about.
enum class device_scope : unsigned char {
  /// That of the current context, else device 0.
  current,
  /// The worst of them.
  all,
  /// The best of them.
  any
};

struct ARCHCOMPAT_PUBLIC assess_options {
  device_scope scope = device_scope::all;
  /// Advise on JIT too.
  bool require_native = false;
  /// What the text calls the subject.
  const char* subject = "this code";
};

/// The verdicts on some files for a machine.
class ARCHCOMPAT_PUBLIC report {
 public:
  ARCHCOMPAT_HIDDEN report() noexcept = default;
  ARCHCOMPAT_HIDDEN report(const report& other);
  ARCHCOMPAT_HIDDEN report(report&& other) noexcept
      : status_(other.status_), reason_(other.reason_), findings_(other.findings_) {
    other.findings_ = nullptr;
  }
  ARCHCOMPAT_HIDDEN report& operator=(report other) noexcept {
    detail::findings* const old = findings_;
    status_ = other.status_;
    reason_ = other.reason_;
    findings_ = other.findings_;
    other.findings_ = old;
    return *this;
  }
  ARCHCOMPAT_HIDDEN ~report();

  [[nodiscard]] ARCHCOMPAT_HIDDEN archcompat::status status() const noexcept { return status_; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN archcompat::reason reason() const noexcept { return reason_; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN const archcompat::verdict& verdict() const noexcept;
  [[nodiscard]] ARCHCOMPAT_HIDDEN const archcompat::machine& machine() const noexcept;
  [[nodiscard]] ARCHCOMPAT_HIDDEN const assess_options& options() const noexcept;
  [[nodiscard]] ARCHCOMPAT_HIDDEN const light_vector<binary>& files() const noexcept;
  [[nodiscard]] ARCHCOMPAT_HIDDEN const light_vector<device_result>& devices() const noexcept;
  /// For a machine without a usable driver or device. Other advice is with each device.
  [[nodiscard]] ARCHCOMPAT_HIDDEN const light_vector<archcompat::advice>& advice() const noexcept;
  /// What the verdict leaves out or assumes.
  [[nodiscard]] ARCHCOMPAT_HIDDEN const light_vector<std::string>& notes() const noexcept;
  ARCHCOMPAT_HIDDEN void add_note(const std::string& note);

  /// The CUDA ordinals of the visible devices, less those on which nothing loads.
  [[nodiscard]] ARCHCOMPAT_HIDDEN std::vector<int, std::allocator<int>> usable_devices() const;
  [[nodiscard]] ARCHCOMPAT_HIDDEN std::string text() const;
  [[nodiscard]] ARCHCOMPAT_HIDDEN std::string json() const;

 private:
  friend struct detail::findings;

  archcompat::status status_ = archcompat::status::unknown;
  archcompat::reason reason_ = archcompat::reason::no_device_code;
  /// Owned. Null in a report that is empty, or for which memory ran out.
  detail::findings* findings_ = nullptr;
};

ARCHCOMPAT_END_COLD
