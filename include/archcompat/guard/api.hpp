#pragma once

// What a program or a library calls at start-up.

#include <archcompat/guard/incompatible.hpp>
#include <archcompat/guard/options.hpp>

ARCHCOMPAT_BEGIN_COLD

/// Judges the program or shared library that makes the call. Never prints, exits, or throws for a bad machine.
[[nodiscard]] report check(const options& chosen = {});

/// For a library: the report that require() acts on. Never prints, exits or throws, and leaves fork() safe.
[[nodiscard]] report check_library(const options& chosen = {}) noexcept;

/// As check(), but judges a file before it is loaded: a plugin, a fatbin, a cubin or PTX. An unreadable one is
/// `unknown`.
[[nodiscard]] report check_file(const std::string& path, const options& chosen = {});

/// The same for bytes in memory, such as those meant for cuModuleLoadData.
[[nodiscard]] report check_memory(const void* data, std::size_t size, const options& chosen = {});

/// Prints the report and exits with 1 if the current device is unsupported. It calls cuInit, so call it after any
/// fork() or change to CUDA_VISIBLE_DEVICES.
void guard(const options& chosen = {});

#if defined(__cpp_exceptions)
/// For a library: judges its own code, and throws `incompatible` if the device is unsupported. It leaves fork() safe.
void require(const options& chosen = {});
#endif

ARCHCOMPAT_END_COLD
