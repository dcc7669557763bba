#pragma once

#include <archcompat/flags/gencode.hpp>
#include <archcompat/flags/words.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

/// Walks an nvcc command line, option by option.
class nvcc_options {
 public:
  constexpr explicit nvcc_options(std::string_view text) noexcept : rest_(text) {}

  constexpr bool next() noexcept {
    word_ = take_argument(rest_);
    return !word_.empty();
  }
  [[nodiscard]] constexpr std::string_view word() const noexcept { return word_; }
  [[nodiscard]] constexpr std::string_view value() const noexcept { return value_; }

  [[nodiscard]] constexpr bool is(std::string_view brief, std::string_view full) const noexcept {
    return same_word(word_, brief) || same_word(word_, full);
  }

  /// Matches an option that has a value, after `=` or as the next word.
  constexpr bool has_value(std::string_view brief, std::string_view full) noexcept {
    std::string_view tail = word_;
    if (!take(tail, brief) && !take(tail, full)) return false;
    if (!tail.empty() && !take(tail, "=")) return false;
    value_ = tail.empty() ? take_argument(rest_) : trim(tail);
    if (value_.empty()) value_ = word_;
    return true;
  }

 private:
  std::string_view rest_;
  std::string_view word_;
  std::string_view value_;
};

/// The options that bear on every image, wherever they stand.
struct nvcc_modes {
  bool relocatable = false;
  bool compress_all = false;
  bool uncompressed = false;
  std::string_view lto;
  std::string_view compress_mode;
};

[[nodiscard]] constexpr nvcc_modes read_nvcc_modes(std::string_view text) noexcept {
  nvcc_modes modes;
  for (nvcc_options option(text); option.next();) {
    if (option.is("-dc", "--device-c")) {
      modes.relocatable = true;
    } else if (option.has_value("-rdc", "--relocatable-device-code")) {
      modes.relocatable = same_word(option.value(), "true");
    } else if (option.is("-dlto", "--dlink-time-opt")) {
      modes.lto = option.word();
    } else if (option.is("-no-compress", "--no-compress")) {
      modes.uncompressed = true;
    } else if (option.has_value("-compress-mode", "--compress-mode")) {
      modes.compress_mode = option.value();
    } else if (option.has_value("-Xfatbin", "--fatbin-options")) {
      std::string_view list = option.value();
      for (std::string_view item = take_item(list); !item.empty(); item = take_item(list)) {
        while (take(item, "-")) continue;
        if (same_word(item, "compress-all")) modes.compress_all = true;
        if (take(item, "compress-mode=")) modes.compress_mode = item;
      }
    }
  }
  return modes;
}

constexpr void apply_modes(const nvcc_modes& modes, build_maker& maker) noexcept {
  const std::string_view mode = modes.compress_mode;
  const bool for_size = same_word(mode, "size");
  compression codec = default_compression(maker.version()).ptx;
  if (for_size || same_word(mode, "balance")) {
    codec = compression::zstd;
  } else if (same_word(mode, "speed")) {
    codec = compression::lz4;
  } else if (same_word(mode, "none")) {
    codec = compression::none;
  } else if (!mode.empty() && !same_word(mode, "default")) {
    maker.malformed("--compress-mode takes default, size, speed, balance or none", mode);
  }
  if (!mode.empty() && maker.version().known() && maker.version() < since::compress_mode) {
    maker.refuse("--compress-mode needs CUDA 12.8 or later", mode);
  }
  if (modes.uncompressed) codec = compression::none;
  maker.compress({for_size || modes.compress_all || modes.relocatable ? codec : compression::none, codec});
  maker.set_relocatable(modes.relocatable);
}

[[nodiscard]] constexpr image read_nvcc_name(std::string_view name, build_maker& maker) noexcept {
  const image named = read_image_name(name);
  if (!named.target.cc.known()) maker.malformed("expected a name such as sm_86 or compute_90a", name);
  return named;
}

/// The codes of one arch, as a list.
constexpr void add_codes(std::string_view arch_name, std::string_view codes, const nvcc_modes& modes,
                         build_maker& maker) noexcept {
  const image arch = read_nvcc_name(arch_name, maker);
  if (arch.kind == image_kind::cubin) maker.refuse("the arch must be a virtual one, such as compute_80", arch_name);
  if (!modes.lto.empty()) maker.refuse("-dlto doesn't go with -gencode or -code: write code=lto_NN", modes.lto);
  std::string_view name = take_item(codes);
  if (name.empty()) maker.malformed("no code is named for this arch", arch_name);
  for (; !name.empty(); name = take_item(codes)) {
    const image code = read_nvcc_name(name, maker);
    if (code.kind == image_kind::lto && !modes.relocatable) maker.refuse("LTO code needs -rdc=true or -dc", name);
    maker.add_pair(arch.target, code, supports(maker.version(), arch.target) ? name : arch_name);
  }
}

