// Lets the first allocation fail, then the second, and so on. Nothing may throw, crash or leak.

#include <archcompat.h>

#include <archcompat/guard.hpp>
#include <cstdio>
#include <cstdlib>
#include <new>

namespace {

long allowed = -1;
long live = 0;

}  // namespace

void* operator new(std::size_t size) {
  if (allowed == 0) throw std::bad_alloc();
  if (allowed > 0) --allowed;
  ++live;
  return std::malloc(size);
}
void operator delete(void* memory) noexcept {
  if (memory != nullptr) --live;
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

int main() {
  const long before = live;
  long failures = 0;
  for (bool settled = false; !settled; ++failures) {
    allowed = failures;
    const archcompat::report found = archcompat::check_library();
    allowed = -1;
    settled = found.status() != archcompat::status::unknown;
    if (settled || failures == 0) std::printf("%s: %s", to_text(found.verdict().reason()), found.text().c_str());
  }
  allowed = 0;
  archcompat_guard();
  archcompat_report* const report = archcompat_check();
  std::printf("C: %s\nleaked %ld\n", archcompat_report_reason(report), live - before);
  return failures > 10 && archcompat_report_status(report) == ARCHCOMPAT_STATUS_UNKNOWN ? 0 : 1;
}
