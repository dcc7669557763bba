#pragma once

// The modules of a loaded file, read from memory: for when the file is gone, replaced, or has no section headers.

#include <link.h>

#include <archcompat/binary/host_elf.hpp>

// The search passes over other people's variables, and the gaps that sanitizers put between them.
#define ARCHCOMPAT_DETAIL_UNSANITIZED __attribute__((no_sanitize_address, no_sanitize_thread))

ARCHCOMPAT_BEGIN_COLD
namespace detail {

/// A loaded file, with offsets counted from its load address. Only its readable segments can be read.
class mapped_source final : public byte_source {
 public:
  mapped_source(std::uintptr_t base, span<ElfW(Phdr)> segments) noexcept : base_(base), segments_(segments) {
    for (const auto& segment : segments) {
      if (segment.p_type == PT_LOAD && segment.p_vaddr + segment.p_memsz > size_)
        size_ = segment.p_vaddr + segment.p_memsz;
    }
  }

  [[nodiscard]] std::uint64_t size() const noexcept override { return size_; }
  [[nodiscard]] span<ElfW(Phdr)> segments() const noexcept { return segments_; }
  [[nodiscard]] std::uint64_t offset_of(std::uintptr_t address) const noexcept { return address - base_; }

  /// The end of the readable segment that holds an offset, or 0.
  [[nodiscard]] std::uint64_t end_of_segment(std::uint64_t offset) const noexcept {
    for (const auto& segment : segments_) {
      const bool readable = segment.p_type == PT_LOAD && (segment.p_flags & PF_R) != 0;
      if (readable && offset - segment.p_vaddr < segment.p_memsz) return segment.p_vaddr + segment.p_memsz;
    }
    return 0;
  }

  /// The pointer at an offset, as an offset; 0 if it is null or can't be read.
  [[nodiscard]] std::uint64_t pointer_at(std::uint64_t offset) {
    std::uintptr_t address = 0;
    return read(offset, &address, sizeof address) && address != 0 ? offset_of(address) : 0;
  }

  /// The first aligned offset from `at` where a wrapper could begin, or `end`.
  ARCHCOMPAT_DETAIL_UNSANITIZED std::uint64_t find_wrapper(std::uint64_t at, std::uint64_t end) const noexcept {
    for (at += -at % alignof(void*); at + 8 + 2 * sizeof(void*) <= end; at += alignof(void*)) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers
      if (*reinterpret_cast<const volatile std::uint32_t*>(base_ + at) == fatbin_wrapper::magic) return at;
    }
    return end;
  }

 private:
  ARCHCOMPAT_DETAIL_UNSANITIZED bool fetch(std::uint64_t offset, void* out, std::size_t count) override {
    if (offset + count > end_of_segment(offset)) return false;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): as above
    const auto* const bytes = reinterpret_cast<const volatile char*>(base_ + offset);
    for (std::size_t i = 0; i < count; ++i) static_cast<char*>(out)[i] = bytes[i];
    return true;
  }

  std::uintptr_t base_;
  span<ElfW(Phdr)> segments_;
  std::uint64_t size_ = 0;
};

/// Takes the soname and the needed libraries from the loaded dynamic section.
inline void read_mapped_dynamic(mapped_source& memory, binary& file) {
  elf_header header;
  header.wide = sizeof(void*) == 8;
  for (const auto& segment : memory.segments()) {
    if (segment.p_type != PT_DYNAMIC) continue;
    elf_section dynamic;
    dynamic.offset = segment.p_vaddr;
    dynamic.size = segment.p_memsz;
    elf_section strings;
    ElfW(Dyn) entry{};
    for (std::uint64_t at = dynamic.offset; memory.read(at, &entry, sizeof entry) && entry.d_tag != DT_NULL;
         at += sizeof entry) {
      if (entry.d_tag == DT_STRSZ) strings.size = entry.d_un.d_val;
      // glibc turns this into an address; musl leaves it an offset.
      if (entry.d_tag == DT_STRTAB) {
        strings.offset = entry.d_un.d_ptr < memory.size() ? entry.d_un.d_ptr : memory.offset_of(entry.d_un.d_ptr);
      }
    }
    note_fault(file, read_dynamic(memory, header, dynamic, strings, file));
  }
}

/// Finds the modules through their wrappers, which lie in the segment that ends in .bss.
inline fault read_mapped_modules(mapped_source& memory, const read_options& options, binary& file) {
  light_vector<std::uint64_t> from_source;
  light_vector<std::uint64_t> linked;
  light_vector<std::uint64_t> parts;
  for (const auto& segment : memory.segments()) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0 || segment.p_memsz == segment.p_filesz) continue;
    const std::uint64_t end = segment.p_vaddr + segment.p_filesz;
    for (std::uint64_t at = segment.p_vaddr; (at = memory.find_wrapper(at, end)) != end; at += 8) {
      std::uint32_t version = 0;
      std::uint32_t magic = 0;
      const std::uint64_t module = memory.pointer_at(at + 8);
      if (!memory.read(at + 4, &version, 4) || !memory.read(module, &magic, 4) || magic != fatbin_magic) continue;
      if (version == fatbin_wrapper::from_source) from_source.push_back(module);
      if (version != fatbin_wrapper::from_link_step) continue;
      // Without parts it is empty, or static constructors have yet to fill them in. Then they stand in for it.
      const std::size_t known_parts = parts.size();
      for (std::uint64_t list = memory.pointer_at(at + 8 + sizeof(void*)); list != 0; list += sizeof(void*)) {
        const std::uint64_t part = memory.pointer_at(list);
        if (part == 0) break;
        parts.push_back(part);
      }
      if (parts.size() > known_parts) linked.push_back(module);
    }
  }

  module_reader reader(memory, options, file);
  for (std::uint64_t module : linked) {
    if (const fault bad = reader.read_module(module, memory.end_of_segment(module), module_role::linked)) return bad;
  }
  for (std::uint64_t module : from_source) {
    if (file.cut_short) break;
    module_role role = module_role::ordinary;
    for (const std::uint64_t part : parts) role = part == module ? module_role::part : role;
    if (const fault bad = reader.read_module(module, memory.end_of_segment(module), role)) return bad;
  }
  return reader.finish();
}

}  // namespace detail
ARCHCOMPAT_END_COLD
