#pragma once

// The verdicts on some files for a machine. assess.hpp makes a report, and text.hpp and json.hpp write it.

#include <archcompat/binary/binary.hpp>
#include <archcompat/model/machine.hpp>
#include <archcompat/rules/summary.hpp>

ARCHCOMPAT_BEGIN

/// Which devices a report's own status is about.
enum class device_scope : unsigned char {
  /// That of the current context, else device 0.
  current,
  /// The worst of them.
  all,
  /// The best of them.
  any
};

/// A change that was tried on the rules, and made the verdict pass. Advice on a machine without a usable driver or
/// device is the exception: there is nothing to judge yet.
struct ARCHCOMPAT_PUBLIC advice {
  const char* action = "";
  std::string text;
  /// The parts of the change; each is empty if it is not involved.
  image add = {};
  toolkit oldest_toolkit = {};
  toolkit newest_toolkit = {};
  archcompat::driver driver = {};
};

struct ARCHCOMPAT_PUBLIC file_result {
  /// The position in report::files().
  std::size_t file = 0;
  /// Part of the subject, and no mere dependency.
  bool subject = true;
  archcompat::verdict verdict;
  /// Without the modules that are excused, or NVIDIA's in a file that has its own.
  module_counts modules;
  /// The verdict on NVIDIA's statically linked modules, which is part of `verdict`.
  archcompat::verdict linked_in;
  /// How many modules don't load, but are optional or accepted.
  std::size_t excused = 0;
  /// Nothing else is there, so that `verdict` is the one on those.
  bool all_excused = false;
  /// One for each of the file's groups. Those that don't count have the reason no_device_code.
  light_vector<archcompat::verdict> groups;
};

struct ARCHCOMPAT_PUBLIC device_result {
  archcompat::device device;
  archcompat::verdict verdict;
  /// The files that hold code or are unreadable, worst first.
  light_vector<file_result> files;
  /// The files that don't count here: sibling builds other than the best, and those whose modules are all excused.
  light_vector<file_result> set_aside;
  light_vector<archcompat::advice> advice;
};

struct ARCHCOMPAT_PUBLIC assess_options {
  device_scope scope = device_scope::all;
  /// Advise on JIT too.
  bool require_native = false;
  /// What the text calls the subject.
  const char* subject = "this code";
};

class ARCHCOMPAT_PUBLIC report {
 public:
  [[nodiscard]] archcompat::status status() const noexcept { return verdict_.status(); }
  [[nodiscard]] archcompat::reason reason() const noexcept { return verdict_.reason(); }
  [[nodiscard]] const archcompat::verdict& verdict() const noexcept { return verdict_; }
  [[nodiscard]] const archcompat::machine& machine() const noexcept { return machine_; }
  [[nodiscard]] const assess_options& options() const noexcept { return options_; }
  [[nodiscard]] const light_vector<binary>& files() const noexcept { return files_; }
  [[nodiscard]] const light_vector<device_result>& devices() const noexcept { return devices_; }
  /// For a machine without a usable driver or device. Other advice is with each device.
  [[nodiscard]] const light_vector<archcompat::advice>& advice() const noexcept { return advice_; }
  /// What the verdict leaves out or assumes.
  [[nodiscard]] const light_vector<std::string>& notes() const noexcept { return notes_; }
  void add_note(const std::string& note) { notes_.push_back(note); }

  /// The CUDA ordinals of the visible devices, less those on which nothing loads.
  [[nodiscard]] std::vector<int> usable_devices() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;

 private:
  friend report assess(light_vector<binary> files, archcompat::machine on, const assess_options& options);

  archcompat::verdict verdict_;
  archcompat::machine machine_;
  assess_options options_;
  light_vector<binary> files_;
  light_vector<device_result> devices_;
  light_vector<archcompat::advice> advice_;
  light_vector<std::string> notes_;
};

ARCHCOMPAT_END
