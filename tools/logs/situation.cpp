#include "logs/situation.hpp"

#include "support/gpu_names.hpp"

namespace cli {
namespace {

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
    if (from != nullptr) places.push_back(fmt::format("{} on line {}", from->value, from->line));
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

void judge_building(situation& s) {
  const installed_toolkit* const nvcc = s.setup.selected();
  const bool build_failed = s.first(fact_kind::build_error) != nullptr;
  if ((build_failed || s.program == "PyTorch") && (nvcc != nullptr || s.first(fact_kind::nvcc) != nullptr))
    s.extension = judge_extension(s.setup, s.report.machine());
  if (build_failed || nvcc == nullptr || !s.toolkit.known() || nvcc->version == s.toolkit) return;
  s.report.add_note(fmt::format(
      "The nvcc in the text (CUDA {}) plays no part in running a program that is already built.", nvcc->version));
}

class fact_judge {
 public:
  fact_judge(std::vector<fact> facts, const explain_options& given) : given_(given) {
    found_.facts = std::move(facts);
    if (const fact* const program = found_.first(fact_kind::program)) found_.program = program->value;
    for (const fact* each : strongest(found_.facts, fact_kind::error))
      found_.errors.push_back(error_labelled(each->value));
  }

  situation run() {
    find_gpus();
    const candidates<listed_images> lists = lists_in_text();
    found_.list = lists.values[0];
    const candidates<ac::toolkit> toolkits = toolkits_in_text();
    found_.toolkit = toolkits.values[0];
    const candidates<ac::driver> drivers = drivers_in(found_.facts, given_);
    on_.driver = drivers.values[0];

    const bool lists_agree = agree(found_.list, lists, "arch lists", "archs");
    const bool toolkits_agree = agree(found_.toolkit, toolkits, "toolkits", "toolkit");
    const bool drivers_agree = agree(on_.driver, drivers, "drivers", "driver");
    if (!toolkits_agree) found_.toolkit = {};
    if (!drivers_agree) on_.driver = {};
    list_unreliable_ = !lists_agree || !toolkits_agree || !drivers_agree;
    if (!list_unreliable_) doubt_a_pass();
    on_.problem = machine_problem();
    found_.report = judge();
    found_.whole_list =
        !list_unreliable_ && !found_.list.images.empty() && found_.list.images.back().kind != ac::image_kind::unknown;
    found_.cpu_only = cpu_only();
    find_missing();
    if (found_.list.caveat != nullptr) notes_.emplace_back(found_.list.caveat);
    found_.report.add_notes(notes_);
    found_.setup = setup_in(found_);
    judge_building(found_);
    return std::move(found_);
  }

 private:
  void find_gpus() {
    for (const std::string& name : given_.machine.gpus) on_.devices.push_back(device_from(name));
    if (!on_.devices.empty()) return;
    for (const ac::device& each : gpus_in(found_.facts)) {
      if (each.cc.known()) {
        on_.devices.push_back(each);
      } else if (!unnamed_gpu_) {
        found_.doubts.push_back("The name " + quote(each.name) + " doesn't tell that GPU's compute capability.");
        unnamed_gpu_ = true;
      }
    }
  }

