// As tests/guard/main.cpp, for Windows: "open DLL", "load DLL" or a call. "utf8" checks a plugin with such a name.

#if defined(_WIN32)

#include <windows.h>

#include <string>

extern "C" void call_guard(const char* text);

int main(int argc, char** argv) {
  void (*call)(const char*) = &call_guard;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    if (word == "open" || word == "load") {
      const HMODULE library = LoadLibraryA(argv[++i]);
      if (library == nullptr) return 99;
      void* const function = reinterpret_cast<void*>(GetProcAddress(library, "call_guard"));
      if (word == "open") call = reinterpret_cast<void (*)(const char*)>(function);
    } else {
      call(word == "utf8" ? "check,plugin=größe.dll" : argv[i]);
    }
  }
}

#endif
