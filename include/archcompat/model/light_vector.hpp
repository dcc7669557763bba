#pragma once

// Each std::vector type costs a compile about a hundred functions, and the guard, which is compiled in its user's
// file, would have eighteen. This costs about ten. It allocates, so compile_time.hpp leaves it out.

#include <archcompat/model/containers.hpp>
#include <archcompat/model/span.hpp>
#include <initializer_list>
#include <new>

ARCHCOMPAT_BEGIN_COLD

/// What all light vectors share.
class ARCHCOMPAT_PUBLIC light_storage {
 public:
  light_storage(const light_storage&) = delete;
  light_storage& operator=(const light_storage&) = delete;

  [[nodiscard]] ARCHCOMPAT_HIDDEN std::size_t size() const noexcept { return size_; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN bool empty() const noexcept { return size_ == 0; }

 protected:
  ARCHCOMPAT_HIDDEN light_storage() noexcept = default;
  ARCHCOMPAT_HIDDEN ~light_storage() { ::operator delete(memory_); }

  ARCHCOMPAT_HIDDEN void exchange(light_storage& other) noexcept {
    void* const memory = memory_;
    const std::size_t count = size_;
    const std::size_t capacity = capacity_;
    memory_ = other.memory_;
    size_ = other.size_;
    capacity_ = other.capacity_;
    other.memory_ = memory;
    other.size_ = count;
    other.capacity_ = capacity;
  }

  void* memory_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// The common part of std::vector's interface, and it converts to and from one. Moving a T must not throw.
template <class T>
class ARCHCOMPAT_PUBLIC light_vector : public light_storage {
 public:
  using value_type = T;
  using iterator = T*;
  using const_iterator = const T*;

  ARCHCOMPAT_HIDDEN light_vector() noexcept = default;
  ARCHCOMPAT_HIDDEN light_vector(const light_vector& other) : light_vector() {
    while (size_ < other.size_) push_back(static_cast<const T*>(other.memory_)[size_]);
  }
  ARCHCOMPAT_HIDDEN light_vector(std::initializer_list<T> values) : light_vector() {
    for (const T& each : values) push_back(each);
  }
  // The conversions are templates, or each overload resolution would instantiate std::vector<T>.
  template <class Allocator>
  ARCHCOMPAT_HIDDEN light_vector(std::vector<T, Allocator> other) : light_vector() {
    for (T& each : other) push_back(static_cast<T&&>(each));
  }
  ARCHCOMPAT_HIDDEN light_vector(light_vector&& other) noexcept { exchange(other); }
  ARCHCOMPAT_HIDDEN light_vector& operator=(light_vector other) noexcept {
    exchange(other);
    return *this;
  }
  ARCHCOMPAT_HIDDEN ~light_vector() {
    while (size_ > 0) static_cast<T*>(memory_)[--size_].~T();
  }

  template <class Allocator>
  ARCHCOMPAT_HIDDEN operator std::vector<T, Allocator>() const {
    return std::vector<T, Allocator>(begin(), end());
  }
  [[nodiscard]] ARCHCOMPAT_HIDDEN span<T> view() const noexcept { return {begin(), size_}; }

  [[nodiscard]] ARCHCOMPAT_HIDDEN T* begin() noexcept { return static_cast<T*>(memory_); }
  [[nodiscard]] ARCHCOMPAT_HIDDEN T* end() noexcept { return static_cast<T*>(memory_) + size_; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN const T* begin() const noexcept { return static_cast<const T*>(memory_); }
  [[nodiscard]] ARCHCOMPAT_HIDDEN const T* end() const noexcept { return static_cast<const T*>(memory_) + size_; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN const T* data() const noexcept { return begin(); }
  [[nodiscard]] ARCHCOMPAT_HIDDEN T& operator[](std::size_t i) noexcept { return static_cast<T*>(memory_)[i]; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN const T& operator[](std::size_t i) const noexcept {
    return static_cast<const T*>(memory_)[i];
  }
  [[nodiscard]] ARCHCOMPAT_HIDDEN T& back() noexcept { return (*this)[size_ - 1]; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN const T& back() const noexcept { return (*this)[size_ - 1]; }
  [[nodiscard]] ARCHCOMPAT_HIDDEN const T& front() const noexcept { return *begin(); }

  ARCHCOMPAT_HIDDEN void push_back(T value) {
    if (size_ == capacity_) {
      T* const larger = static_cast<T*>(::operator new((2 * size_ + 1) * sizeof(T)));
      for (std::size_t i = 0; i < size_; ++i) {
        T* const each = static_cast<T*>(memory_) + i;
        ::new (static_cast<void*>(larger + i)) T(static_cast<T&&>(*each));
        each->~T();
      }
      ::operator delete(memory_);
      memory_ = larger;
      capacity_ = 2 * size_ + 1;
    }
    ::new (static_cast<void*>(static_cast<T*>(memory_) + size_)) T(static_cast<T&&>(value));
    ++size_;
  }

  template <class... Arguments>
  ARCHCOMPAT_HIDDEN T& emplace_back(Arguments&&... arguments) {
    push_back(T(static_cast<Arguments&&>(arguments)...));
    return back();
  }

  template <class Iterator>
  ARCHCOMPAT_HIDDEN void insert(const T* place, Iterator first, Iterator last) {
    light_vector added;
    for (; first != last; ++first) added.push_back(*first);
    T* const middle = begin() + (place - begin());
    for (T* each = middle; each != end(); ++each) added.push_back(static_cast<T&&>(*each));
    truncate(static_cast<std::size_t>(middle - begin()));
    for (T& each : added) push_back(static_cast<T&&>(each));
  }

  ARCHCOMPAT_HIDDEN void erase(T* first, T* last) noexcept {
    if (first == last) return;
    while (last != end()) *first++ = static_cast<T&&>(*last++);
    truncate(static_cast<std::size_t>(first - begin()));
  }

  ARCHCOMPAT_HIDDEN friend bool operator==(const light_vector& a, const light_vector& b) {
    bool same = a.size() == b.size();
    for (std::size_t i = 0; same && i < a.size(); ++i) same = a[i] == b[i];
    return same;
  }
  ARCHCOMPAT_HIDDEN friend bool operator!=(const light_vector& a, const light_vector& b) { return !(a == b); }

  /// Keeps at most the first `count`.
  ARCHCOMPAT_HIDDEN void truncate(std::size_t count) noexcept {
    while (size_ > count) static_cast<T*>(memory_)[--size_].~T();
  }
  ARCHCOMPAT_HIDDEN void clear() noexcept { truncate(0); }
  ARCHCOMPAT_HIDDEN void swap(light_vector& other) noexcept { exchange(other); }
};

ARCHCOMPAT_END_COLD
