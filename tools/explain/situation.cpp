#include "explain/situation.hpp"

#include <algorithm>
#include <archcompat/flags/versions.hpp>
#include <archcompat/report/assess.hpp>

#include "gpu_names.hpp"
#include "text/input.hpp"

namespace cli {
namespace {

using namespace ac::detail;

ac::toolkit version_in(const fact* found) {
  return found == nullptr ? ac::toolkit{} : ac::read_toolkit(found->value).value;
}

/// Whether `vague` may be another mention of `other`: its name cut off or left out, or its capability.
bool may_be(const ac::device& vague, const ac::device& other) {
  std::string_view name = vague.name;
  take_back(name, "...");
  if (vague.cc.known() && other.cc.known() && vague.cc != other.cc) return false;
  return name.empty() || other.name.empty() || is_start_of(name, other.name) || is_start_of(other.name, name);
}

/// Each GPU once, however many tools speak of it. A capability stays empty if nothing tells it.
std::vector<ac::device> gpus_in(const std::vector<fact>& facts) {
  constexpr std::size_t most_gpus = 256;
  std::vector<ac::device> all;
  // nvidia-smi's numbered rows come first, and other mentions fill them in.
  for (const bool numbered : {true, false}) {
    for (const fact& each : facts) {
      if (each.kind != fact_kind::gpu || (each.device.index >= 0) != numbered) continue;
      bool known = false;
      for (ac::device& seen : all) {
        if ((numbered && seen.index != each.device.index) || !may_be(each.device, seen)) continue;
        if (!seen.cc.known()) seen.cc = each.device.cc;
        const bool cut = seen.name.empty() || seen.name.back() == '.';
        if (cut && !each.device.name.empty() && each.device.name.back() != '.') seen.name = each.device.name;
        known = true;
      }
      if (!known) all.push_back(each.device);
      if (all.size() > most_gpus) throw input_error("the text names over 256 GPUs: for a cluster, use check --fleet");
    }
  }
  return all;
}

/// The values that a text gives for something, with their lines. There is always one, if only an empty one.
template <class T>
struct candidates {
  std::vector<T> values;
  text_list places;

  void add(T value, const fact* from = nullptr) {
    constexpr std::size_t most = 16;
    if (values.size() == most) return;
    values.push_back(std::move(value));
    if (from != nullptr) places.push_back(cat({from->value, " on line ", digits(from->line)}));
  }
};

candidates<ac::driver> drivers_in(const std::vector<fact>& facts, const explain_options& given) {
  const auto numbers = strongest(facts, fact_kind::driver);
  const auto versions = strongest(facts, fact_kind::driver_cuda);
  const auto read = [](const std::vector<const fact*>& of) {
    return of.empty() ? ac::driver{} : ac::read_driver(of[0]->value).value;
  };
  candidates<ac::driver> all;
  if (given.machine.driver) {
    all.add(driver_from(given.machine.driver));
  } else if (numbers.size() <= 1 && versions.size() <= 1) {
    all.add({read(versions).stated_cuda(), read(numbers).number()});
  } else {
    for (const fact* each : numbers.size() > 1 ? numbers : versions) all.add(read({each}), each);
  }
  return all;
}

build_setup setup_in(const situation& s) {
  build_setup setup;
  setup.base = s.program.empty() || s.program == "Python" ? "the program" : s.program;
  setup.base_toolkit = s.toolkit;
  for (const fact* each : strongest(s.facts, fact_kind::installed_toolkit)) {
    const ac::toolkit version = ac::read_toolkit(each->value.substr(each->value.rfind('-') + 1)).value;
    // A listing of /usr/local gives only the names.
    const std::string path = each->value.front() == '/' ? each->value : "/usr/local/" + each->value;
    const auto same = [version](const installed_toolkit& one) { return one.version == version; };
    if (std::none_of(setup.toolkits.begin(), setup.toolkits.end(), same))
      setup.toolkits.push_back({path, version, "log"});
  }
  if (const fact* const nvcc = s.first(fact_kind::nvcc); version_in(nvcc).known()) {
    const auto same = [nvcc](const installed_toolkit& one) { return one.version == version_in(nvcc); };
    const auto folder = std::find_if(setup.toolkits.begin(), setup.toolkits.end(), same);
    if (folder != setup.toolkits.end()) folder->selected = true;
    if (folder == setup.toolkits.end()) setup.toolkits.push_back({{}, version_in(nvcc), "log", true, true});
  }
  setup.base_is_cpu_only = s.has_error(error_class::cpu_only);
  for (const fact* each : strongest(s.facts, fact_kind::build_error))
    setup.base_refused = setup.base_refused || each->value == nvcc_refused;
  if (setup.base_refused && setup.selected() == nullptr) setup.toolkits.push_back({{}, {}, "log", true, true});
  for (const fact* each : strongest(s.facts, fact_kind::conda_toolkit))
    setup.toolkits.push_back({{}, version_in(each), "conda", false});
  if (const fact* const host = s.first(fact_kind::host_compiler)) {
    std::string_view number = std::string_view(host->value).substr(host->value.find(' ') + 1);
    setup.host.major_number = std::max(0, take_number(number));
  }
  return setup;
}

class settler {
 public:
  settler(std::vector<fact> facts, const explain_options& given) : given_(given) {
    s_.facts = std::move(facts);
    if (const fact* const program = s_.first(fact_kind::program)) s_.program = program->value;
    for (const fact* each : strongest(s_.facts, fact_kind::error)) s_.errors.push_back(error_labelled(each->value));
  }

