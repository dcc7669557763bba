#pragma once

// The rules, applied to files.

#include <archcompat/model/strings.hpp>
#include <archcompat/report/report.hpp>
#include <archcompat/rules/judge.hpp>

ARCHCOMPAT_BEGIN

/// An arch list as a file of one module.
[[nodiscard]] inline binary binary_of(const build& b) {
  binary file;
  file.path = "the arch list";
  file.format = file_format::arch_list;
  file.toolkit = b.toolkit();
  module_group all;
  for (const image& i : b.images()) all.images.push_back(i);
  if (b.relocatable() && !detail::only_lto(b.images())) {
    module_group linked{all.images, module_role::linked};
    linked.images.resize(detail::cubins_of(b).size());
    file.groups.push_back(linked);
    all.role = module_role::part;
  }
  file.groups.push_back(all);
  return file;
}

namespace detail {

/// How a file's relocatable parts are judged.
class linking {
 public:
  explicit linking(const binary& file) {
    bool linked = false;
    for (const module_group& group : file.groups) linked = linked || group.role == module_role::linked;
    for (const module_group& group : file.groups) {
      if (group.content == module_content::empty) continue;
      if (linked && group.role == module_role::part) parts_.push_back(group.view());
      linked_code_ = linked_code_ || group.role == module_role::linked;
    }
  }

  [[nodiscard]] span<span<image>> parts() const noexcept { return {parts_.data(), parts_.size()}; }

  /// Whether a group is judged in its own right; to be asked of each in turn. If the link step found no cubins to
  /// link, its empty module stands for the parts that the driver will link.
  [[nodiscard]] bool counts(const module_group& group) noexcept {
    if (parts_.empty() || group.role == module_role::ordinary) return group.content != module_content::empty;
    if (group.role == module_role::part) return false;
    if (group.content != module_content::empty) return true;
    const bool stands_in = !linked_code_;
    linked_code_ = true;
    return stands_in;
  }

 private:
  std::vector<span<image>> parts_;
  bool linked_code_ = false;
};

[[nodiscard]] inline file_result judge_file(const binary& file, const conditions& on) {
  file_result result;
  if (!file.error.empty()) {
    result.verdict = {status::unknown, reason::unsettled};
    return result;
  }
  linking link(file);
  bool more_than_lto = false;
  for (const module_group& group : file.groups) {
    more_than_lto = more_than_lto || (group.content != module_content::empty && !only_lto(group.view()));
  }

  tally all;
  verdict general;
  int widest = -1;
  for (const module_group& group : file.groups) {
    verdict v;
    const bool empty = group.content == module_content::empty;
    if (link.counts(group) && !(more_than_lto && only_lto(group.view()))) {
      v = judge_linked(empty ? span<image>() : group.view(),
                       group.role == module_role::linked ? link.parts() : span<span<image>>(), file.toolkit, on);
    }
    result.groups.push_back(v);
    if (v.reason() == reason::no_device_code) continue;
    // A toolkit that the driver is too old for stops the runtime itself, whatever the module holds.
    const bool may_be_empty = group.content == module_content::maybe_empty && !v.problems().has(reason::driver_too_old);
    all.add(v, empty ? 1 : group.count, may_be_empty);

    tally alone;
    alone.add(v, 1, may_be_empty);
    const int majors = majors_spanned(group.view());
    if (majors > widest || (majors == widest && alone.result().status() < general.status())) general = alone.result();
    if (majors > widest) widest = majors;
  }
  result.modules = all.counts();
  result.verdict = file.dispatching ? general : all.result();
  return result;
}

/// Whether a file is part of the subject: the files asked about, less NVIDIA's if any other of them holds code.
class subject_rule {
 public:
  explicit subject_rule(const std::vector<binary>& files) noexcept {
    for (const binary& file : files) {
      own_code_ = own_code_ || (!file.dependency && !file.nvidia && (file.holds_code() || !file.error.empty()));
    }
  }
  [[nodiscard]] bool includes(const binary& file) const noexcept {
    return !file.dependency && !(own_code_ && file.nvidia);
  }
  [[nodiscard]] bool has_own_code() const noexcept { return own_code_; }

 private:
  bool own_code_ = false;
};

[[nodiscard]] inline device_result judge_files(const std::vector<binary>& files, const conditions& on) {
  const subject_rule subject(files);
  std::vector<file_result> results;
  tally sum;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files[i].error.empty() && !files[i].holds_code()) continue;
    results.push_back(judge_file(files[i], on));
    file_result& judged = results.back();
    judged.file = i;
    judged.subject = subject.includes(files[i]);
    if (judged.subject) sum.add(judged.verdict);
  }
  device_result result;
  result.verdict = sum.result();
  for (int worst = static_cast<int>(status::unsupported); worst >= 0; --worst) {
    for (const file_result& judged : results) {
      if (static_cast<int>(judged.verdict.status()) != worst) continue;
      if (!judged.subject) result.verdict = with_dependency(result.verdict, judged.verdict);
      result.files.push_back(judged);
    }
  }
  return result;
}

}  // namespace detail
ARCHCOMPAT_END
