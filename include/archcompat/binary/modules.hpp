#pragma once

// From containers to the groups of a binary: which modules hold code, and which toolkit built them.

#include <archcompat/binary/binary.hpp>
#include <archcompat/binary/fatbin.hpp>
#include <archcompat/binary/names.hpp>
#include <archcompat/binary/ptx.hpp>

ARCHCOMPAT_BEGIN

struct ARCHCOMPAT_PUBLIC read_options {
  /// Without one, compressed payloads stay shut.
  archcompat::decompressor* decompressor = nullptr;
  /// Globs for dispatching libraries besides NVIDIA's.
  std::vector<std::string> dispatching;
  bool list_modules = false;
  /// Asked of each module with code in a dispatching library. True stops the reading.
  bool (*settles)(span<image> images, const void* context) = nullptr;
  const void* context = nullptr;
};

namespace detail {

/// Sets what the file's path and soname tell.
inline void classify(binary& file, const read_options& options) {
  file.nvidia = is_nvidia_library(file.path) || is_nvidia_library(file.soname);
  file.dispatching = file.nvidia;
  for (const std::string& glob : options.dispatching)
    file.dispatching = file.dispatching || glob_names(glob, file.path);
}

inline void note_toolkit(binary& file, toolkit sign) noexcept {
  if (sign > file.toolkit) file.toolkit = sign;
}

/// A file that is unreadable in part is not judged by the rest.
inline void note_fault(binary& file, fault bad) {
  if (!bad) return;
  file.error = cat({bad.message, ", at offset ", digits(bad.offset), " (0x", digits(bad.offset, 16), ")"});
  file.groups.clear();
  file.modules.clear();
}

class module_reader {
 public:
  module_reader(byte_source& source, const read_options& options, binary& file) noexcept
      : source_(source), options_(options), file_(file) {}

  /// Says that the link step had no relocatable code to work on, so that its module is empty.
  void expect_empty_link_step() noexcept { link_step_is_empty_ = true; }

  /// Reads the container at `offset`, which must end by `limit`, and moves `offset` past it.
  fault read_module(std::uint64_t& offset, std::uint64_t limit, module_role role) {
    const std::uint64_t start = offset;
    if (const fault bad = read_container(source_, offset, limit, entries_)) return bad;
    next_.images.clear();
    next_.role = role;
    for (const fatbin_entry& entry : entries_) {
      if (const fault bad = note_signs(entry)) return bad;
      std::size_t at = next_.images.size();
      next_.images.push_back(entry.code);
      for (; at > 0 && listed_before(entry.code, next_.images[at - 1]); --at) next_.images[at] = next_.images[at - 1];
      next_.images[at] = entry.code;
    }
    if (const fault bad = find_content()) return bad;

    const std::size_t group = group_of_next();
    if (group == max_groups) return {"the file has more than 4096 different sets of images", start};
    if (group == file_.groups.size()) {
      file_.groups.push_back(next_);
      file_.cut_short = file_.dispatching && options_.settles != nullptr && role == module_role::ordinary &&
                        next_.content == module_content::code && options_.settles(next_.view(), options_.context);
    } else {
      ++file_.groups[group].count;
    }
    if (options_.list_modules) file_.modules.push_back({start, offset - start, group});
    return {};
  }

  /// Reads containers that follow one another, with zeros between. Those at `linked` are the link step's.
  fault read_run(std::uint64_t offset, std::uint64_t size, module_role role, span<std::uint64_t> linked = {}) {
    if (!source_.holds(offset, size)) return {"a section runs past the end of the file", offset};
    const std::uint64_t limit = offset + size;
    while (!file_.cut_short) {
      if (const fault bad = skip_padding(offset, limit)) return bad;
      if (offset == limit) break;
      bool from_link_step = false;
      for (const std::uint64_t at : linked) from_link_step = from_link_step || at == offset;
      if (const fault bad = read_module(offset, limit, from_link_step ? module_role::linked : role)) return bad;
    }
    return {};
  }

  /// Opens the smallest cubin of each format, if none has told its toolkit yet.
  fault finish() {
    for (const sample& format : samples_) {
      const std::uint64_t limit = std::uint64_t{file_.toolkit.known() ? 2U : 256U} << 20;
      const fatbin_entry& entry = format.smallest;
      const bool cheap = entry.code.compression == compression::none || entry.opened_size <= limit;
      if (format.told || entry.opened_size == 0 || !cheap) continue;
      module_content ignored{};
      if (const fault bad = open(entry, ignored)) return bad;
    }
    return {};
  }

 private:
  static constexpr std::size_t max_groups = 4096;
  /// Well above the largest image without code that was seen: 4,696 bytes.
  static constexpr std::uint64_t max_empty_size = 16384;

  struct sample {
    fatbin_entry smallest;
    bool told = false;
  };

  fault skip_padding(std::uint64_t& offset, std::uint64_t limit) {
    for (char bytes[container_header_size]; offset < limit;) {
      const auto count = static_cast<std::size_t>(limit - offset < sizeof bytes ? limit - offset : sizeof bytes);
      if (!source_.read(offset, bytes, count)) return {"the file can't be read", offset};
      for (std::size_t i = 0; i < count; ++i, ++offset) {
        if (bytes[i] != 0) return {};
      }
    }
    return {};
  }