  [[nodiscard]] candidates<listed_images> lists_in_text() const {
    candidates<listed_images> all;
    if (!given_.archs.text) {
      for (const fact* each : strongest(found_.facts, fact_kind::archs)) all.add(each->list, each);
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
    for (const fact* each : strongest(found_.facts, fact_kind::toolkit)) all.add(version_in(each), each);
    // A program that came ready-made was not built by the nvcc on this machine.
    const bool ready_made = !found_.program.empty() && found_.program != "llama.cpp";
    const bool points_at_toolkit =
        found_.has_error(error_class::driver) || found_.has_error(error_class::old_or_no_driver);
    if (all.values.empty() && (found_.list.built_here || (!ready_made && (given_.archs.text || points_at_toolkit)))) {
      for (const fact* each : strongest(found_.facts, fact_kind::nvcc)) all.add(version_in(each), each);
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
    const std::string conflict = fmt::format("The text has several {}: {}", plural, joined(all.places, "; "));
    if (answers.size() == 1) {
      notes_.push_back(conflict + ". The answer is the same for each.");
    } else {
      found_.doubts.push_back(fmt::format("{}. Choose one with --{}.", conflict, option));
      found_.missing.emplace_back(option);
      found_.conflicting = true;
    }
    return answers.size() == 1;
  }

  /// Images that fit are not enough where the text itself speaks against a pass.
  void doubt_a_pass() {
    if (!judge().verdict().loads()) return;
    if (found_.has_error(error_class::driver) || found_.has_error(error_class::old_or_no_driver)) {
      if (!on_.driver.given()) found_.missing.emplace_back("driver");
      if (!found_.toolkit.known()) found_.missing.emplace_back("toolkit");
      list_unreliable_ = !found_.missing.empty();
      if (list_unreliable_)
        found_.doubts.emplace_back("The arch list covers the GPU, so the answer turns on the driver and the toolkit.");
    }
    if (!found_.list.merged) return;
    const auto loads = [this](const std::vector<ac::image>& images) {
      return ac::assess({binary_from(images, found_.toolkit)}, on_, {}).verdict().loads();
    };
    const auto loads_alone = [&loads](const ac::image& each) { return loads({each}); };
    const bool uneven = !found_.list.common.empty() && !loads(found_.list.common);
    if (uneven || (found_.has_error(error_class::image) &&
                   !std::all_of(found_.list.images.begin(), found_.list.images.end(), loads_alone))) {
      found_.doubts.emplace_back("The listing has code for the GPU, but some source files may lack it.");
      found_.missing.emplace_back("archs");
      list_unreliable_ = true;
    }
  }

  /// What keeps any program from running, if the text shows that.
  ac::reason machine_problem() {
    if (cpu_only()) return on_.devices.empty() ? ac::reason::unsettled : ac::reason::none;
    for (const known_error* error : found_.errors) {
      const bool seen_elsewhere = error->points_at == error_class::unseen && (!on_.devices.empty() || unnamed_gpu_);
      if (error->settles == ac::reason::none || seen_elsewhere) continue;
      on_.devices.clear();
      on_.library = "libcuda.so";
      return error->settles;
    }
    if (on_.devices.empty() && ac::driver_meets(on_.driver, ac::need_of_toolkit(found_.toolkit)) == ac::answer::no)
      return ac::reason::driver_too_old;
    return on_.devices.empty() || (unnamed_gpu_ && !judge().verdict().fails()) ? ac::reason::unsettled
                                                                               : ac::reason::none;
  }

  [[nodiscard]] bool cpu_only() const {
    return found_.has_error(error_class::cpu_only) && found_.list.images.empty() && !given_.archs.text;
  }

  [[nodiscard]] assessment judge() const {
    ac::binary code = binary_from(list_unreliable_ ? std::vector<ac::image>{} : found_.list.images, found_.toolkit);
    if (cpu_only()) code.groups.clear();
    if (given_.archs.text && !list_unreliable_) {
      const ac::build read = build_from(given_.archs, found_.toolkit, {on_});
      if (!read.accepted()) throw refusal{format_refusal(read, given_.archs)};
      code = ac::binary_of(read);
    }
    return {{code}, on_, given_.rules.require.has_value(), "this program"};
  }

  void find_missing() {
    found_.whole_list = found_.whole_list || (given_.archs.text && !list_unreliable_);
    if (found_.report.status() != ac::status::unknown || cpu_only()) {
      found_.missing.clear();
      return;
    }
    if (on_.devices.empty() || unnamed_gpu_) found_.missing.emplace_back("gpu");
    if (!found_.whole_list && !list_unreliable_) found_.missing.emplace_back("archs");
    // Whether Orin takes desktop code, for one, turns on the driver.
    if (found_.missing.empty() && !on_.driver.given()) found_.missing.emplace_back("driver");
  }

  const explain_options& given_;
  situation found_;
  ac::machine on_;
  text_list notes_;
  bool unnamed_gpu_ = false;
  bool list_unreliable_ = false;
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

situation judge_facts(std::vector<fact> facts, const explain_options& given) {
  return fact_judge(std::move(facts), given).run();
}

}  // namespace cli
