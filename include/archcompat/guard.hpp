#pragma once

// The checks at start-up: guard(), require(), check() and check_library(). model/mode.hpp has the compiled mode.

#include <archcompat/model/config.hpp>

#if defined(ARCHCOMPAT_DETAIL_HAS_CXX17)
#include <archcompat/guard/api.hpp>

// The types of what a report holds take <string>, which a compiled mode's .cu file is spared.
#if !defined(ARCHCOMPAT_DETAIL_DEFINED_ELSEWHERE) || !defined(__NVCC__)
#include <archcompat/report/report.hpp>
#endif

#if !defined(ARCHCOMPAT_DETAIL_DECLARATIONS_ONLY)
#include <archcompat/guard/enforce.hpp>
#include <archcompat/guard/thrown.hpp>
#include <archcompat/report/json.hpp>
#if defined(ARCHCOMPAT_IMPLEMENTATION)
#include <archcompat/guard/c_interface.hpp>
#endif
#endif
#endif
