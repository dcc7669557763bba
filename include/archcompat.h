/* The guard, for C99 and for C++ of any standard. The code comes from the CMake target archcompat::compiled, or from
 * one C++17 file that defines ARCHCOMPAT_IMPLEMENTATION and then includes <archcompat/guard.hpp>. Link that statically
 * into each program or shared library that makes these calls, since they judge the file that they are in.
 * No C++ exception leaves any of these functions. */

#ifndef ARCHCOMPAT_H
#define ARCHCOMPAT_H

#include <stddef.h>

#if defined(__ELF__)
#pragma GCC visibility push(hidden)
#endif
#if defined(__cplusplus)
extern "C" {
#endif

/* From best to worst. */
typedef enum archcompat_status {
  ARCHCOMPAT_STATUS_NATIVE,
  ARCHCOMPAT_STATUS_JIT,
  ARCHCOMPAT_STATUS_UNKNOWN,
  ARCHCOMPAT_STATUS_PARTIAL,
  ARCHCOMPAT_STATUS_UNSUPPORTED
} archcompat_status;

typedef struct archcompat_report archcompat_report;

/* Says what is wrong and exits with 1, if the program has no code for the current GPU. */
void archcompat_guard(void);

/* Judges the program, as archcompat::check() does. Gives NULL if memory ran out. The functions below take NULL too,
 * as a report whose status is unknown. */
archcompat_report* archcompat_check(void);

/* Judges a library's own code, as archcompat::check_library() does. `required` is NULL, or globs for the kernels that
 * must load, with NULL after the last. */
archcompat_report* archcompat_check_library(const char* const* required);

/* The status on the current GPU, and its reason as the JSON names it: "no_image", or "none" if the code loads. */
archcompat_status archcompat_report_status(const archcompat_report* report);
const char* archcompat_report_reason(const archcompat_report* report);

/* Gives the number of usable GPUs, and writes the CUDA ordinals of the first `capacity` of them to `ordinals`. */
size_t archcompat_report_usable_devices(const archcompat_report* report, int* ordinals, size_t capacity);

/* The texts belong to the report, and are never NULL. */
const char* archcompat_report_text(const archcompat_report* report);
const char* archcompat_report_json(const archcompat_report* report);

void archcompat_report_free(archcompat_report* report);

#if defined(__cplusplus)
}
#endif
#if defined(__ELF__)
#pragma GCC visibility pop
#endif

#endif