  /// The signs of a toolkit that are in an entry's header, or right behind it.
  fault note_signs(const fatbin_entry& entry) {
    if (entry.code.isa > newest_isa_) {
      newest_isa_ = entry.code.isa;
      note_toolkit(file_, first_with_isa(newest_isa_));
    }
    if (entry.code.kind != image_kind::cubin) return {};
    // Before CUDA 13, only archs from 100 on had the new format.
    if (entry.new_cubin_format) note_toolkit(file_, entry.code.target.cc < cc{10, 0} ? toolkit{13, 0} : toolkit{12, 8});
    if (entry.sealed) return {};
    sample& format = samples_[entry.new_cubin_format ? 1 : 0];
    if (format.smallest.opened_size == 0 || entry.opened_size < format.smallest.opened_size) format.smallest = entry;
    if (entry.code.compression != compression::none) return {};
    slice_source payload(source_, entry.payload, entry.stored_size);
    elf_header header;
    if (const fault bad = read_elf_header(payload, header)) return {bad.message, entry.payload + bad.offset};
    note_toolkit(file_, toolkit_in_header(header));
    format.told = format.told || toolkit_in_header(header).known();
    return {};
  }

  /// Size alone can't tell an empty module from a small one, so small ones are opened.
  fault find_content() {
    next_.content = module_content::code;
    for (const fatbin_entry& entry : entries_) {
      if (entry.opened_size > max_empty_size) return {};
    }
    // NVIDIA's libraries have thousands of small modules, and are judged by whether a set of images has any code.
    if (file_.nvidia && group_of_next() < file_.groups.size()) return {};

    const bool known_empty = entries_.empty() || (next_.role == module_role::linked && link_step_is_empty_);
    next_.content = known_empty ? module_content::empty : module_content::maybe_empty;
    const bool plain_first[] = {true, false};
    for (const bool plain : plain_first) {
      for (const fatbin_entry& entry : entries_) {
        if ((entry.code.compression == compression::none) != plain) continue;
        if (const fault bad = open(entry, next_.content)) return bad;
        if (next_.content == module_content::code) return {};
      }
    }
    return {};
  }

  /// Looks inside an image. If it can't be opened, `content` stays as it is.
  fault open(const fatbin_entry& entry, module_content& content) {
    if (entry.sealed || (entry.code.kind != image_kind::cubin && entry.code.kind != image_kind::ptx)) return {};
    if (entry.code.compression == compression::none) {
      slice_source payload(source_, entry.payload, entry.stored_size);
      const fault bad = look_inside(entry, payload, content);
      return {bad.message, entry.payload + bad.offset};
    }
    if (options_.decompressor == nullptr) return {};
    if (!elf_file::read_into(source_, entry.payload, entry.stored_size, stored_)) {
      return {"a compressed image can't be read", entry.payload};
    }
    opened_.resize(static_cast<std::size_t>(entry.opened_size));
    const decompressor::result result = options_.decompressor->decompress(
        entry.code.compression, stored_.data(), stored_.size(), opened_.data(), opened_.size());
    if (result == decompressor::result::unavailable) return {};
    if (result == decompressor::result::corrupt) return {"a compressed image is corrupt", entry.payload};
    memory_source payload(opened_.data(), opened_.size());
    return {look_inside(entry, payload, content).message, entry.payload};
  }

  fault look_inside(const fatbin_entry& entry, byte_source& payload, module_content& content) {
    const bool cubin = entry.code.kind == image_kind::cubin;
    payload_facts facts;
    if (const fault bad = cubin ? read_cubin(payload, facts) : read_ptx(payload, facts)) return bad;
    if (facts.code.target.cc != entry.code.target.cc && entry.code.target.cc > cc{2, 1} &&
        !(is_tegra(facts.code.target.cc) && same_family(facts.code.target.cc, entry.code.target.cc)) && cubin) {
      return {"a cubin is for another arch than its entry says", 0};
    }
    note_toolkit(file_, facts.built_with);
    if (cubin) samples_[entry.new_cubin_format ? 1 : 0].told = true;
    content = facts.has_code ? module_content::code : module_content::empty;
    return {};
  }

  /// The position of the group that is like `next_`, or the number of groups.
  [[nodiscard]] std::size_t group_of_next() const noexcept {
    for (std::size_t i = 0; i < file_.groups.size(); ++i) {
      const module_group& group = file_.groups[i];
      bool same =
          group.images.size() == next_.images.size() && group.role == next_.role && group.content == next_.content;
      for (std::size_t k = 0; same && k < next_.images.size(); ++k) same = group.images[k] == next_.images[k];
      if (same) return i;
    }
    return file_.groups.size();
  }

  byte_source& source_;
  const read_options& options_;
  binary& file_;
  bool link_step_is_empty_ = false;
  ptx_isa newest_isa_;
  sample samples_[2];
  // Kept between modules, to spare allocations.
  std::vector<fatbin_entry> entries_;
  module_group next_;
  std::string stored_;
  std::string opened_;
};

}  // namespace detail
ARCHCOMPAT_END
