#pragma once

// Reading an arch list whose syntax is chosen at run time.

#include <archcompat/flags/cmake.hpp>
#include <archcompat/flags/list.hpp>
#include <archcompat/flags/nvcc.hpp>
#include <archcompat/flags/torch.hpp>

ARCHCOMPAT_BEGIN

enum class syntax : unsigned char { nvcc, cmake, torch, list };

inline constexpr syntax all_syntaxes[] = {syntax::nvcc, syntax::cmake, syntax::torch, syntax::list};

[[nodiscard]] constexpr const char* to_text(syntax s) noexcept {
  const char* const names[] = {"nvcc", "cmake", "torch", "list"};
  return names[static_cast<int>(s)];
}

[[nodiscard]] constexpr build from_text(std::string_view text, syntax s, toolkit version = {}) noexcept {
  switch (s) {
    case syntax::cmake: return from_cmake(text, version);
    case syntax::torch: return from_torch(text, version);
    case syntax::list: return from_list(text, version);
    case syntax::nvcc: break;
  }
  return from_nvcc(text, version);
}

/// The syntax that a text looks like, by its first word.
[[nodiscard]] constexpr syntax likely_syntax(std::string_view text) noexcept {
  using namespace detail;
  std::string_view rest = text;
  for (std::string_view word = take_argument(rest); !word.empty(); word = take_argument(rest)) {
    if (word.front() == '-' || take_back(word, "nvcc")) return syntax::nvcc;
  }
  const std::string_view first = take_item(text);
  if (starts_with(first, "sm") || starts_with(first, "compute") || starts_with(first, "lto")) return syntax::list;
  return first.find('.') != npos || torch_meaning(first, {}) != first ? syntax::torch : syntax::cmake;
}

ARCHCOMPAT_END