  situation run() {
    find_gpus();
    const candidates<listed_images> lists = lists_in_text();
    s_.list = lists.values[0];
    const candidates<ac::toolkit> toolkits = toolkits_in_text();
    s_.toolkit = toolkits.values[0];
    const candidates<ac::driver> drivers = drivers_in(s_.facts, given_);
    on_.driver = drivers.values[0];

    const bool lists_agree = agree(s_.list, lists, "arch lists", "archs");
    const bool toolkits_agree = agree(s_.toolkit, toolkits, "toolkits", "toolkit");
    const bool drivers_agree = agree(on_.driver, drivers, "drivers", "driver");
    if (!toolkits_agree) s_.toolkit = {};
    if (!drivers_agree) on_.driver = {};
    open_ = !lists_agree || !toolkits_agree || !drivers_agree;
    if (!open_) doubt_a_pass();
    on_.problem = machine_problem();
    s_.report = judge();
    s_.whole_list = !open_ && !s_.list.images.empty() && s_.list.images.back().kind != ac::image_kind::unknown;
    s_.cpu_only = cpu_only();
    find_missing();
    if (s_.list.caveat != nullptr) notes_.emplace_back(s_.list.caveat);
    for (const std::string& note : notes_) s_.report.add_note(note);
    s_.setup = setup_in(s_);
    return std::move(s_);
  }

 private:
  void find_gpus() {
    for (const std::string& name : given_.machine.gpus) on_.devices.push_back(device_from(name));
    if (!on_.devices.empty()) return;
    for (const ac::device& each : gpus_in(s_.facts)) {
      if (each.cc.known()) {
        on_.devices.push_back(each);
      } else if (!unnamed_gpu_) {
        s_.doubts.push_back("The name " + quote(each.name) + " doesn't tell that GPU's compute capability.");
        unnamed_gpu_ = true;
      }
    }
  }

  [[nodiscard]] candidates<listed_images> lists_in_text() const {
    candidates<listed_images> all;
    if (!given_.archs.text) {
      for (const fact* each : strongest(s_.facts, fact_kind::archs)) all.add(each->list, each);
    }
    if (all.values.empty()) all.add({});
    return all;
  }

  candidates<ac::toolkit> toolkits_in_text() {
    candidates<ac::toolkit> all;
    if (given_.toolkit) {
      all.add(toolkit_from(given_.toolkit));
      return all;
    }
    for (const fact* each : strongest(s_.facts, fact_kind::toolkit)) all.add(version_in(each), each);
    // A program that came ready-made was not built by the nvcc on this machine.
    const bool ready_made = !s_.program.empty() && s_.program != "llama.cpp";
    const bool points_at_toolkit = s_.has_error(error_class::driver) || s_.has_error(error_class::old_or_no_driver);
    if (all.values.empty() && (s_.list.built_here || (!ready_made && (given_.archs.text || points_at_toolkit)))) {
      for (const fact* each : strongest(s_.facts, fact_kind::nvcc)) all.add(version_in(each), each);
      if (!all.places.empty())
        notes_.push_back("The program is taken to be built by the nvcc in the text, " + all.places[0] +
                         ". --toolkit says otherwise.");
    }
    if (all.values.empty()) all.add({});
    return all;
  }

  /// Whether it makes no difference which of several values is the right one.
  template <class T>
  bool agree(T& chosen, const candidates<T>& all, const char* plural, const char* option) {
    if (all.values.size() == 1) return true;
    std::set<ac::status> answers;
    for (auto each = all.values.rbegin(); each != all.values.rend(); ++each) {
      chosen = *each;
      answers.insert(judge().status());
    }
    const std::string conflict = cat({"The text has several ", plural, ": ", joined(all.places, "; ")});
    if (answers.size() == 1) {
      notes_.push_back(conflict + ". The answer is the same for each.");
    } else {
      s_.doubts.push_back(cat({conflict, ". Choose one with --", option, "."}));
      s_.missing.emplace_back(option);
      s_.conflicting = true;
    }
    return answers.size() == 1;
  }

