#pragma once

// A report as text: the answer, then the cause, then the fix.

#include <archcompat/report/assess.hpp>
#include <archcompat/report/causes.hpp>

ARCHCOMPAT_BEGIN
namespace detail {

[[nodiscard]] inline bool identical(const device& a, const device& b) noexcept {
  return a.cc == b.cc && a.name == b.name;
}

/// "GPU 0-7: A100 (compute capability 8.0)" for the device at `first` and those like it.
/// Empty if one like it comes earlier.
[[nodiscard]] inline std::string word_devices(const light_vector<device>& devices, std::size_t first) {
  const device& one = devices[first];
  light_vector<int> ordinals;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    if (!identical(devices[i], one)) continue;
    if (i < first) return {};
    if (devices[i].index >= 0) ordinals.push_back(devices[i].index);
  }
  const short_text capability = to_text(one.cc);
  const std::string label = ordinals.empty() ? "" : cat({"GPU ", name_ordinals(ordinals), ": "});
  if (one.name.empty() || capability == one.name) return cat({label, "A GPU of compute capability ", capability});
  return cat({label, printable(one.name), " (compute capability ", capability, ")"});
}

[[nodiscard]] inline std::string word_answer(const verdict& v, const char* subject) {
  switch (v.status()) {
    case status::native: return cat({" can run ", subject, ".\n"});
    case status::jit:
      return cat({" can run ", subject, ", once the driver has compiled it (JIT), which slows the first start.\n"});
    case status::partial: return cat({" can run only part of ", subject, ": some kernels will fail.\n"});
    case status::unsupported: return cat({" cannot run ", subject, ".\n"});
    case status::unknown: break;
  }
  if (v.reason() == reason::no_device_code)
    return cat({": no device code was found in ", subject, ", so there is nothing to judge.\n"});
  return cat({" may or may not run ", subject, ": the evidence doesn't settle it.\n"});
}

[[nodiscard]] inline std::string word_advice(const light_vector<advice>& all) {
  std::string text;
  for (const advice& each : all) {
    text += text.empty() ? "Fix: " : "Or:  ";
    for (const char c : each.text) text += c == '\n' ? std::string_view("\n     ") : std::string_view(&c, 1);
    text += ".\n";
  }
  return text;
}

/// The lines on the files of one package, or of all. Past a few files, only those that don't load natively are named.
[[nodiscard]] inline std::string word_files(const report& whole, const device_result& judged, const conditions& on,
                                            const std::string* package) {
  constexpr std::size_t few_files = 4;
  std::string text;
  std::size_t rest = 0;
  for (const file_result& file : judged.files) {
    const binary& contents = whole.files()[file.file];
    if (package != nullptr && contents.package != *package) continue;
    if (file.verdict.status() == status::native && judged.files.size() > few_files) {
      ++rest;
    } else {
      text += word_file(contents, file, on, judged.verdict.status() == status::partial);
    }
  }
  if (rest == 0) return text;
  return cat({text, "  ", counted(rest, text.empty() ? "file" : "other file"), rest == 1 ? " has" : " have",
              " code for this GPU.\n"});
}

/// The packages, failures first. Those that load natively share a line.
[[nodiscard]] inline std::string word_packages(const report& whole, const device_result& judged, const conditions& on) {
  const char* const answers[] = {"", " runs, through JIT", " may or may not run", " runs only in part",
                                 " does not run"};
  std::string text;
  std::string fine;
  for (int worst = static_cast<int>(status::unsupported); worst >= 0; --worst) {
    for (std::size_t i = 0; i < judged.files.size(); ++i) {
      const verdict v = judge_package(whole.files(), judged, i);
      if (static_cast<int>(v.status()) != worst || v.reason() == reason::no_device_code) continue;
      const std::string& package = whole.files()[judged.files[i].file].package;
      if (v.status() == status::native) {
        fine += cat({fine.empty() ? "" : ", ", package.empty() ? "the other files" : printable(package)});
      } else {
        text += cat({" ", package.empty() ? "The code outside any package" : printable(package), answers[worst], ":\n",
                     word_files(whole, judged, on, &package)});
      }
    }
  }
  return fine.empty() ? text : cat({text, " These run: ", fine, ".\n"});
}

/// The cause and the fix for one device.
[[nodiscard]] inline std::string word_findings(const report& whole, const device_result& judged) {
  if (judged.files.empty()) return {};
  const conditions on = conditions_of(whole.machine(), judged.device.cc);
  toolkit newest_used;
  bool by_package = false;
  for (const file_result& file : judged.files) {
    const binary& contents = whole.files()[file.file];
    if (contents.toolkit > newest_used) newest_used = contents.toolkit;
    by_package = by_package || contents.package != whole.files()[judged.files[0].file].package;
  }
  std::string text = by_package ? word_packages(whole, judged, on) : word_files(whole, judged, on, nullptr);
  std::size_t siblings = 0;
  for (const file_result& file : judged.set_aside) siblings += file.all_excused ? 0 : 1;
  if (siblings > 0) {
    text += cat(
        {"  Of builds for different toolkits the best counts, which leaves out ", counted(siblings, "file"), ".\n"});
  }
  if (const std::size_t excused = judged.set_aside.size() - siblings; excused > 0) {
    text += cat({"  Left out as optional or accepted: ", counted(excused, "file"), " that will not load.\n"});
  }
  text += cat({word_driver_state(judged.verdict, newest_used, on), word_advice(judged.advice)});
  if (judged.verdict.fails() && judged.advice.empty())
    text += "No fix was found: no toolkit and driver in the tables serve this GPU.\n";
  return text;
}

}  // namespace detail

inline std::string report::text() const {
  std::string text;
  if (devices_.empty()) text = detail::cat({detail::word_machine(machine_), detail::word_advice(advice_)});
  for (int worst = static_cast<int>(archcompat::status::unsupported); worst >= 0; --worst) {
    for (std::size_t i = 0; i < devices_.size(); ++i) {
      if (static_cast<int>(devices_[i].verdict.status()) != worst) continue;
      const std::string who = detail::word_devices(machine_.devices, i);
      if (who.empty()) continue;
      text += detail::cat({text.empty() ? "" : "\n", who, detail::word_answer(devices_[i].verdict, options_.subject),
                           detail::word_findings(*this, devices_[i])});
    }
  }
  for (const std::string& note : notes_) text += detail::cat({"Note: ", note, "\n"});
  return text;
}

ARCHCOMPAT_END
