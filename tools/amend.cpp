#include "amend.hpp"

#include <algorithm>
#include <archcompat/flags/write.hpp>
#include <archcompat/report/assess.hpp>

namespace cli {

std::string word_amended_list(const ac::build& read, ac::syntax syntax, const ac::report& found) {
  using namespace ac::detail;
  std::vector<ac::image> added;
  ac::toolkit oldest = ac::toolkit_table[0].version;
  ac::toolkit newest = std::max(ac::newest_toolkit, read.toolkit());
  for (const ac::device_result& device : found.devices()) {
    if (device.advice.empty() || std::string_view(device.advice[0].action) != "add_target") continue;
    const ac::advice& fix = device.advice[0];
    added.push_back(fix.add);
    oldest = std::max(oldest, fix.oldest_toolkit);
    if (fix.newest_toolkit.known()) newest = std::min(newest, fix.newest_toolkit);
  }
  if (added.empty() || newest < oldest) return {};

  const ac::toolkit version = std::clamp(read.toolkit(), oldest, newest);
  ac::build amended(version);
  ac::build dropped;
  amended.set_relocatable(read.relocatable());
  for (const ac::image& code : read.images()) {
    (ac::supports(version, code.target) ? amended : dropped).add(code, read.source_of(code));
  }
  for (const ac::image& code : added) amended.add(code, virtual_arch(code.target));
  const ac::translation written = ac::translate(amended, syntax);
  const ac::status goal = found.options().require_native ? ac::status::native : ac::status::jit;
  for (const ac::device& device : found.machine().devices) {
    if (ac::judge(written.result, conditions_of(found.machine(), device.cc)).status() > goal) return {};
  }
  return cat({"With that fix, the list for CUDA ", to_text(version),
              dropped.images().empty() ? "" : ", which lacks " + name_images(dropped.images()) + ",",
              " is: ", written.text});
}

}  // namespace cli
