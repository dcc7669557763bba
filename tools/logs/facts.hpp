#pragma once

// What a pasted text says, line by line.

#include "support/basics.hpp"
#include "support/pattern.hpp"

namespace cli {

enum class fact_kind {
  gpu,
  /// The driver's own number.
  driver,
  driver_cuda,
  /// The toolkit that built the program.
  toolkit,
  archs,
  /// The version of the nvcc that a build picks, or "none".
  nvcc,
  /// A toolkit's folder.
  installed_toolkit,
  conda_toolkit,
  host_compiler,
  /// A program that people install ready-made, so that their own nvcc says nothing of it.
  program,
  error,
  /// An error from building an extension.
  build_error,
  /// A target that nvcc refused.
  refused_arch,
  /// The program's own test of the GPU.
  own_check
};

const char* to_text(fact_kind kind);

/// The build error that settles a mismatch, whatever the versions are.
inline constexpr const char* nvcc_refused = "nvcc's version is not PyTorch's";

/// Among facts of one kind, only the strongest are used.
enum class strength { hint, likely, stated };

/// What an arch list tells.
struct listed_images {
  /// An image of the unknown kind stands for any that the list may leave out, from its capability up.
  std::vector<ac::image> images;
  /// If a listing shows that only some modules have all of `images`, what the others have at most.
  std::vector<ac::image> common = {};
  /// From a compiler's command line or a build system's variable.
  bool built_here = false;
  /// What the list can't tell.
  const char* caveat = nullptr;
  /// From cuobjdump, which shows the images of all modules as one list.
  bool merged = false;
};

struct fact {
  fact_kind kind = fact_kind::gpu;
  std::string value;
  cli::strength strength = strength::stated;
  std::size_t line = 0;
  /// The start of that line.
  std::string text = {};
  /// For a GPU. Its capability is empty if the name doesn't tell.
  ac::device device = {};
  listed_images list = {};
};

/// A reader's place in the text, and what has been found so far.
class log_cursor {
 public:
  explicit log_cursor(std::string_view text);

  /// Moves to the next line; the first call, to the first.
  bool advance() {
    ++next_;
    pairs_ = letter_pairs(line());
    return next_ <= lines_.size();
  }
  /// The current line, or one near it, without quote marks and timestamps. Blank lines and fences are passed over.
  [[nodiscard]] std::string_view line(std::ptrdiff_t offset = 0) const;
  [[nodiscard]] std::optional<captures> find(std::string_view pattern) const {
    return pairs_.may_match(pattern) ? find_pattern(line(), pattern) : std::nullopt;
  }
  [[nodiscard]] bool has(std::string_view pattern) const { return find(pattern).has_value(); }

  /// Records a fact for the current line, unless it is known already.
  void add(fact found);
  std::vector<fact> take_facts() { return std::move(facts_); }

 private:
  std::vector<std::pair<std::size_t, std::string_view>> lines_;
  std::size_t next_ = 0;
  letter_pairs pairs_;
  std::vector<fact> facts_;
  std::set<std::string> seen_;
};

/// In the order of their lines.
std::vector<fact> read_facts(std::string_view text);

/// The strongest facts of a kind, each value once.
std::vector<const fact*> strongest(const std::vector<fact>& facts, fact_kind kind);

// The readers. Each looks at the current line.
void read_gpus(log_cursor& at);
void read_versions(log_cursor& at);
void read_errors(log_cursor& at);

/// Lists run over several lines, so their reader remembers where it is.
class list_reader {
 public:
  void read(log_cursor& at);

 private:
  /// The lines that belong to a list which was read already.
  std::ptrdiff_t consumed_ = 0;
  /// cuobjdump was asked for, or spoke of, both cubins and PTX.
  bool listing_is_whole_ = false;
};

}  // namespace cli
