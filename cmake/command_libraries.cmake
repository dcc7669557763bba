# The compiled libraries that the command links, as the target archcompat_command_libraries.

find_package(Threads REQUIRED)
add_library(archcompat_command_libraries INTERFACE)
target_link_libraries(archcompat_command_libraries INTERFACE Threads::Threads)

foreach(name IN ITEMS archive zstd lz4)
  find_path(ARCHCOMPAT_${name}_INCLUDE ${name}.h)
  if(NOT ARCHCOMPAT_${name}_INCLUDE)
    message(FATAL_ERROR "The command needs ${name}.h: see docs/install.md. -DARCHCOMPAT_BUILD_CLI=OFF "
      "-DARCHCOMPAT_BUILD_TESTS=OFF leaves the command out.")
  endif()
  target_include_directories(archcompat_command_libraries SYSTEM INTERFACE "${ARCHCOMPAT_${name}_INCLUDE}")
endforeach()

# Loading the shared libarchive, with the XML and Unicode libraries behind it, takes half as long as reading cuBLASLt.
# The C library stays shared, since the command opens libcuda.
if(ARCHCOMPAT_STATIC AND NOT ARCHCOMPAT_SANITIZE)
  include(CheckCXXSourceCompiles)
  include(CMakePushCheckState)
  # What libarchive needs varies with its build. Those for formats that the command doesn't read may be absent.
  set(archcompat_static "")
  foreach(name IN ITEMS archive z bz2 lzma zstd lz4 b2 nettle crypto)
    find_library(ARCHCOMPAT_${name}_STATIC lib${name}.a)
    if(ARCHCOMPAT_${name}_STATIC)
      list(APPEND archcompat_static "${ARCHCOMPAT_${name}_STATIC}")
    endif()
  endforeach()
  list(APPEND archcompat_static -static-libstdc++ -static-libgcc)

  if(NOT ARCHCOMPAT_LINKS_STATICALLY)
    unset(ARCHCOMPAT_LINKS_STATICALLY CACHE)
  endif()
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_LIBRARIES ${archcompat_static} Threads::Threads ${CMAKE_DL_LIBS})
  set(CMAKE_REQUIRED_INCLUDES "${ARCHCOMPAT_archive_INCLUDE}")
  check_cxx_source_compiles([[
    #include <archive.h>
    int main() {
      archive* const a = archive_read_new();
      return archive_read_support_filter_all(a) + archive_read_support_format_zip(a) + archive_read_support_format_tar(a);
    }]] ARCHCOMPAT_LINKS_STATICALLY)
  cmake_pop_check_state()

  if(ARCHCOMPAT_LINKS_STATICALLY)
    target_link_libraries(archcompat_command_libraries INTERFACE ${archcompat_static})
    return()
  elseif(NOT ARCHCOMPAT_STATIC STREQUAL "AUTO")
    message(FATAL_ERROR "ARCHCOMPAT_STATIC needs the static libraries of libarchive and its codecs: see docs/install.md.")
  endif()
endif()

foreach(name IN ITEMS archive zstd lz4)
  find_library(ARCHCOMPAT_${name}_LIBRARY ${name} REQUIRED)
  target_link_libraries(archcompat_command_libraries INTERFACE "${ARCHCOMPAT_${name}_LIBRARY}")
endforeach()
