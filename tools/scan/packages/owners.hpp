#pragma once

// Which package a file belongs to.

#include <map>
#include <string>

namespace cli {

/// "torch 2.1.0" for the file name of a wheel or a conda or Debian package; empty for any other.
std::string package_named_by(std::string_view path);

/// What pip and conda wrote down when they installed the packages of an environment.
class owners {
 public:
  static constexpr std::size_t longest_record = std::size_t{16} << 20;

  /// Whether a path is that of pip's RECORD, or of a list in conda-meta.
  static bool is_record(std::string_view path);

  /// A record that makes no sense is passed over: it only lends names.
  void read_record(const std::string& path, const std::string& text);
  /// Empty if no record lists the file.
  [[nodiscard]] std::string owner_of(const std::string& path) const;

 private:
  std::map<std::string, std::string> by_path_;
};

}  // namespace cli
