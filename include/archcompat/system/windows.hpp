#pragma once

// Calling Windows without <windows.h>, whose macros would reach every user. Two functions are declared just as it
// declares them, and the rest are found by name.

#include <archcompat/model/strings.hpp>

#if defined(_WIN32)

struct HINSTANCE__;
extern "C" {
__declspec(dllimport) HINSTANCE__* __stdcall GetModuleHandleA(const char*);
__declspec(dllimport) long long (*__stdcall GetProcAddress(HINSTANCE__*, const char*))();
}

ARCHCOMPAT_BEGIN_COLD
namespace detail::windows {

static_assert(sizeof(void*) == 8, "archcompat's guard needs 64-bit Windows, as CUDA does");

[[nodiscard]] inline void* symbol(void* module, const char* name) noexcept {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HINSTANCE__*>(module), name));
}

/// Calls a function that every Windows from 7 on has in kernel32.
template <class Result, class... Arguments>
Result call(const char* name, Arguments... arguments) noexcept {
  return reinterpret_cast<Result (*)(Arguments...)>(symbol(GetModuleHandleA("kernel32.dll"), name))(arguments...);
}

inline constexpr unsigned utf8_code_page = 65001;

[[nodiscard]] inline std::wstring wide(const char* text) {
  std::wstring result(std::string_view(text).size() + 1, L'\0');
  call<int>("MultiByteToWideChar", utf8_code_page, 0UL, text, -1, result.data(), static_cast<int>(result.size()));
  return result;
}

/// In UTF-8.
[[nodiscard]] inline std::string module_path(void* module) {
  constexpr unsigned long longest = 4096;
  wchar_t path[longest];
  const int length = call<int>("GetModuleFileNameW", module, &path[0], longest);
  std::string result(3 * static_cast<std::size_t>(length), '\0');
  result.resize(call<unsigned>("WideCharToMultiByte", utf8_code_page, 0UL, &path[0], length, result.data(), 3 * length,
                               nullptr, nullptr));
  return result;
}

}  // namespace detail::windows
ARCHCOMPAT_END_COLD

#endif
