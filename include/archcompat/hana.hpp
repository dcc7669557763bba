#pragma once

// Arch lists as compile-time sets, and dispatch from a GPU to one of their members. Needs Boost.Hana; host code only.

#include <archcompat/model/config.hpp>

#if defined(ARCHCOMPAT_DETAIL_HAS_CXX17)
#include <archcompat/compile_time.hpp>
#include <archcompat/hana/dispatch.hpp>
#include <boost/hana/contains.hpp>
#include <boost/hana/equal.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/length.hpp>
#endif
