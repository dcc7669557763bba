#pragma once

// The rules, applied to files.

#include <archcompat/model/strings.hpp>
#include <archcompat/report/report.hpp>
#include <archcompat/rules/judge.hpp>
#include <archcompat/rules/summary.hpp>

ARCHCOMPAT_BEGIN_COLD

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
    linked.images.truncate(detail::cubins_of(b).size());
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
    for (const module_group& group : file.groups) {
      linked = linked || group.role == module_role::linked;
      nvidia_links_ = nvidia_links_ || (group.role == module_role::linked && group.nvidia);
    }
    for (const module_group& group : file.groups) {
      if (group.content == module_content::empty) continue;
      if (linked && group.role == module_role::part)
        parts_[nvidia_links_ && group.nvidia ? 1 : 0].push_back(group.view());
      linked_code_ = linked_code_ || group.role == module_role::linked;
    }
  }

  /// What a module was linked from. NVIDIA's static libraries may bring a link step of their own.
  [[nodiscard]] span<span<image>> parts(const module_group& group) const noexcept {
    return group.role == module_role::linked ? parts_[group.nvidia ? 1 : 0].view() : span<span<image>>();
  }

  /// Whether a group is judged in its own right; to be asked of each in turn. If the link step found no cubins to
  /// link, its empty module stands for the parts that the driver will link.
  [[nodiscard]] bool counts(const module_group& group) noexcept {
    if ((parts_[0].empty() && parts_[1].empty()) || group.role == module_role::ordinary) return group.may_hold_code();
    if (group.role == module_role::part) return false;
    if (group.content != module_content::empty) return true;
    const bool stands_in = !linked_code_;
    linked_code_ = true;
    return stands_in;
  }

 private:
  light_vector<span<image>> parts_[2];
  bool nvidia_links_ = false;
  bool linked_code_ = false;
};

[[nodiscard]] inline bool has_position(const light_vector<int>& positions, std::size_t wanted) noexcept {
  for (const int each : positions) {
    if (static_cast<std::size_t>(each) == wanted) return true;
  }
  return false;
}

/// Whether a group of modules doesn't load, but is optional or accepted.
[[nodiscard]] inline bool is_excused(const file_result& judged, std::size_t group) noexcept {
  return has_position(judged.excused_groups, group);
}

/// Code that chooses among its modules gets the best status among the general ones.
struct general_modules {
  verdict best;
  bool excused = false;
  int widest = -1;

  void add(const module_group& group, const verdict& v, bool may_be_empty, bool with_excuse) noexcept {
    tally alone;
    alone.add(v, 1, may_be_empty);
    const int majors = majors_spanned(group.view());
    if (majors < widest || (majors == widest && alone.result().status() >= best.status())) return;
    *this = {alone.result(), with_excuse, majors};
  }
};

/// `accepted` has the positions of groups that may fail, as those of optional kernels may.
[[nodiscard]] inline file_result judge_file(const binary& file, const conditions& on,
                                            const light_vector<int>& accepted = {}) {
  file_result result;
  if (!file.error.empty()) {
    result.verdict = {status::unknown, reason::unsettled};
    return result;
  }
  linking link(file);
  bool more_than_lto = false;
  bool required_part = false;
  for (const module_group& group : file.groups) {
    required_part = required_part || (group.required && group.role == module_role::part);
    more_than_lto = more_than_lto || (group.may_hold_code() && !only_lto(group.view()));
  }

  const bool has_own = !file.dispatching && file.holds_own_code();
  tally counted;
  tally excused;
  general_modules general;
  for (const module_group& group : file.groups) {
    verdict v;
    const bool empty = group.content == module_content::empty;
    if (link.counts(group) && !(more_than_lto && only_lto(group.view()))) {
      v = judge_linked(empty ? span<image>() : group.view(), link.parts(group), file.toolkit, on);
    }
    const std::size_t position = result.groups.size();
    result.groups.push_back(v);
    if (v.reason() == reason::no_device_code) continue;
    // An empty module that counts stands for the parts.
    if (v.fails() && (group.required || (empty && required_part))) result.lacks_required = true;
    // A toolkit that the driver is too old for stops the runtime itself, whatever the module holds.
    const bool may_be_empty = group.content == module_content::maybe_empty && !v.problems().has(reason::driver_too_old);
    const bool with_excuse = !v.loads() && (group.optional || has_position(accepted, position));
    if (with_excuse) result.excused_groups.push_back(static_cast<int>(position));
    const bool dispatched = !has_own || group.nvidia;
    if (dispatched) general.add(group, v, may_be_empty, with_excuse);
    if (dispatched && has_own) continue;
    (with_excuse ? excused : counted).add(v, empty ? 1 : group.count, may_be_empty);
  }
  result.modules = counted.counts();
  result.excused = excused.counts().failing + excused.counts().unknown;
  if (!has_own) {
    result.all_excused = general.excused;
    result.verdict = general.best;
  } else {
    result.all_excused = result.excused > 0 && counted.result().reason() == reason::no_device_code;
    result.verdict = (result.all_excused ? excused : counted).result();
    result.linked_in = general.best;
    if (!general.excused) result.verdict = with_dependency(result.verdict, general.best);
  }
  // A library that chooses among its modules has no other choice for a required kernel.
  if (result.lacks_required && !result.verdict.fails()) result.verdict = counted.result();
  return result;
}

