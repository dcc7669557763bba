#pragma once

// Telling the formats apart.

#include <archcompat/binary/host_elf.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

/// A cubin or PTX file is a module of one image.
inline fault read_single_image(byte_source& source, const read_options& options, binary& file) {
  payload_facts facts;
  if (const fault bad = file.format == file_format::cubin ? read_cubin(source, facts) : read_ptx(source, facts))
    return bad;
  file.toolkit = facts.built_with;
  module_group group;
  group.images.push_back(facts.code);
  group.content = facts.has_code ? module_content::code : module_content::empty;
  file.groups.push_back(group);
  if (options.list_modules) file.modules.push_back({0, source.size(), 0});
  return {};
}

inline fault read_any_format(byte_source& source, const read_options& options, binary& file) {
  char magic[4] = {};
  if (!source.read(0, magic, sizeof magic)) {
    return {source.size() == 0 ? "the file is empty" : "the file is cut short, or can't be read", source.size()};
  }
  classify(file, options);
  if (u32(magic) == fatbin_magic) {
    file.format = file_format::fatbin;
    module_reader reader(source, options, file);
    if (const fault bad = reader.read_run(0, source.size(), module_role::ordinary)) return bad;
    return reader.finish();
  }
  if (u32(magic) == elf_magic) {
    file.format = file_format::elf;
    elf_file elf;
    if (const fault bad = elf.open(source)) return bad;
    if (elf.header().machine != elf_header::cuda) return read_host_elf(source, elf, options, file);
    file.format = file_format::cubin;
    return read_single_image(source, options, file);
  }
  if (!looks_like_ptx(source)) return {"not a known format: expected an ELF file, a fatbin, a cubin or PTX", 0};
  file.format = file_format::ptx;
  return read_single_image(source, options, file);
}

}  // namespace detail

/// Reads a fatbin, a cubin, PTX text, or an ELF program, shared library or object. `path` only names it.
[[nodiscard]] inline binary read_binary(byte_source& source, std::string_view path, const read_options& options = {}) {
  binary file;
  file.path = detail::cat({path});
  detail::note_fault(file, detail::read_any_format(source, options, file));
  return file;
}

ARCHCOMPAT_END
