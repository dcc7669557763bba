#include "fleet/verdict.hpp"

#include <algorithm>
#include <archcompat/report/text.hpp>

#include "output.hpp"
#include "text/input.hpp"
#include "text/terminal.hpp"

namespace cli {
namespace {

using namespace ac::detail;

struct judged_group {
  const node_group* group;
  assessment report;
};

void add_once(text_list& list, const std::string& entry) {
  if (std::find(list.begin(), list.end(), entry) == list.end()) list.push_back(entry);
}

/// "12 nodes (n1, n2, n3 and 9 more), each with 8 x A100"
std::string word_group(const node_group& group) {
  constexpr std::size_t names_shown = 3;
  text_list kinds;
  for (std::size_t i = 0; i < group.gpus.size(); ++i) {
    const ac::device& device = group.machine.devices[i];
    kinds.push_back(cat({digits(group.gpus[i] / std::max<std::size_t>(1, group.nodes)), " x ",
                         device.name.empty() ? cat({"capability ", to_text(device.cc)}) : printable(device.name)}));
  }
  if (group.nodes == 0) return joined(kinds);
  const std::size_t shown = std::min(names_shown, group.names.size());
  std::string names =
      printable(joined({group.names.begin(), group.names.begin() + static_cast<std::ptrdiff_t>(shown)}, ", "));
  if (shown > 0 && group.nodes > shown) names += cat({" and ", digits(group.nodes - shown), " more"});
  return cat({counted(group.nodes, "node"), shown > 0 ? " (" + names + ")" : "",
              kinds.empty()      ? ""
              : group.nodes == 1 ? " with "
                                 : ", each with ",
              joined(kinds, " and ")});
}

std::string word_summary(const std::vector<judged_group>& groups, const char* subject) {
  std::size_t by_status[5] = {};
  std::size_t total = 0;
  std::size_t unusable = 0;
  for (const judged_group& each : groups) {
    for (std::size_t i = 0; i < each.group->gpus.size(); ++i) {
      by_status[static_cast<int>(each.report.devices()[i].verdict.status())] += each.group->gpus[i];
      total += each.group->gpus[i];
    }
    if (each.group->gpus.empty()) unusable += each.group->nodes;
  }
  const char* const verbs[] = {" can run ", " need the driver to compile (JIT) ", " may or may not run ",
                               " can run only part of ", " cannot run "};
  std::string text;
  for (int status = 4; status >= 0; --status) {
    if (by_status[status] > 0)
      text += cat({digits(by_status[status]), " of ", counted(total, "GPU"), verbs[status], subject, ".\n"});
  }
  if (unusable > 0) text += cat({counted(unusable, "node"), " cannot use any GPU.\n"});
  return text;
}

void print_json(const std::vector<judged_group>& groups, const fleet& all, const text_list& notes) {
  const json worst = json::parse(groups.front().report.json());
  json document = worst;
  document.update({{"driver", nullptr},
                   {"devices", json::array()},
                   {"groups", json::array()},
                   {"notes", notes},
                   {"unanswered", all.unanswered}});
  tally sum;
  for (const judged_group& each : groups) {
    const json report = json::parse(each.report.json());
    document["groups"].push_back({{"status", report["status"]},
                                  {"reason", report["reason"]},
                                  {"driver", report["driver"]},
                                  {"node_count", each.group->nodes},
                                  {"nodes", each.group->names}});
    for (std::size_t i = 0; i < each.group->gpus.size(); ++i) {
      json device = report["devices"][i];
      device.update(
          {{"count", each.group->gpus[i]}, {"driver", report["driver"]}, {"group", document["groups"].size() - 1}});
      document["devices"].push_back(device);
    }
    sum.add(each.report.verdict());
  }
  const ac::driver oldest = sum.result().min_driver();
  document.update({{"min_driver", json_of(oldest.number())}, {"min_driver_cuda", json_of(oldest.stated_cuda())}});
  if (!all.unanswered.empty() && groups.front().report.verdict().loads()) {
    document.update({{"status", "unknown"}, {"reason", "unsettled"}, {"problems", {"unsettled"}}});
  }
  print(document);
}

}  // namespace

int print_fleet_verdict(const fleet& all, const std::function<assessment(const ac::machine&)>& judge,
                        const policy_arguments& policy, bool as_json) {
  std::vector<judged_group> groups;
  int code = all.unanswered.empty() ? passed : not_settled;
  text_list notes = all.notes;
  for (const node_group& group : all.groups) {
    groups.push_back({&group, judge(group.machine)});
    code = worse(code, policy.exit_code_of(groups.back().report));
    for (const std::string& note : groups.back().report.notes()) add_once(notes, note);
    if (!group.gpus.empty() && !group.machine.driver.given())
      add_once(notes, "Where the fleet gives no driver, none was checked.");
  }
  std::stable_sort(groups.begin(), groups.end(), [](const judged_group& a, const judged_group& b) {
    return a.report.status() != b.report.status() ? a.report.status() > b.report.status()
                                                  : a.report.reason() < b.report.reason();
  });
  if (as_json) {
    print_json(groups, all, notes);
    return code;
  }

  constexpr std::size_t most_shown = 5;
  std::string text = word_summary(groups, groups.front().report.options().subject);
  if (!all.unanswered.empty()) text += "Some nodes gave no answer, and may not be covered:\n";
  for (std::size_t i = 0; i < all.unanswered.size() && i < most_shown; ++i) text += "  " + all.unanswered[i] + "\n";
  if (all.unanswered.size() > most_shown)
    text += cat({"  and ", digits(all.unanswered.size() - most_shown), " more\n"});
  for (const judged_group& each : groups)
    text += cat({"\n== ", word_group(*each.group), "\n", word_verdict(each.report)});
  print_prose(text + word_notes(notes));
  return code;
}

}  // namespace cli
