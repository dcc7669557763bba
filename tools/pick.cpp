#include <algorithm>
#include <archcompat/report/choice.hpp>
#include <archcompat/report/text.hpp>
#include <memory>

#include "commands.hpp"
#include "judging.hpp"
#include "output.hpp"
#include "text/terminal.hpp"

namespace cli {
namespace {

using namespace ac::detail;

struct pick_arguments {
  input_arguments inputs;
  machine_arguments machine;
  bool quiet = false;
  bool json = false;
};

bool one_may_load(const ac::choice& found) {
  const auto in_doubt = [](const ac::report& each) { return each.reason() == ac::reason::unsettled; };
  return std::any_of(found.reports.begin(), found.reports.end(), in_doubt);
}

std::string word_choice(const ac::choice& found, const std::vector<assessment>& builds, const text_list& paths) {
  const ac::report& first = found.reports.front();
  if (first.devices().empty()) return first.text();
  std::string text = found.found() ? cat({"Best: ", printable(paths[found.best]), "\n"})
                                   : cat({"None of these builds ", one_may_load(found) ? "is known to" : "can",
                                          " run on ", first.devices().size() > 1 ? "every" : "this", " GPU.\n"});
  const auto add = [&](std::size_t i) {
    const std::string verdict = word_verdict(builds[i]);
    // How to mend a build that isn't needed is beside the point.
    text += cat({"\n== ", printable(paths[i]), "\n",
                 verdict.substr(0, found.found() ? std::min(verdict.size() - 1, verdict.find("\nFix: ")) + 1 : npos)});
  };
  if (found.found()) add(found.best);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (i != found.best) add(i);
  }
  return found.found() ? text + word_notes(found.reports[found.best].notes()) : text;
}

void print_json(const ac::choice& found, const std::vector<assessment>& builds, const text_list& paths) {
  json document = new_document();
  document["best"] = found.found() ? json(paths[found.best]) : json();
  for (std::size_t i = 0; i < paths.size(); ++i) {
    json build{{"path", paths[i]}};
    build.update(json::parse(builds[i].json()));
    build.erase("schema");
    document["builds"].push_back(build);
  }
  print(document);
}

int run(const pick_arguments& given) {
  const text_list& paths = given.inputs.paths;
  if (paths.empty()) throw input_error("pick needs the builds to choose from");
  const ac::machine on = given.machine.machine();
  std::vector<assessment> builds;
  int input_code = passed;
  for (const std::string& path : paths) {
    input_arguments one = given.inputs;
    one.paths = {path};
    input_files files = read_inputs(one, on);
    if (print_errors(files)) input_code = bad_input;
    builds.push_back(judge_for(files, on, {}, "this build"));
  }
  const ac::choice found = ac::choose({builds.begin(), builds.end()});
  if (given.json) {
    print_json(found, builds, paths);
  } else if (!given.quiet) {
    print_prose(word_choice(found, builds, paths));
  } else if (found.found()) {
    std::cout << paths[found.best] << '\n';
  }
  return worse(found.found() ? passed : one_may_load(found) ? not_settled : failed, input_code);
}

}  // namespace

command pick_command() {
  const auto given = std::make_shared<pick_arguments>();
  const std::vector<parameter> own{{"--quiet", &given->quiet, "Print only the path of the best build"},
                                   json_flag(given->json)};
  return {"pick", "Choose the best of several builds for a GPU (this machine's, unless one is named)",
          concatenated({given->inputs.parameters(), given->machine.parameters(), own}), [given] { return run(*given); },
          "  archcompat pick cuda11/libfoo.so cuda12/libfoo.so\n"
          "  archcompat pick foo-cu118.whl foo-cu128.whl --gpu V100 --driver 535 --quiet"};
}

}  // namespace cli