/// Whether a file is part of the subject: the files asked about, less NVIDIA's if any other of them holds code.
class subject_rule {
 public:
  explicit subject_rule(const light_vector<binary>& files) noexcept {
    for (const binary& file : files) own_code_ = own_code_ || (!file.dependency && may_be_own(file));
  }
  [[nodiscard]] bool includes(const binary& file) const noexcept {
    return !file.dependency && (!own_code_ || may_be_own(file));
  }
  [[nodiscard]] bool has_own_code() const noexcept { return own_code_; }

 private:
  static bool may_be_own(const binary& file) noexcept {
    return file.holds_own_code() || (!file.nvidia && !file.error.empty());
  }

  bool own_code_ = false;
};

/// Sums up files. Those outside the subject can only lower the verdict.
class file_tally {
 public:
  void add(const binary& file, const file_result& judged) noexcept {
    missing_ = missing_ || file.missing;
    lacks_required_ = lacks_required_ || judged.lacks_required;
    if (judged.subject) subject_.add(judged.verdict);
    if (!judged.subject && judged.verdict.status() != status::unknown) others_.add(judged.verdict);
    all_.add(judged.verdict);
  }

  /// What a library that is missing holds is not known.
  [[nodiscard]] verdict result() const noexcept {
    const verdict sum = with_dependency(subject_.result(), others_.result());
    if (lacks_required_) return {status::unsupported, sum.problems(), sum.min_driver()};
    return missing_ && !sum.fails() ? verdict{status::unknown, reason::unsettled, sum.min_driver()} : sum;
  }

  /// For some files by themselves, such as a package, which may have nothing of the subject.
  [[nodiscard]] verdict result_alone() const noexcept {
    return subject_.result().reason() == reason::no_device_code ? all_.result() : result();
  }

 private:
  tally subject_;
  tally others_;
  tally all_;
  bool missing_ = false;
  bool lacks_required_ = false;
};

/// The verdict on each file that holds code or can't be read. `accepted` is null, or has an entry for each file.
[[nodiscard]] inline light_vector<file_result> judge_each(const light_vector<binary>& files, const conditions& on,
                                                          const light_vector<int>* accepted = nullptr) {
  const subject_rule subject(files);
  const light_vector<int> none;
  light_vector<file_result> results;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files[i].error.empty() && !files[i].holds_code()) continue;
    results.push_back(judge_file(files[i], on, accepted != nullptr ? accepted[i] : none));
    results.back().file = i;
    results.back().subject = subject.includes(files[i]);
  }
  return results;
}

/// Sums up the results of judge_each(). The files at the positions in `left_out` are set aside.
[[nodiscard]] inline device_result sum_up(const light_vector<binary>& files, const light_vector<file_result>& results,
                                          const light_vector<int>& left_out = {}) {
  bool only_excused = true;
  for (const file_result& judged : results) only_excused = only_excused && (!judged.subject || judged.all_excused);
  device_result result;
  file_tally sum;
  for (int worst = static_cast<int>(status::unsupported); worst >= 0; --worst) {
    for (const file_result& judged : results) {
      if (static_cast<int>(judged.verdict.status()) != worst) continue;
      // No excuse makes code pass of which nothing loads.
      const bool excused = judged.all_excused && !judged.lacks_required && !(only_excused && judged.subject);
      const bool aside = excused || has_position(left_out, judged.file);
      (aside ? result.set_aside : result.files).push_back(judged);
      if (!aside) sum.add(files[judged.file], judged);
    }
  }
  result.verdict = sum.result();
  return result;
}

[[nodiscard]] inline device_result judge_files(const light_vector<binary>& files, const conditions& on) {
  return sum_up(files, judge_each(files, on));
}

/// How a report's files are judged. A caller that knows more about them than what they hold brings its own way.
struct file_judge {
  device_result (*function)(const light_vector<binary>& files, const conditions& on, const void* context) = nullptr;
  const void* context = nullptr;

  [[nodiscard]] device_result operator()(const light_vector<binary>& files, const conditions& on) const {
    return function != nullptr ? function(files, on, context) : judge_files(files, on);
  }
};

}  // namespace detail
ARCHCOMPAT_END_COLD
