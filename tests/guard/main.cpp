// Does what its arguments say, in order:
//   open LIBRARY    loads it for all to see; later calls go to it
//   load LIBRARY    the same, but later calls go where they went
//   remove FILE, rename FROM TO, chdir FOLDER
//   threads CALL    makes the call from eight threads
//   CALL            see calls.cpp
// $EARLY is a call to make from the first static initializer.

#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

extern "C" void call_guard(const char* text);

__attribute__((constructor(101))) static void call_early() {
  if (const char* const text = std::getenv("EARLY")) call_guard(text);
}

int main(int argc, char** argv) {
  constexpr int broken = 99;
  void (*call)(const char*) = &call_guard;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    if (word == "open" || word == "load") {
      void* const library = dlopen(argv[++i], RTLD_NOW | RTLD_GLOBAL);
      if (library == nullptr) return broken;
      if (word == "open") call = reinterpret_cast<void (*)(const char*)>(dlsym(library, "call_guard"));
    } else if (word == "remove") {
      if (std::remove(argv[++i]) != 0) return broken;
    } else if (word == "rename") {
      if (std::rename(argv[i + 1], argv[i + 2]) != 0) return broken;
      i += 2;
    } else if (word == "chdir") {
      if (chdir(argv[++i]) != 0) return broken;
    } else if (word == "threads") {
      std::vector<std::thread> threads(8);
      ++i;
      for (std::thread& each : threads) each = std::thread(call, argv[i]);
      for (std::thread& each : threads) each.join();
    } else {
      call(argv[i]);
    }
  }
}
