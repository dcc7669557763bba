# Looking around in the user's project.

# _archcompat_at_end(FUNCTION ARGUMENT...): calls it at the end of the top directory.
function(_archcompat_at_end function)
  set(arguments "")
  foreach(argument IN LISTS ARGN)
    string(APPEND arguments " [[${argument}]]")
  endforeach()
  # Deferring twice lets the project's own deferred calls go first.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
    CALL cmake_language DEFER CALL ${function} ${arguments})")
endfunction()

# The target that a caller's argument names, with any alias resolved.
function(_archcompat_real_target out caller target)
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "${caller}: there is no target \"${target}\"")
  endif()
  get_property(real TARGET ${target} PROPERTY ALIASED_TARGET)
  if(real)
    set(target ${real})
  endif()
  set(${out} ${target} PARENT_SCOPE)
endfunction()

# Every target that is not imported.
function(_archcompat_all_targets out)
  set(queue "${CMAKE_SOURCE_DIR}")
  set(found "")
  while(NOT queue STREQUAL "")
    list(POP_FRONT queue folder)
    get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
    get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
    list(APPEND found ${targets})
    list(APPEND queue ${children})
  endwhile()
  list(REMOVE_DUPLICATES found)
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# A variable as it stands at the end of the target's directory.
function(_archcompat_variable_of target name out)
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  get_directory_property(value DIRECTORY "${folder}" DEFINITION ${name})
  set(${out} "${value}" PARENT_SCOPE)
endfunction()