  /// Images that fit are not enough where the text itself speaks against a pass.
  void doubt_a_pass() {
    if (!judge().verdict().loads()) return;
    if (s_.has_error(error_class::driver) || s_.has_error(error_class::old_or_no_driver)) {
      if (!on_.driver.given()) s_.missing.emplace_back("driver");
      if (!s_.toolkit.known()) s_.missing.emplace_back("toolkit");
      open_ = !s_.missing.empty();
      if (open_)
        s_.doubts.emplace_back("The arch list covers the GPU, so the answer turns on the driver and the toolkit.");
    }
    if (!s_.list.merged) return;
    const auto loads = [this](const std::vector<ac::image>& images) {
      return ac::assess({binary_from(images, s_.toolkit)}, on_, {}).verdict().loads();
    };
    const auto loads_alone = [&loads](const ac::image& each) { return loads({each}); };
    const bool uneven = !s_.list.common.empty() && !loads(s_.list.common);
    if (uneven ||
        (s_.has_error(error_class::image) && !std::all_of(s_.list.images.begin(), s_.list.images.end(), loads_alone))) {
      s_.doubts.emplace_back("The listing has code for the GPU, but some source files may lack it.");
      s_.missing.emplace_back("archs");
      open_ = true;
    }
  }

  /// What keeps any program from running, if the text shows that.
  ac::reason machine_problem() {
    if (cpu_only()) return on_.devices.empty() ? ac::reason::unsettled : ac::reason::none;
    for (const known_error* error : s_.errors) {
      const bool seen_elsewhere = error->points_at == error_class::unseen && (!on_.devices.empty() || unnamed_gpu_);
      if (error->settles == ac::reason::none || seen_elsewhere) continue;
      on_.devices.clear();
      on_.library = "libcuda.so";
      return error->settles;
    }
    if (on_.devices.empty() && meets(on_.driver, need_of_toolkit(s_.toolkit)) == ac::answer::no)
      return ac::reason::driver_too_old;
    return on_.devices.empty() || (unnamed_gpu_ && !judge().verdict().fails()) ? ac::reason::unsettled
                                                                               : ac::reason::none;
  }

  [[nodiscard]] bool cpu_only() const {
    return s_.has_error(error_class::cpu_only) && s_.list.images.empty() && !given_.archs.text;
  }

  [[nodiscard]] assessment judge() const {
    ac::binary code = binary_from(open_ ? std::vector<ac::image>{} : s_.list.images, s_.toolkit);
    if (cpu_only()) code.groups.clear();
    if (given_.archs.text && !open_) {
      const ac::build read = build_from(given_.archs, s_.toolkit, {on_});
      if (!read.accepted()) throw refused_list{word_refusal(read, given_.archs)};
      code = ac::binary_of(read);
    }
    return judge_for({code}, on_, given_.policy, "this program");
  }

  void find_missing() {
    s_.whole_list = s_.whole_list || (given_.archs.text && !open_);
    if (s_.report.status() != ac::status::unknown || cpu_only()) {
      s_.missing.clear();
      return;
    }
    if (on_.devices.empty() || unnamed_gpu_) s_.missing.emplace_back("gpu");
    if (!s_.whole_list && !open_) s_.missing.emplace_back("archs");
    // Whether Orin takes desktop code, for one, turns on the driver.
    if (s_.missing.empty() && !on_.driver.given()) s_.missing.emplace_back("driver");
  }

  const explain_options& given_;
  situation s_;
  ac::machine on_;
  text_list notes_;
  bool unnamed_gpu_ = false;
  /// The list is there, but can't be relied on.
  bool open_ = false;
};

}  // namespace

ac::binary binary_from(const std::vector<ac::image>& images, ac::toolkit built_with) {
  ac::cc oldest_target;
  for (const ac::architecture_row& row : ac::architecture_table) {
    if (built_with.known() && !oldest_target.known() && ac::supports(built_with, row.cc)) oldest_target = row.cc;
  }
  const ac::compiler nvcc(built_with);
  ac::binary file = ac::binary_of(ac::build(built_with));
  file.path = "the program";
  auto& all = file.groups.back().images;
  for (const ac::image& each : images)
    all.push_back(each.isa.known() || each.kind > ac::image_kind::cubin ? each : nvcc.make(each));
  if (all.empty()) all.push_back({ac::image_kind::unknown, {}});
  if (all.back().kind == ac::image_kind::unknown) all.back().target.cc = std::max(all.back().target.cc, oldest_target);
  return file;
}

const fact* situation::first(fact_kind kind) const {
  const std::vector<const fact*> all = strongest(facts, kind);
  return all.empty() ? nullptr : all[0];
}

bool situation::has_error(error_class wanted) const {
  return std::any_of(errors.begin(), errors.end(),
                     [wanted](const known_error* each) { return each->points_at == wanted; });
}

bool situation::lacks(std::string_view what) const {
  return std::find(missing.begin(), missing.end(), what) != missing.end();
}

situation settle(std::vector<fact> facts, const explain_options& given) {
  return settler(std::move(facts), given).run();
}

}  // namespace cli
