#pragma once

#include <archcompat/flags/gencode.hpp>
#include <archcompat/flags/words.hpp>

ARCHCOMPAT_BEGIN

/// Reads the names of images, such as "sm_80 compute_90", as torch.cuda.get_arch_list() prints them.
[[nodiscard]] constexpr build from_list(std::string_view list, toolkit version = {}) noexcept {
  using namespace detail;
  build_maker maker(list, version);
  std::string_view rest = list;
  for (std::string_view word = take_item(rest); !word.empty(); word = take_item(rest)) {
    const image named = read_image_name(word);
    if (!named.target.cc.known()) {
      maker.malformed("expected a name such as sm_86 or compute_90", word);
      break;
    }
    maker.add(named, word);
  }
  if (maker.empty()) maker.malformed("the list is empty", list);
  return maker.result();
}

ARCHCOMPAT_END
