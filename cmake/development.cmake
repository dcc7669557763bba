# How the project's own command, tests and examples are compiled. Users' targets get none of this.

if(archcompat_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_library(archcompat_warnings INTERFACE)
set(archcompat_flags -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
if(ARCHCOMPAT_WERROR)
  list(APPEND archcompat_flags -Werror)
endif()
if(ARCHCOMPAT_SANITIZE)
  list(APPEND archcompat_flags -fsanitize=${ARCHCOMPAT_SANITIZE} -fno-sanitize-recover=all)
  target_link_options(archcompat_warnings INTERFACE -fsanitize=${ARCHCOMPAT_SANITIZE})
endif()
target_compile_options(archcompat_warnings INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${archcompat_flags}>")
