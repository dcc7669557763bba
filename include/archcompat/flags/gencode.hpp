#pragma once

// What nvcc makes of arch and code pairs. Every syntax comes down to these.

#include <archcompat/model/build.hpp>
#include <archcompat/tables/lookup.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

/// Reads the whole of "sm_86", "compute_90a" or "lto_80". The capability is empty if it is none of them.
[[nodiscard]] constexpr image read_image_name(std::string_view name) noexcept {
  image result;
  if (take(name, "compute_")) {
    result.kind = image_kind::ptx;
  } else if (take(name, "lto_")) {
    result.kind = image_kind::lto;
  } else if (!take(name, "sm_")) {
    return {};
  }
  result.target = take_target(name);
  return name.empty() ? result : image{};
}

/// The virtual arch that a real one is compiled from. Only Fermi's 2.1 has none of its own.
[[nodiscard]] constexpr target virtual_arch(target real) noexcept {
  return real.cc == cc{2, 1} ? target{{2, 0}} : real;
}

/// Whether nvcc makes `code` from PTX for `arch`.
[[nodiscard]] constexpr bool pair_accepted(toolkit version, target arch, const image& code) noexcept {
  if (code.kind == image_kind::ptx || arch.suffix == suffix::a) return code.target == arch;
  if (code.target.cc < arch.cc) return false;
  if (arch.suffix == suffix::f) return same_family(arch.cc, code.target.cc);
  return code.target.suffix != suffix::f || !version.known() || version >= since::family_code_from_any_ptx ||
         arch.cc.major_number == code.target.cc.major_number;
}

/// How the images of a build are compressed.
struct compression_choice {
  compression cubins = compression::none;
  compression ptx = compression::lz4;
};

[[nodiscard]] constexpr compression_choice default_compression(toolkit version) noexcept {
  return {compression::none, version >= since::zstd_by_default ? compression::zstd : compression::lz4};
}

/// Makes a build from the words of `text`. Each `word` is a view into it, so that a complaint has a place.
class build_maker {
 public:
  constexpr build_maker(std::string_view text, toolkit version) noexcept
      : text_(text), build_(version), compression_(default_compression(version)) {}

  [[nodiscard]] constexpr toolkit version() const noexcept { return build_.toolkit(); }
  [[nodiscard]] constexpr bool empty() const noexcept { return build_.images().empty() && build_.accepted(); }
  constexpr void compress(compression_choice choice) noexcept { compression_ = choice; }
  constexpr void set_relocatable(bool on) noexcept { build_.set_relocatable(on); }

  constexpr void malformed(const char* message, std::string_view word) noexcept {
    if (message != nullptr) malformed_text(message);  // a constexpr function needs a path without the call
    build_.fail(about(message, word));
  }
  constexpr void refuse(const char* message, std::string_view word) noexcept { build_.refuse(about(message, word)); }

  /// Refuses a target that the toolkit lacks.
  constexpr bool require_target(target wanted, std::string_view word) noexcept {
    if (supports(version(), wanted)) return true;
    refuse(version().known() ? "the toolkit has no such target" : "no toolkit has such a target", word);
    return false;
  }

  constexpr void add(image code, std::string_view word) noexcept {
    if (code.kind != image_kind::unknown) require_target(code.target, word);
    if (code.kind == image_kind::ptx) code.isa = isa_of(version());
    code.compression = code.kind == image_kind::cubin ? compression_.cubins : compression_.ptx;
    build_.add(code);
  }

  /// -gencode arch=compute_ARCH,code=CODE
  constexpr void add_pair(target arch, image code, std::string_view word) noexcept {
    if (!require_target(arch, word) || !require_target(code.target, word)) return add(code, word);
    if (!pair_accepted(version(), arch, code)) refuse("nvcc can't make this code from this arch", word);
    if (code.kind != image_kind::ptx && code.target.suffix != suffix::a) {
      const bool from_family = arch.suffix == suffix::f;
      if (from_family) code.target.suffix = suffix::f;
      if (code.kind == image_kind::cubin) note_source(code.target.cc, from_family, word);
    }
    add(code, word);
  }

  /// A cubin from the PTX of its own target, or that PTX itself.
  constexpr void add_cubin(target t, std::string_view word) noexcept {
    add_pair(virtual_arch(t), {image_kind::cubin, t}, word);
  }
  constexpr void add_ptx(target t, std::string_view word) noexcept { add({image_kind::ptx, virtual_arch(t)}, word); }

  /// `all` is every plain target, and `all-major` the oldest and each X.0. Both add PTX for the highest X.0.
  constexpr void add_all(bool majors_only, std::string_view word) noexcept {
    if (!version().known()) return malformed("what this builds depends on the toolkit: name one", word);
    cc highest;
    for (const architecture_row& row : architecture_table) {
      if (!supports(version(), row.cc)) continue;
      if (!majors_only || row.cc.minor_number == 0 || !highest.known()) add_cubin({row.cc}, word);
      if (row.cc.minor_number == 0 || !highest.known()) highest = row.cc;
    }
    add_ptx({highest}, word);
  }

  /// What nvcc builds when given no arch.
  [[nodiscard]] constexpr target default_target() noexcept {
    if (!version().known()) malformed("no arch is named, and the default depends on the toolkit: name one", text_);
    return {toolkit_at(version()).default_arch};
  }

  /// Code that the text doesn't describe, such as that of `-arch=native`.
  constexpr void add_unknown() noexcept { add({image_kind::unknown, {}}, text_); }

  [[nodiscard]] constexpr const build& result() const noexcept { return build_; }

 private:
  [[nodiscard]] constexpr complaint about(const char* message, std::string_view word) const noexcept {
    return {message, word.empty() ? 0 : static_cast<std::size_t>(word.data() - text_.data()), word.size()};
  }

  constexpr void note_source(cc code, bool from_family, std::string_view word) noexcept {
    if (code.major_number >= max_major) return;
    const unsigned bit = 1U << code.minor_number;
    sources_[from_family ? 1 : 0][code.major_number] |= bit;
    if ((sources_[from_family ? 0 : 1][code.major_number] & bit) != 0) {
      refuse("nvcc won't make one GPU's code from both a family arch and a plain one", word);
    }
  }

  static constexpr int max_major = 24;

  std::string_view text_;
  build build_;
  compression_choice compression_;
  /// The capabilities that got a cubin from a plain arch [0] and from a family arch [1]: a bit for each minor.
  unsigned sources_[2][max_major] = {};
};

}  // namespace detail
ARCHCOMPAT_END
