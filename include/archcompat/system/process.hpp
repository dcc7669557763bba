#pragma once

// The program and the shared libraries that are loaded in this process, as detail::process.

#include <archcompat/system/host.hpp>
#include <archcompat/system/library.hpp>

#if defined(_WIN32)
#include <archcompat/system/process_windows.hpp>
#else
#include <archcompat/system/process_linux.hpp>
#endif
