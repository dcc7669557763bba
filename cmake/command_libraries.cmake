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
if(ARCHCOMPAT_STATIC STREQUAL "AUTO" AND NOT ARCHCOMPAT_SANITIZE)
  include(CheckCXXSourceCompiles)
  include(CMakePushCheckState)
  set(archcompat_static_libraries archive z bz2 lzma zstd lz4 nettle)
  list(TRANSFORM archcompat_static_libraries REPLACE "^.+$" "-l:lib\\0.a")
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_LIBRARIES ${archcompat_static_libraries} Threads::Threads -static-libstdc++ -static-libgcc)
  set(CMAKE_REQUIRED_INCLUDES "${ARCHCOMPAT_archive_INCLUDE}")
  check_cxx_source_compiles([[
    #include <archive.h>
    int main() {
      archive* const a = archive_read_new();
      return archive_read_support_filter_all(a) + archive_read_support_format_zip(a) + archive_read_support_format_tar(a);
    }]] ARCHCOMPAT_LINKS_STATICALLY)
  if(ARCHCOMPAT_LINKS_STATICALLY)
    target_link_libraries(archcompat_command_libraries INTERFACE ${CMAKE_REQUIRED_LIBRARIES})
  endif()
  cmake_pop_check_state()
  if(ARCHCOMPAT_LINKS_STATICALLY)
    return()
  endif()
endif()

if(NOT ARCHCOMPAT_STATIC OR ARCHCOMPAT_STATIC STREQUAL "AUTO")
  foreach(name IN ITEMS archive zstd lz4)
    find_library(ARCHCOMPAT_${name}_LIBRARY ${name} REQUIRED)
    target_link_libraries(archcompat_command_libraries INTERFACE "${ARCHCOMPAT_${name}_LIBRARY}")
  endforeach()
  return()
endif()

# The C library stays shared, since the command opens libcuda. libarchive's own dependencies vary with its build, and
# those for formats that the command doesn't read (acl, xml2) may be absent: the linker says if one was needed.
find_package(PkgConfig REQUIRED)
pkg_check_modules(archcompat_archive REQUIRED QUIET libarchive)
foreach(name IN LISTS archcompat_archive_STATIC_LIBRARIES ITEMS zstd lz4)
  if(NOT name MATCHES "^(c|m|dl|rt|pthread)$")
    find_library(ARCHCOMPAT_${name}_STATIC lib${name}.a HINTS ${archcompat_archive_STATIC_LIBRARY_DIRS})
    if(ARCHCOMPAT_${name}_STATIC)
      target_link_libraries(archcompat_command_libraries INTERFACE "${ARCHCOMPAT_${name}_STATIC}")
    elseif(name MATCHES "^(archive|zstd|lz4|lzma|bz2|z|nettle)$")
      message(FATAL_ERROR "ARCHCOMPAT_STATIC needs lib${name}.a: see docs/install.md.")
    endif()
  endif()
endforeach()
target_link_options(archcompat_command_libraries INTERFACE -static-libstdc++ -static-libgcc)
