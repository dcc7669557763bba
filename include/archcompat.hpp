#pragma once

// The compile-time checks, and the guard: guard(), require() and check().

#include <archcompat/compile_time.hpp>
#include <archcompat/guard/api.hpp>

#if !defined(ARCHCOMPAT_DETAIL_DECLARATIONS_ONLY)
#include <archcompat/guard/enforce.hpp>
#include <archcompat/report/json.hpp>
#endif
