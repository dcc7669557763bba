# Lets a static library that links archcompat PRIVATE be exported to users who have no archcompat.
#
# CMake hands a static library's private links on to whatever links it, and so into its export. Ours have nothing to
# hand on but libdl: the headers are compiled in, and so is the object of archcompat::compiled.

function(_archcompat_detach_static_libraries)
  _archcompat_all_targets(targets)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
      set(ours "archcompat(::archcompat|::hana|::compiled)?")
    elseif(type STREQUAL "OBJECT_LIBRARY")
      # It can't hold another library's object.
      set(ours "archcompat(::archcompat|::hana)?")
    else()
      continue()
    endif()
    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    _archcompat_variable_of(${target} CMAKE_DL_LIBS dl)
    string(REGEX REPLACE "\\$<LINK_ONLY:(${ours}|\\$<BUILD_INTERFACE:${ours}>)>" "$<LINK_ONLY:${dl}>"
      detached "${links}")
    if(NOT detached STREQUAL "${links}")
      set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES "${detached}")
    endif()
  endforeach()
endfunction()

_archcompat_at_end(_archcompat_detach_static_libraries)
