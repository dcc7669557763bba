#pragma once

// The one place that holds the version: the build reads these three lines.
#define ARCHCOMPAT_VERSION_MAJOR 0
#define ARCHCOMPAT_VERSION_MINOR 1
#define ARCHCOMPAT_VERSION_PATCH 0

#define ARCHCOMPAT_DETAIL_PASTE_(a, b) a##b
#define ARCHCOMPAT_DETAIL_PASTE(a, b) ARCHCOMPAT_DETAIL_PASTE_(a, b)
#define ARCHCOMPAT_DETAIL_NAME_(x, y, z) v##x##_##y##_##z
#define ARCHCOMPAT_DETAIL_NAME(x, y, z) ARCHCOMPAT_DETAIL_NAME_(x, y, z)
#define ARCHCOMPAT_DETAIL_DOTTED_(x, y, z) #x "." #y "." #z
#define ARCHCOMPAT_DETAIL_DOTTED(x, y, z) ARCHCOMPAT_DETAIL_DOTTED_(x, y, z)

#define ARCHCOMPAT_VERSION_STRING \
  ARCHCOMPAT_DETAIL_DOTTED(ARCHCOMPAT_VERSION_MAJOR, ARCHCOMPAT_VERSION_MINOR, ARCHCOMPAT_VERSION_PATCH)
#define ARCHCOMPAT_DETAIL_NAMESPACE \
  ARCHCOMPAT_DETAIL_NAME(ARCHCOMPAT_VERSION_MAJOR, ARCHCOMPAT_VERSION_MINOR, ARCHCOMPAT_VERSION_PATCH)

// Several versions meet in one process, as in two Python extensions. The versioned namespace and hidden
// visibility give each its own tables and functions. Public types stay visible, or g++ would warn about every
// user's class that has one as a member.
#if defined(__ELF__)
#define ARCHCOMPAT_DETAIL_HIDDEN __attribute__((visibility("hidden")))
#define ARCHCOMPAT_PUBLIC __attribute__((visibility("default")))
#else
#define ARCHCOMPAT_DETAIL_HIDDEN
#define ARCHCOMPAT_PUBLIC
#endif

// clang-format off
#define ARCHCOMPAT_BEGIN \
  namespace archcompat { inline namespace ARCHCOMPAT_DETAIL_NAMESPACE ARCHCOMPAT_DETAIL_HIDDEN {
#define ARCHCOMPAT_END }}
// clang-format on

#if defined(__CUDACC__)
#define ARCHCOMPAT_HOST_DEVICE __host__ __device__
#else
#define ARCHCOMPAT_HOST_DEVICE
#endif
