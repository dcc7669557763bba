#pragma once

// The tables, the rules and the arch-list readers: constexpr, with no allocation and no I/O.

#include <archcompat/model/config.hpp>

#if defined(ARCHCOMPAT_DETAIL_HAS_CXX17)
#include <archcompat/assert.hpp>
#include <archcompat/assert_compiled_for.hpp>
#include <archcompat/flags/detect.hpp>
#include <archcompat/flags/gpu.hpp>
#include <archcompat/flags/syntax.hpp>
#include <archcompat/flags/versions.hpp>
#include <archcompat/flags/write.hpp>
#include <archcompat/rules/correct.hpp>
#include <archcompat/rules/features.hpp>
#include <archcompat/rules/judge.hpp>
#include <archcompat/rules/plan.hpp>
#include <archcompat/rules/running.hpp>
#include <archcompat/this_build.hpp>
#endif
