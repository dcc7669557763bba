#pragma once

// Telling a file's own modules from those of NVIDIA's static libraries. No header says which is which. But a linker
// keeps a library's modules together, and the names of their kernels are well known.

#include <archcompat/binary/groups.hpp>
#include <archcompat/binary/kernels.hpp>
#include <archcompat/binary/payloads.hpp>

ARCHCOMPAT_BEGIN_COLD
namespace detail {

/// Works on runs: groups in the order of the file, each of modules that are alike and follow one another.
class linked_in_finder {
 public:
  linked_in_finder(byte_source& source, payload_reader& payloads, binary& file) noexcept
      : source_(source), payloads_(payloads), file_(file) {}

  /// A run is NVIDIA's if it begins with a kernel of theirs. So is one between two such runs, unless it has the
  /// images of a run that comes before them all: those are what the file's own code is built for.
  void mark() {
    light_vector<module_group>& runs = file_.groups;
    // Most files have no such modules, and one run of each kind is enough to show that.
    bool any = false;
    for (std::size_t i = 0; i < runs.size() && !any; ++i) {
      any = find_alike(file_, runs[i]) == i && !is_variant(runs[i]) && is_nvidias(runs[i]);
    }
    if (!any) return;
    std::size_t first = npos;
    std::size_t last = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (!is_nvidias(runs[i])) continue;
      runs[i].nvidia = true;
      if (first == npos) first = i;
      last = i;
    }
    for (std::size_t i = first; i < last; ++i) {
      bool own_images = false;
      for (std::size_t own = 0; own < first; ++own) own_images = own_images || same_images(runs[own], runs[i]);
      runs[i].nvidia = runs[i].nvidia || (runs[i].may_hold_code() && !own_images);
    }
    for (module_group& run : runs) {
      if (run.role == module_role::linked)
        run.nvidia = may_be_linked_from(run, true) && !may_be_linked_from(run, false);
    }
  }

 private:
  /// Whether a run has the images of the first, and more for the same generations, as a source file with an added
  /// sm_90a has.
  [[nodiscard]] bool is_variant(const module_group& run) const noexcept {
    const module_group* first = file_.groups.begin();
    while (first != &run && (!first->may_hold_code() || first->role == module_role::linked)) ++first;
    std::size_t matched = 0;
    for (const image& code : run.view()) {
      if (matched < first->images.size() && code == first->images[matched]) {
        ++matched;
      } else if (matched == 0 || code.target.cc.major_number != first->images[matched - 1].target.cc.major_number) {
        return false;
      }
    }
    return first != &run && matched == first->images.size() && matched > 1;
  }

  /// One link step can take parts of both origins, and then its module is the file's own.
  [[nodiscard]] bool may_be_linked_from(const module_group& linked, bool nvidias_parts) const noexcept {
    for (const module_group& part : file_.groups) {
      if (part.role != module_role::part || part.nvidia != nvidias_parts || !part.may_hold_code()) continue;
      std::size_t shared = 0;
      for (const image& cubin : linked.view()) {
        for (const image& code : part.view()) shared += same_name(code, cubin) ? 1U : 0U;
      }
      if (shared >= linked.images.size() || part.images[0].kind != image_kind::cubin) return true;
    }
    return false;
  }

  bool is_nvidias(const module_group& run) {
    std::uint64_t offset = run.offset;
    if (!run.may_hold_code() || run.role == module_role::linked) return false;
    if (read_container(source_, offset, source_.size(), entries_)) return false;
    const fatbin_entry& first = entries_[0];
    return names_nvidia_kernel(payloads_.front(first), first.code.kind == image_kind::cubin);
  }

  byte_source& source_;
  payload_reader& payloads_;
  binary& file_;
  light_vector<fatbin_entry> entries_;
};

}  // namespace detail
ARCHCOMPAT_END_COLD
