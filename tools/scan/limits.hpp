#pragma once

// Where a tree or a package is refused. docs/command.md lists these, with the reader's own limits.

#include <cstddef>
#include <cstdint>

namespace cli::limits {

inline constexpr std::size_t folder_depth = 256;
inline constexpr std::size_t tree_entries = 10000000;

inline constexpr std::size_t package_depth = 4;
inline constexpr std::size_t package_entries = 1000000;
inline constexpr std::uint64_t member_gib = 32;
inline constexpr std::uint64_t package_gib = 512;
/// How often a package is read again from its start, for one of its files.
inline constexpr std::size_t rewinds = 32;

}  // namespace cli::limits
