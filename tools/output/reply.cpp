// explain's reply.

#include "output/output.hpp"

namespace cli {
namespace {

void add_errors(lines& text, const situation& s) {
  for (const fact* each : strongest(s.facts, fact_kind::error))
    text.add("  The error on line {} {}.", each->line, error_labelled(each->value)->meaning);
}

/// What follows from the GPU and the toolkit alone.
void add_toolkits_for(lines& text, const situation& s, ac::cc device) {
  const ac::architecture_row row = ac::architecture_of(device);
  if (row.name == nullptr) return;
  const std::string range = row.last_toolkit.known() ? fmt::format("No toolkit after CUDA {}", row.last_toolkit)
                                                     : fmt::format("Toolkits from CUDA {} on", row.first_toolkit);
  if (!s.toolkit.known()) return text.add("  {} can target it.", range);
  text.add("  {} can target it, {} {} was built with CUDA {}.{}", range,
           ac::supports(s.toolkit, device) ? "and" : "but", s.setup.base, s.toolkit,
           s.toolkit < row.first_toolkit ? " Only code for an older GPU could serve it." : "");
}

/// Adds nothing unless the driver is known to be too old for the toolkit's PTX.
void add_ptx_limit(lines& text, const situation& s, ac::cc device) {
  const ac::driver& driver = s.report.machine().driver;
  const ac::toolkit needed = ac::first_with_isa(ac::isa_of(s.toolkit));
  if (!needed.known() || ac::driver_meets(driver, {needed}) != ac::answer::no) return;
  const std::string rebuild =
      ac::supports(s.toolkit, device) ? fmt::format("build with sm_{} among the targets, or ", ac::target{device}) : "";
  text.add("  The driver ({}) can't compile PTX from CUDA {}. If that is the cause, {}update to {} or later.",
           ac::format_driver(driver), s.toolkit, rebuild,
           ac::format_needed_driver(ac::first_driver_with(needed), device));
}

void add_driver(lines& text, const situation& s) {
  if (const std::string driver = format_driver_for(s.toolkit, s.report.machine().driver); !driver.empty())
    text.add("  {}", driver);
}

/// Where there is no arch list, or only part of one.
void add_verdict_without_list(lines& text, const situation& s) {
  const ac::machine& on = s.report.machine();
  for (std::size_t i = 0; i < on.devices.size(); ++i) {
    const ac::device_result& judged = s.report.devices()[i];
    const std::string who = ac::format_devices(on.devices, i);
    if (who.empty()) continue;
    if (!text.empty()) text.add_blank();
    text.add(kind_of(judged.verdict.status()), who + ac::format_answer(judged.verdict, "this program"));
    if (const fact* const list = s.first(fact_kind::archs); list != nullptr && s.doubts.empty()) {
      text.add("  The build's archs: {}{}.", list->value, on_line(*list));
    }
    if (!judged.verdict.loads()) add_toolkits_for(text, s, judged.device.cc);
    if (judged.verdict.status() != ac::status::unknown) {
      text.add(ac::format_driver_state(judged.verdict, s.toolkit, ac::conditions_of(on, judged.device.cc)));
      text.add_advice(judged.advice);
      continue;
    }
    s.has_error(error_class::driver) ? add_ptx_limit(text, s, judged.device.cc) : add_driver(text, s);
    if (s.has_error(error_class::image) && s.doubts.empty() && !judged.advice.empty()) {
      text.add("  If the build lacks it, {}.", lines_of(judged.advice[0].text).front());
    }
  }
}

void add_verdict_without_gpu(lines& text, const situation& s) {
  const ac::machine& on = s.report.machine();
  if (on.problem == ac::reason::driver_too_old) {
    text.add(line_kind::failure, "This program cannot run on this driver, whatever the GPU.");
  } else if (on.problem == ac::reason::unsettled) {
    text.add(line_kind::doubt,
             fmt::format("This program may or may not run: the text {}.",
                         s.facts.empty() ? "has no facts that archcompat knows" : "doesn't settle it"));
  } else {
    return text.add(line_kind::failure, ac::format_machine(on));
  }
  add_driver(text, s);
}

void add_missing(lines& text, const situation& s) {
  const std::pair<const char*, const char*> names[] = {
      {"gpu", "the GPU (--gpu)"},
      {"archs", "the arch list: what the program was built for (--archs)"},
      {"driver", "the driver (--driver)"},
      {"toolkit", "the CUDA version that built the program (--toolkit)"}};
  text_list missing;
  for (const auto& [key, name] : names) {
    if (s.lacks(key)) missing.emplace_back(name);
  }
  const std::string command = command_for_missing(s);
  if (command.empty()) return;
  text.add("Missing: {}.", joined(missing, "; "));
  text.add(command == check_command
               ? "On that machine, this gives the answer for a program, a library, a wheel or a folder:"
               : "Run this on that machine, and add its output to the text:");
  text.add("    {}", command);
}

/// The whole reply on running the program, less the notes.
lines reply_lines(const situation& s) {
  lines text;
  const bool no_gpu = s.report.devices().empty();
  if (s.cpu_only) {
    text.add(line_kind::failure, "This program cannot use any GPU: it was built without CUDA.");
    add_errors(text, s);
    text.add_advice(general_advice(s));
    return text;
  }
  if (no_gpu) {
    add_verdict_without_gpu(text, s);
  } else if (s.whole_list) {
    text = verdict_lines(s.report);
  } else {
    add_verdict_without_list(text, s);
  }
  for (const std::string& doubt : s.doubts) text.add("  {}", doubt);
  if (no_gpu || !s.report.verdict().fails()) add_errors(text, s);
  if (no_gpu && s.missing.empty()) text.add_advice(general_advice(s));
  const char* lead = "The build is not at fault. The likely cause is";
  for (const likely_cause& cause : likely_causes(s))
    text.add("{} {}.", std::exchange(lead, "It may also be"), joined(cause.sentences, ".\n  "));
  add_missing(text, s);
  return text;
}

void add_facts(lines& text, const std::vector<fact>& facts) {
  const char* const names[] = {"GPU",   "driver",         "driver's CUDA", "built with CUDA", "archs",
                               "nvcc",  "toolkit folder", "conda's CUDA",  "host compiler",   "program",
                               "error", "build error",    "refused",       "own check"};
  std::set<std::string> shown;
  for (const fact& each : facts) {
    const bool aside = each.kind == fact_kind::program || each.kind == fact_kind::own_check;
    if (aside && each.strength == strength::hint) continue;
    if (shown.empty()) text.add("\nRead from the text:");
    const std::string what = fmt::format("{}: {}", names[static_cast<int>(each.kind)], each.value);
    if (shown.insert(what).second) text.add("  line {:<4} {}", each.line, what);
  }
}

json json_of_facts(const std::vector<fact>& facts) {
  json all = json::array();
  for (const fact& each : facts) {
    all.push_back({{"kind", to_text(each.kind)}, {"value", each.value}, {"line", each.line}, {"text", each.text}});
  }
  return all;
}

json json_of_situation(const situation& s) {
  json document = json_of(s.report);
  const std::string driver = format_driver_for(s.toolkit, s.report.machine().driver);
  if (s.extension && !driver.empty()) document["notes"].push_back(driver);
  json causes = json::array();
  for (const likely_cause& cause : likely_causes(s))
    causes.push_back({{"kind", cause.kind}, {"text", joined(cause.sentences, ". ")}});
  document.update({{"advice", json_of(general_advice(s))},
                   {"facts", json_of_facts(s.facts)},
                   {"missing", s.missing},
                   {"command", text_or_null(command_for_missing(s))},
                   {"likely_causes", causes},
                   {"toolkits", json_of_toolkits(s.setup)},
                   {"extension_build", s.extension ? json_of_extension(*s.extension, s.setup) : json()},
                   {"reply", reply_lines(s).render()}});
  return document;
}

}  // namespace

answer show_situation(const situation& s, form as) {
  answer shown;
  if (as == form::json) shown.document = json_of_situation(s);
  // Someone whose build failed has not asked whether it would run.
  const bool about_building = s.first(fact_kind::build_error) != nullptr && s.extension;
  const bool about_running = !about_building || !s.errors.empty() || s.report.status() != ac::status::unknown;
  if (about_building) {
    shown.text = extension_lines(*s.extension, s.setup);
    shown.text.add_blank();
    shown.text.add(version_lines(s.setup, s.report.machine().driver));
    if (about_running) shown.text.add_blank();
  }
  if (about_running) {
    shown.text.add(reply_lines(s));
    shown.text.add_notes(s.report.notes());
  } else {
    shown.text.add_notes({"whether it then runs on the GPU is another question, which the text doesn't settle."});
  }
  add_facts(shown.text, s.facts);
  return shown;
}

answer show_refusal(const refusal& refused, const std::vector<fact>& facts, form as) {
  answer shown;
  shown.code = failed;
  if (as == form::json) {
    shown.document = refusal_document(refused.why);
    shown.document->update({{"advice", json_of(refused.advice)}, {"facts", json_of_facts(facts)}});
  }
  shown.text.add(line_kind::failure, refused.why);
  shown.text.add_advice(refused.advice);
  add_facts(shown.text, facts);
  return shown;
}

}  // namespace cli
