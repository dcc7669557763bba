#pragma once

// The library's verdicts, with what only the command knows: packages, sibling builds and a baseline.

#include <archcompat/report/report.hpp>

#include "files/input_file.hpp"

namespace cli {

/// Judges the same files for any number of GPUs.
class input_judge {
 public:
  explicit input_judge(const input_files& files)
      : contents_(contents_of(files)), origins_(files.begin(), files.end()) {}

  [[nodiscard]] ac::device_result operator()(const ac::conditions& on) const;

  static ac::light_vector<ac::binary> contents_of(const input_files& files);

 private:
  ac::light_vector<ac::binary> contents_;
  std::vector<file_origin> origins_;
};

/// A report whose text and JSON name packages.
class assessment : public ac::report {
 public:
  assessment() = default;
  assessment(const input_files& files, ac::machine on, const ac::assess_options& options);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;

  /// Whether a GPU runs nothing, and the baseline says that it never did.
  [[nodiscard]] bool fails_as_before(const ac::device_result& judged) const;

 private:
  std::vector<file_origin> origins_;
};

}  // namespace cli
