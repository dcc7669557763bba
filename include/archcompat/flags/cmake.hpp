#pragma once

#include <archcompat/flags/nvcc.hpp>

ARCHCOMPAT_BEGIN

/// Reads a value of CMAKE_CUDA_ARCHITECTURES, such as "80-real;90".
[[nodiscard]] constexpr build from_cmake(std::string_view list, toolkit version = {}) noexcept {
  using namespace detail;
  build_maker maker(list, version);
  std::string_view rest = list;
  std::string_view word = take_item(rest);
  std::string_view after = rest;
  if (take_item(after).empty()) {
    if (word.empty()) maker.malformed("the list is empty", list);
    if (add_keyword(word, maker)) return maker.result();
    if (same_word(word, "OFF")) {
      add_shorthand({image_kind::cubin, maker.default_target()}, word, {}, maker);
      return maker.result();
    }
  }
  for (; !word.empty(); word = take_item(rest)) {
    std::string_view tail = word;
    const target wanted = take_target(tail);
    const bool real = same_word(tail, "-real");
    const bool virtual_only = same_word(tail, "-virtual");
    if (!wanted.cc.known() || !(tail.empty() || real || virtual_only)) {
      maker.malformed("expected 86, 86-real or 86-virtual; or all, all-major, native or OFF alone", word);
      break;
    }
    if (!virtual_only) maker.add_cubin(wanted, word);
    if (!real) maker.add_ptx(wanted, word);
  }
  return maker.result();
}

ARCHCOMPAT_END
