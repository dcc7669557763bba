// The program through which the CMake module asks the headers. The module builds it for the host when first needed.

#include "checks.hpp"

namespace {

using namespace helper;

std::string run(const std::string& job, const words& arguments) {
  if (job == "record") {
    record(arguments);
    return {};
  }
  const request asked(arguments);
  if (job == "architectures") return architectures(asked);
  if (job == "files") return check_files(asked);
  if (job == "flags") {
    check_flags(asked);
  } else if (job == "header") {
    write_text(asked.value("output"), this_build_header(asked));
  } else if (job == "validate") {
    static_cast<void>(asked.gpus());
  } else {
    throw failure{"this program is for archcompat's CMake module to call"};
  }
  return {};
}

}  // namespace

int main(int count, char** given) {
  try {
    const std::string answer = count < 2 ? run("", {}) : run(given[1], {given + 2, given + count});
    return std::fputs(answer.c_str(), stdout) < 0 ? 1 : 0;
  } catch (const failure& stop) {
    const bool ended = !stop.message.empty() && stop.message.back() == '\n';
    static_cast<void>(std::fprintf(stderr, "archcompat: error: %s%s", stop.message.c_str(), ended ? "" : "\n"));
    return 1;
  }
}
