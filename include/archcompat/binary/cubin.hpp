#pragma once

#include <archcompat/binary/elf.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

/// What the inside of a cubin or PTX tells.
struct payload_facts {
  image code;
  toolkit built_with;
  /// It has functions or device variables.
  bool has_code = false;
};

/// From ABI version 8 the toolkit and the suffix are in a note. Before, they are in the header.
inline constexpr int first_abi_with_note = 8;

[[nodiscard]] inline toolkit toolkit_in_header(const elf_header& header) noexcept {
  if (header.abi_version >= first_abi_with_note || header.version < 10 || header.version > 999) return {};
  return {static_cast<int>(header.version / 10), static_cast<int>(header.version % 10)};
}

inline void read_toolkit_note(std::string_view note, payload_facts& facts) {
  for (std::string_view rest = note; !rest.empty(); rest.remove_prefix(1)) {
    std::string_view tail = rest;
    if (take(tail, "release ")) {
      const auto version = take_version<toolkit>(tail);
      if (version > facts.built_with) facts.built_with = version;
    } else if (take(tail, "-arch sm_")) {
      const target named = take_target(tail);
      if (named.cc == facts.code.target.cc) facts.code.target = named;
    }
  }
}

inline fault read_cubin(byte_source& source, payload_facts& facts) {
  elf_file elf;
  if (const fault bad = elf.open(source)) return bad;
  const elf_header& header = elf.header();
  if (header.machine != elf_header::cuda) return {"the ELF file is not a cubin", 18};
  if (elf.sections() == 0) return {"the cubin has no sections", 0};

  const bool has_note = header.abi_version >= first_abi_with_note;
  constexpr std::uint32_t suffix_a_flag = 0x800;
  facts.code.target = {from_arch_number(static_cast<int>(header.flags >> (has_note ? 8 : 0) & 0xFF)),
                       !has_note && (header.flags & suffix_a_flag) != 0 ? suffix::a : suffix::none};
  if (!facts.code.target.cc.known()) return {"the cubin names no arch", 48};
  facts.built_with = toolkit_in_header(header);

  for (std::size_t i = 0; i < elf.sections(); ++i) {
    const elf_section s = elf.section(i);
    const bool variables = starts_with(s.name, ".nv.global") || starts_with(s.name, ".nv.constant");
    if (s.size > 0 && (variables || (s.flags & elf_section::executable) != 0)) facts.has_code = true;
    if (s.name != ".note.nv.tkinfo") continue;
    // A linked cubin has a note from each of its parts, and they are alike.
    constexpr std::uint64_t enough = 4096;
    std::string note;
    if (!elf_file::read_into(source, s.offset, s.size < enough ? s.size : enough, note)) {
      return {"the cubin's note runs past its end", s.offset};
    }
    read_toolkit_note(note, facts);
  }
  return {};
}

}  // namespace detail
ARCHCOMPAT_END
