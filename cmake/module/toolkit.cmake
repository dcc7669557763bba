# Asks the toolkit at hand about itself.

# The nvcc that CMake uses, or will use once CUDA is enabled. Under clang, that of the toolkit which clang uses.
function(_archcompat_find_nvcc out)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    set(nvcc "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/bin/nvcc")
  elseif(CMAKE_CUDA_COMPILER)
    separate_arguments(arguments NATIVE_COMMAND "${CMAKE_CUDA_COMPILER_ARG1}")
    set(nvcc ${CMAKE_CUDA_COMPILER} ${arguments})
  elseif(NOT "$ENV{CUDACXX}" STREQUAL "")
    get_filename_component(nvcc "$ENV{CUDACXX}" PROGRAM PROGRAM_ARGS arguments)
  else()
    find_program(_archcompat_nvcc nvcc PATHS ENV CUDA_PATH PATH_SUFFIXES bin NO_CMAKE_FIND_ROOT_PATH)
    set(nvcc "${_archcompat_nvcc}")
    unset(_archcompat_nvcc CACHE)
  endif()
  set(${out} "${nvcc}" PARENT_SCOPE)
endfunction()

# Gives the helper's arguments for the toolkit: its version, and the targets that it lists.
function(_archcompat_toolkit out)
  _archcompat_find_nvcc(nvcc)
  # nvcc reads these even when only asked a question, and stops at a bad arch in them.
  set(nvcc_alone "${CMAKE_COMMAND}" -E env --unset=NVCC_PREPEND_FLAGS --unset=NVCC_APPEND_FLAGS ${nvcc})
  execute_process(COMMAND ${nvcc_alone} --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(NOT banner MATCHES "release ([0-9]+\\.[0-9]+)")
    message(FATAL_ERROR "archcompat: found no nvcc that tells its version (tried \"${nvcc}\"). "
      "Set CMAKE_CUDA_COMPILER, or call enable_language(CUDA) first.")
  endif()
  set(facts "toolkit=${CMAKE_MATCH_1}")
  execute_process(COMMAND ${nvcc_alone} --list-gpu-code OUTPUT_VARIABLE listed ERROR_QUIET)
  string(REGEX MATCHALL "sm_[0-9]+" listed "${listed}")
  list(TRANSFORM listed PREPEND "listed=")
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    list(APPEND facts clang=1)
  endif()
  set(${out} ${facts} ${listed} PARENT_SCOPE)
endfunction()

# For IF_SUPPORTED: takes the GPUs that the toolkit can't serve out of a request, and names them after the prefix.
function(_archcompat_skip_unsupported out prefix)
  set(request ${ARGN})
  _archcompat_toolkit(toolkit)
  _archcompat_ask_for_list(gpus "${prefix}" supported ${request} ${toolkit})
  list(FILTER request EXCLUDE REGEX "^gpu=")
  list(TRANSFORM gpus PREPEND "gpu=")
  set(${out} ${request} ${gpus} PARENT_SCOPE)
endfunction()
