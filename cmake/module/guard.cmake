# archcompat_guard(TARGET); see docs/cmake.md.
#
# The program gets finished objects, so its own languages, standard, unity build and precompiled headers don't matter.

function(archcompat_guard target)
  if(ARGC GREATER 1)
    message(FATAL_ERROR "archcompat_guard takes one target: unexpected \"${ARGN}\"")
  endif()
  _archcompat_real_target(target archcompat_guard "${target}")
  get_property(type TARGET ${target} PROPERTY TYPE)
  get_property(imported TARGET ${target} PROPERTY IMPORTED)
  if(imported)
    message(FATAL_ERROR "archcompat_guard: ${target} is imported, so nothing can be added to it")
  elseif(NOT type STREQUAL "EXECUTABLE")
    message(FATAL_ERROR "archcompat_guard: ${target} is not a program, and only a program may end its process. "
      "Guard the program that uses it. A library calls archcompat::require() or archcompat::check_library().")
  endif()
  _archcompat_at_end(_archcompat_require_cxx "${target}" "archcompat_guard()")
  get_property(guarded TARGET ${target} PROPERTY ARCHCOMPAT_GUARDED)
  if(NOT guarded)
    set_property(TARGET ${target} PROPERTY ARCHCOMPAT_GUARDED TRUE)
    set_property(TARGET ${target} APPEND PROPERTY SOURCES "$<TARGET_OBJECTS:archcompat_guard_at_start>")
    # target_link_libraries() would tie the project to one of its two signatures.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES archcompat_compiled)
  endif()
endfunction()
