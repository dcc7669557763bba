#pragma once

#include <archcompat/model/config.hpp>
#include <cstddef>

ARCHCOMPAT_BEGIN

/// A read-only view of elements that lie in a row. C++17 has no std::span.
template <class T>
class ARCHCOMPAT_PUBLIC span {
 public:
  ARCHCOMPAT_HIDDEN constexpr span() noexcept = default;
  ARCHCOMPAT_HIDDEN constexpr span(const T* first, std::size_t size) noexcept : first_(first), size_(size) {}

  [[nodiscard]] ARCHCOMPAT_HIDDEN constexpr const T* begin() const noexcept { return first_; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN constexpr const T* end() const noexcept { return first_ + size_; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN constexpr std::size_t size() const noexcept { return size_; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN constexpr bool empty() const noexcept { return size_ == 0; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN constexpr const T& operator[](std::size_t i) const noexcept { return first_[i]; }

 private:
  const T* first_ = nullptr;
  std::size_t size_ = 0;
};

ARCHCOMPAT_END
