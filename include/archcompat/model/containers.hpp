#pragma once

// std::string and std::vector, for headers that only declare. Under nvcc the two includes add half of an empty file's
// compile time, so the compiled mode just names the types there, and a file that uses them includes them.

#include <archcompat/model/mode.hpp>

#if defined(ARCHCOMPAT_DETAIL_DEFINED_ELSEWHERE) && defined(__NVCC__) && defined(__GLIBCXX__) && \
    !defined(_GLIBCXX_DEBUG) && !_GLIBCXX_INLINE_VERSION
#include <iosfwd>  // names std::string and std::allocator
namespace std {
template <class T, class Allocator>
class vector;
}
#else
#include <string>
#include <vector>
#endif
