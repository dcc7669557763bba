#pragma once

// The gaps that a saved report has, which are accepted from then on.

#include "scan/input_file.hpp"

namespace cli {

class baseline {
 public:
  /// Reads the output of check --json. Throws input_error for anything else.
  explicit baseline(const std::string& path);

  /// Whether the files' kernels must be named for accept().
  [[nodiscard]] bool names_kernels() const { return names_kernels_; }

  /// Marks the modules whose kernels all failed before. Where those were not named, it marks as many modules as failed
  /// with the same images.
  void accept(input_files& files) const;

  /// What failed in the files of one name, on one GPU.
  struct gaps {
    std::set<std::string> kernels;
    /// How many modules of each list of images; and how many of them whose kernels are not all named.
    std::map<std::string, std::size_t> modules;
    std::map<std::string, std::size_t> unnamed;
  };
  /// By a file's name, and then by the GPU, as 75 for 7.5.
  using gaps_by_file = std::map<std::string, std::map<int, gaps>>;

 private:
  gaps_by_file gaps_;
  bool names_kernels_ = false;
};

}  // namespace cli
