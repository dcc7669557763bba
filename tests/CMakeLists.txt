find_package(Catch2 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
include(Catch)

find_program(ARCHCOMPAT_NVCC nvcc DOC "The nvcc that the tests use")
find_program(ARCHCOMPAT_CLANG clang++ DOC "The clang that the tests use")
set(ARCHCOMPAT_DEPS "${PROJECT_BINARY_DIR}/deps" CACHE PATH "Where scripts/test.sh keeps NVIDIA's tools")

add_library(archcompat_test_support STATIC support/support.cpp)
target_include_directories(archcompat_test_support PUBLIC .)
target_link_libraries(archcompat_test_support PUBLIC archcompat::archcompat archcompat_warnings nlohmann_json::nlohmann_json)
# Nothing here is timed, and unoptimised tests compile in half the time.
target_compile_options(archcompat_test_support PUBLIC -O0)
target_compile_definitions(archcompat_test_support PRIVATE
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "BUILD_DIR=\"${PROJECT_BINARY_DIR}\"" "DEPS_DIR=\"${ARCHCOMPAT_DEPS}\""
  "NVCC=\"${ARCHCOMPAT_NVCC}\"" "CLANG=\"${ARCHCOMPAT_CLANG}\"" "CXX=\"${CMAKE_CXX_COMPILER}\"" "CMAKE=\"${CMAKE_COMMAND}\"")
if(Catch2_VERSION VERSION_LESS 3)
  target_sources(archcompat_test_support PRIVATE support/main.cpp)
  target_link_libraries(archcompat_test_support PUBLIC Catch2::Catch2)
else()
  target_link_libraries(archcompat_test_support PUBLIC Catch2::Catch2WithMain)
  target_compile_definitions(archcompat_test_support PUBLIC ARCHCOMPAT_CATCH_3)
endif()

# archcompat_add_tests(NAME SOURCE... [TOOLCHAIN])
# TOOLCHAIN marks tests that mostly run compilers, and so gain nothing from sanitizers.
function(archcompat_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg TOOLCHAIN "" "")
  if(arg_TOOLCHAIN AND ARCHCOMPAT_SANITIZE)
    set(exclusion EXCLUDE_FROM_ALL)
  endif()
  add_executable(test_${name} ${exclusion} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(test_${name} PRIVATE archcompat_test_support)
  set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(NOT exclusion)
    catch_discover_tests(test_${name} TEST_PREFIX "${name}: " PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped, since" TIMEOUT 900)
  endif()
endfunction()

# archcompat_add_script_tests(NAME SCRIPT): each `def test_…` of a Python script. These drive other build tools, and
# so gain nothing from sanitizers.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
function(archcompat_add_script_tests name script)
  if(ARCHCOMPAT_SANITIZE)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  file(STRINGS ${script} cases REGEX "^def test_")
  list(TRANSFORM cases REPLACE "^def ([a-z0-9_]+).*" "\\1")
  set(environment "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support" PYTHONDONTWRITEBYTECODE=1
    "TEST_BUILD_DIR=${PROJECT_BINARY_DIR}" "TEST_DEPS_DIR=${ARCHCOMPAT_DEPS}" "TEST_NVCC=${ARCHCOMPAT_NVCC}"
    "TEST_CXX=${CMAKE_CXX_COMPILER}" "TEST_CMAKE=${CMAKE_COMMAND}")
  foreach(case IN LISTS cases)
    string(REGEX REPLACE "^test_" "${name}: " title ${case})
    string(REPLACE "_" " " title "${title}")
    add_test(NAME "${title}" COMMAND Python3::Interpreter -m support "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${case})
    set_tests_properties("${title}" PROPERTIES ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "Skipped, since" TIMEOUT 900)
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(suite "${suite}" DIRECTORY)
  add_subdirectory("${suite}")
endforeach()
