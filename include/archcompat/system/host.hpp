#pragma once

// Reading what a process on this system can load. Other formats are left to file.hpp, which is slower to compile.

#include <archcompat/binary/loadable.hpp>
#include <archcompat/system/file_source.hpp>

#if defined(_WIN32)
#include <archcompat/binary/pe.hpp>
#else
#include <archcompat/binary/host_elf.hpp>
#endif

ARCHCOMPAT_BEGIN_COLD
namespace detail {

inline fault read_host_format(byte_source& source, const read_options& options, binary& file) {
  file.format = loadable_format(source);
#if defined(_WIN32)
  if (looks_like_pe(source)) {
    file.format = file_format::pe;
    pe_file pe;
    if (const fault bad = pe.open(source)) return bad;
    return read_pe(source, pe, options, file);
  }
#else
  if (file.format == file_format::elf) {
    elf_file elf;
    if (const fault bad = elf.open(source)) return bad;
    return read_host_elf(source, elf, options, file);
  }
#endif
  return read_loadable(source, options, file);
}

[[nodiscard]] inline binary read_for_host(byte_source& source, std::string_view path, const read_options& options) {
  binary file;
  file.path = cat({path});
  classify(file, options);
  note_fault(file, read_host_format(source, options, file));
  return file;
}

[[nodiscard]] inline binary read_for_host(const std::string& path, const read_options& options) {
  file_source source(path.c_str());
  binary file = read_for_host(source, path, options);
  if (!source.error().empty()) file.error = source.error();
  return file;
}

}  // namespace detail
ARCHCOMPAT_END_COLD
