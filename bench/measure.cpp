// Runs a command with its output dropped, and prints: exit code, seconds, CPU seconds, peak KiB, KiB read from disk.
// A script can't measure the peak itself, since a child starts with its parent's.

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <ctime>

namespace {

double now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

double seconds(timeval time) { return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec); }

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const double start = now();
  const pid_t child = fork();
  if (child == 0) {
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    execvp(argv[1], argv + 1);
    _exit(127);
  }
  int status = 0;
  rusage used{};
  if (child < 0 || wait4(child, &status, 0, &used) != child) return 2;
  std::printf("%d %f %f %ld %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : 128, now() - start,
              seconds(used.ru_utime) + seconds(used.ru_stime), used.ru_maxrss, used.ru_inblock / 2);
}
