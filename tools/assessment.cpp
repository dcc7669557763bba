#include "assessment.hpp"

#include <algorithm>
#include <archcompat/report/json.hpp>
#include <archcompat/report/text.hpp>

namespace cli {
namespace {

using namespace ac::detail;
using origin_list = std::vector<file_origin>;
using binary_list = ac::light_vector<ac::binary>;
using result_list = ac::light_vector<ac::file_result>;

/// The best of the sibling builds in a choice: by status, and then by the driver that it needs.
std::size_t best_build(const binary_list& files, const origin_list& origins, const result_list& results,
                       std::size_t choice) {
  std::map<std::size_t, file_tally> builds;
  for (const ac::file_result& judged : results) {
    const file_origin& origin = origins[judged.file];
    if (origin.choice == choice) builds[origin.build].add(files[judged.file], judged);
  }
  std::size_t best = 0;
  ac::verdict of_best;
  for (const auto& [build, sum] : builds) {
    const ac::verdict v = sum.result_alone();
    const bool older = v.loads() && cuda_version(v.min_driver()) < cuda_version(of_best.min_driver());
    const bool better = best == 0 || v.status() < of_best.status() || (v.status() == of_best.status() && older);
    if (!better || v.reason() == ac::reason::no_device_code) continue;
    best = build;
    of_best = v;
  }
  return best;
}

ac::device_result judge_with_origins(const binary_list& files, const ac::conditions& on, const void* context) {
  const auto& origins = *static_cast<const origin_list*>(context);
  std::vector<ac::light_vector<int>> accepted(origins.size());
  for (std::size_t i = 0; i < origins.size(); ++i) {
    const auto found = origins[i].accepted.find(on.device);
    if (found != origins[i].accepted.end()) accepted[i] = found->second;
  }
  const result_list results = judge_each(files, on, accepted.data());
  std::map<std::size_t, std::size_t> best;
  ac::light_vector<int> other_builds;
  for (const ac::file_result& judged : results) {
    const file_origin& origin = origins[judged.file];
    if (origin.choice == 0) continue;
    if (best.count(origin.choice) == 0) best[origin.choice] = best_build(files, origins, results, origin.choice);
    if (origin.build != best[origin.choice]) other_builds.push_back(static_cast<int>(judged.file));
  }
  return sum_up(files, results, other_builds);
}

struct package_result {
  /// Empty for the files outside any package.
  std::string name;
  result_list files;
  ac::verdict verdict;
};

/// Failures first. Those without device code are left out.
std::vector<package_result> packages_of(const binary_list& files, const origin_list& origins,
                                        const ac::device_result& judged) {
  std::vector<package_result> all;
  std::map<std::string, std::size_t> positions;
  for (const ac::file_result& file : judged.files) {
    const auto [place, is_new] = positions.emplace(origins[file.file].package, all.size());
    if (is_new) all.push_back({place->first, {}, {}});
    all[place->second].files.push_back(file);
  }
  for (package_result& package : all) {
    file_tally sum;
    for (const ac::file_result& file : package.files) sum.add(files[file.file], file);
    package.verdict = sum.result_alone();
  }
  const auto has_no_code = [](const package_result& each) {
    return each.verdict.reason() == ac::reason::no_device_code;
  };
  all.erase(std::remove_if(all.begin(), all.end(), has_no_code), all.end());
  std::stable_sort(all.begin(), all.end(), [](const package_result& a, const package_result& b) {
    return a.verdict.status() > b.verdict.status();
  });
  return all;
}

/// Packages that load natively share a line.
std::string word_packages(const ac::report& whole, const origin_list& origins, const ac::device_result& judged) {
  const char* const answers[] = {"", " runs, through JIT", " may or may not run", " runs only in part",
                                 " does not run"};
  std::string text;
  std::string fine;
  for (const package_result& package : packages_of(whole.files(), origins, judged)) {
    const std::string name = printable(package.name);
    if (package.verdict.status() == ac::status::native) {
      fine += cat({fine.empty() ? "" : ", ", name.empty() ? "the other files" : name});
    } else {
      text +=
          cat({" ", name.empty() ? "The code outside any package" : name,
               answers[static_cast<int>(package.verdict.status())], ":\n", word_files(whole, judged, package.files)});
    }
  }
  return fine.empty() ? text : cat({text, " These run: ", fine, ".\n"});
}

struct packages_in_json {
  const binary_list& files;
  const origin_list& origins;

  [[nodiscard]] std::string_view package_of(std::size_t file) const { return origins[file].package; }

  void write_packages(json_writer& out, const ac::device_result& judged) const {
    for (const package_result& package : packages_of(files, origins, judged)) {
      if (package.name.empty()) continue;
      out.open(nullptr, '{');
      out.string("name", package.name);
      write_status(out, package.verdict);
      out.close('}');
    }
  }
};

}  // namespace

ac::light_vector<ac::binary> input_judge::contents_of(const input_files& files) {
  binary_list contents;
  for (const input_file& file : files) contents.push_back(file);
  return contents;
}

ac::device_result input_judge::operator()(const ac::conditions& on) const {
  return judge_with_origins(contents_, on, &origins_);
}

assessment::assessment(const input_files& files, ac::machine on, const ac::assess_options& options)
    : origins_(files.begin(), files.end()) {
  binary_list contents = input_judge::contents_of(files);
  ac::report::operator=(assess_with({&judge_with_origins, &origins_}, contents, on, options));
}

std::string assessment::text() const {
  return word_report(*this, [this](const ac::device_result& judged) {
    const auto in_another_package = [&](const ac::file_result& file) {
      return origins_[file.file].package != origins_[judged.files[0].file].package;
    };
    std::string text = std::any_of(judged.files.begin(), judged.files.end(), in_another_package)
                           ? word_packages(*this, origins_, judged)
                           : word_files(*this, judged, judged.files);
    std::size_t siblings = 0;
    for (const ac::file_result& file : judged.set_aside) siblings += file.all_excused ? 0 : 1;
    if (siblings == 0) return text;
    return cat({text, "  Of builds for different toolkits the best counts, which leaves out ",
                counted(siblings, "file"), ".\n"});
  });
}

std::string assessment::json() const { return write_report(*this, packages_in_json{files(), origins_}); }

bool assessment::fails_as_before(const ac::device_result& judged) const {
  for (const ac::file_result& file : judged.files) {
    const bool accepted = origins_[file.file].accepted.count(judged.device.cc) > 0;
    if (!file.verdict.loads() && (!accepted || !file.all_excused)) return false;
  }
  return judged.verdict.fails();
}

}  // namespace cli
