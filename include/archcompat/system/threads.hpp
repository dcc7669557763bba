#pragma once

// The little that the guard needs of threads. It takes no lock: even that of a local static could deadlock with the
// loader's, when one thread is in a library's initializer.

#include <archcompat/system/library.hpp>

#if !defined(_WIN32)
#include <pthread.h>
#endif
#if defined(_MSC_VER)
#include <intrin.h>
#endif

ARCHCOMPAT_BEGIN_COLD
namespace detail {

/// Gives the new value.
inline long add_atomically(long& counter, long amount) noexcept {
#if defined(_MSC_VER) && !defined(__clang__)
  return _InterlockedExchangeAdd(&counter, amount) + amount;
#else
  return __atomic_add_fetch(&counter, amount, __ATOMIC_ACQ_REL);
#endif
}

/// True for the first caller only. `callers` starts at 0.
[[nodiscard]] inline bool first_to(long& callers) noexcept { return add_atomically(callers, 1) == 1; }

#if defined(_WIN32)
inline void sleep_a_second() noexcept { windows::call<void>("Sleep", 1000UL); }

[[nodiscard]] inline bool has_threads() noexcept { return true; }

/// False if the system has no thread to spare.
inline bool start_thread(void* (*run)(void*)) noexcept {
  return windows::call<void*>("CreateThread", nullptr, std::size_t{0}, run, nullptr, 0UL, nullptr) != nullptr;
}

class no_cancellation {};
#else
inline void sleep_a_second() noexcept {
  for (timespec left{1, 0}; nanosleep(&left, &left) != 0;) continue;
}

/// Before glibc 2.34, only a program that was linked with -pthread has this function. So it is looked up.
[[nodiscard]] inline void* find_pthread_create() noexcept { return dlsym(RTLD_DEFAULT, "pthread_create"); }

[[nodiscard]] inline bool has_threads() noexcept { return find_pthread_create() != nullptr; }

/// False if the system has no thread to spare.
inline bool start_thread(void* (*run)(void*)) noexcept {
  pthread_t thread{};
  return call<int>(find_pthread_create(), &thread, nullptr, run, nullptr) == 0;
}

/// Puts off pthread_cancel, which unwinds like an exception, and so would end the process in a noexcept function.
class no_cancellation {
 public:
  no_cancellation() noexcept { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before_); }
  no_cancellation(const no_cancellation&) = delete;
  no_cancellation& operator=(const no_cancellation&) = delete;
  ~no_cancellation() { pthread_setcancelstate(before_, nullptr); }

 private:
  int before_ = 0;
};
#endif

/// Calls `work`. False if it threw, which the guard's code does only when memory runs out.
template <class Work>
bool without_throwing(Work work) noexcept {
  [[maybe_unused]] const no_cancellation meanwhile;
#if defined(__cpp_exceptions)
  try {
    work();
  } catch (...) {
    return false;
  }
#else
  work();
#endif
  return true;
}

}  // namespace detail
ARCHCOMPAT_END_COLD
