/* Uses each function of the C interface. With an argument, it calls the guard. */

#include <archcompat.h>
#include <stdio.h>

static void show(archcompat_report* report) {
  int ordinals[1] = {-1};
  const size_t usable = archcompat_report_usable_devices(report, ordinals, 1);
  printf("%d %s %d %d\n", (int)archcompat_report_status(report), archcompat_report_reason(report), (int)usable,
         ordinals[0]);
  printf("%s\n%s", archcompat_report_json(report), archcompat_report_text(report));
  archcompat_report_free(report);
}

int main(int argc, char** argv) {
  const char* required[] = {NULL, NULL};
  if (argc > 2) {
    required[0] = argv[2];
    show(archcompat_check_library(required));
  } else if (argc > 1) {
    archcompat_guard();
  } else {
    show(archcompat_check());
  }
  return 0;
}