/// arch=compute_80,code=[sm_80,compute_80]
constexpr void add_gencode(std::string_view spec, const nvcc_modes& modes, build_maker& maker) noexcept {
  std::string_view arch;
  std::string_view codes;
  for (std::string_view rest = spec; !rest.empty(); take(rest, ",")) {
    std::string_view* const field = take(rest, "arch=") ? &arch : take(rest, "code=") ? &codes : nullptr;
    if (field == nullptr || !field->empty()) {
      return maker.malformed("expected arch=compute_NN,code=sm_NN, with several codes in brackets", spec);
    }
    const bool grouped = !rest.empty() && is_one_of(rest.front(), "[\"'\\");
    std::size_t size = 0;
    while (size < rest.size() && (rest[size] != ',' || (grouped && !is_one_of(rest[size - 1], "]\"'")))) ++size;
    *field = rest.substr(0, size);
    rest.remove_prefix(size);
  }
  if (arch.empty() || codes.empty()) return maker.malformed("-gencode needs both arch= and code=", spec);
  add_codes(take_item(arch), codes, modes, maker);
}

/// -arch=sm_90a alone is the cubin, its PTX, and plain PTX for later GPUs.
constexpr void add_shorthand(const image& arch, std::string_view word, const nvcc_modes& modes,
                             build_maker& maker) noexcept {
  if (arch.kind == image_kind::lto) return maker.add(arch, word);
  const target plain{arch.target.cc};
  maker.add_ptx(arch.target, word);
  maker.add_ptx(plain, word);
  if (!modes.lto.empty()) {
    maker.add({image_kind::lto, arch.target}, word);
    maker.add({image_kind::lto, plain}, word);
  } else if (arch.kind == image_kind::cubin) {
    maker.add_cubin(arch.target, word);
  }
}

/// -arch=all, all-major or native. False if `name` is none of them.
constexpr bool add_keyword(std::string_view name, build_maker& maker) noexcept {
  if (same_word(name, "native")) {
    maker.add_unknown();
  } else if (same_word(name, "all") || same_word(name, "all-major")) {
    maker.add_all(!same_word(name, "all"), name);
  } else {
    return false;
  }
  return true;
}

/// A word that names an arch where nvcc expects none is a typo, and must not pass as "the default arch".
[[nodiscard]] constexpr bool stray_arch(std::string_view word) noexcept {
  if (word.size() > 1 && word[0] == '-' && is_one_of(word[1], "DIUL")) return false;
  const std::size_t equals = word.rfind('=');
  std::string_view value = equals == npos ? word : word.substr(equals + 1);
  return read_image_name(take_item(value)).target.cc.known();
}

}  // namespace detail

/// Reads nvcc's flags, or a whole command line. Options that don't bear on the images are passed over.
[[nodiscard]] constexpr build from_nvcc(std::string_view flags, toolkit version = {}) noexcept {
  using namespace detail;
  build_maker maker(flags, version);
  const nvcc_modes modes = read_nvcc_modes(flags);
  apply_modes(modes, maker);

  std::string_view arch;  // the last one wins
  bool has_code = false;
  for (nvcc_options option(flags); option.next();) {
    if (option.has_value("-gencode", "--generate-code")) {
      add_gencode(option.value(), modes, maker);
    } else if (option.has_value("-arch", "--gpu-architecture")) {
      arch = option.value();
    } else if (option.has_value("-code", "--gpu-code")) {
      has_code = true;
    } else if (option.has_value("-optf", "--options-file")) {
      maker.add_unknown();
    } else if (option.has_value("-o", "--output-file") || option.has_value("-Xptxas", "--ptxas-options") ||
               option.has_value("-Xcompiler", "--compiler-options")) {
      continue;
    } else if (stray_arch(option.word())) {
      maker.malformed("an arch is named outside -arch, -code and -gencode", option.word());
    }
  }

  if (add_keyword(arch, maker)) {
    const toolkit first = same_word(arch, "native") ? since::arch_native : since::arch_all;
    if (version.known() && version < first) maker.refuse("this nvcc is older than that value of -arch", arch);
    if (has_code) maker.refuse("all, all-major and native don't go with -code", arch);
  } else if (has_code) {
    for (nvcc_options option(flags); option.next();) {
      if (!option.has_value("-code", "--gpu-code")) continue;
      if (arch.empty()) {
        maker.refuse("-code needs -arch", option.word());
      } else {
        add_codes(arch, option.value(), modes, maker);
      }
    }
  } else if (!arch.empty()) {
    add_shorthand(read_nvcc_name(arch, maker), arch, modes, maker);
  } else if (maker.empty()) {
    add_shorthand({image_kind::cubin, maker.default_target()}, flags, modes, maker);
  }
  return maker.result();
}

ARCHCOMPAT_END
