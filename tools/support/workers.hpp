#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <system_error>
#include <thread>
#include <vector>

namespace cli {

/// Runs `work` on up to `most` threads, this one among them, and passes on an exception from any.
inline void on_cores(std::size_t most, const std::function<void()>& work) {
  if (most <= 1) return work();
  std::exception_ptr failure;
  std::atomic<bool> any_failed{false};
  const auto guarded = [&] {
    try {
      work();
    } catch (...) {
      if (!any_failed.exchange(true)) failure = std::current_exception();
    }
  };
  std::vector<std::thread> others;
  most = std::min<std::size_t>(most, std::thread::hardware_concurrency());
  try {
    while (others.size() + 1 < most) others.emplace_back(guarded);
  } catch (const std::system_error&) {
    // A container may allow no more threads. Those that started do all the work.
  }
  guarded();
  for (std::thread& other : others) other.join();
  if (failure) std::rethrow_exception(failure);
}

/// Calls `work` with each number below `count`.
inline void for_each_index(std::size_t count, std::size_t most_threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next{0};
  on_cores(std::min(count, most_threads), [&] {
    for (std::size_t i = next++; i < count; i = next++) work(i);
  });
}

}  // namespace cli
