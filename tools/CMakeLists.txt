find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(archcompat_cli ${sources})
target_include_directories(archcompat_cli PRIVATE .)
set_target_properties(archcompat_cli PROPERTIES OUTPUT_NAME archcompat RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_link_libraries(archcompat_cli PRIVATE archcompat::archcompat archcompat_warnings CLI11::CLI11 nlohmann_json::nlohmann_json)

include("${PROJECT_SOURCE_DIR}/cmake/command_libraries.cmake")
target_link_libraries(archcompat_cli PRIVATE archcompat_command_libraries)

# Every source includes much the same headers, so together they compile in a fraction of the time.
set_target_properties(archcompat_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  file(RELATIVE_PATH name "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
  if(name MATCHES "^(files/|inputs)")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP reading)
  elseif(NOT name STREQUAL "main.cpp")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP commands)
  endif()
endforeach()

if(ARCHCOMPAT_INSTALL)
  install(TARGETS archcompat_cli COMPONENT command)
endif()

# The command writes its own man page and completions.
function(archcompat_add_manual form name destination)
  set(file "${PROJECT_BINARY_DIR}/manual/${name}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/manual")
  add_custom_command(TARGET archcompat_cli POST_BUILD COMMAND archcompat_cli manual ${form} > "${file}" BYPRODUCTS "${file}")
  install(FILES "${file}" DESTINATION "${destination}" COMPONENT command)
endfunction()
if(ARCHCOMPAT_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  archcompat_add_manual(man archcompat.1 "${CMAKE_INSTALL_MANDIR}/man1")
  archcompat_add_manual(bash archcompat "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  archcompat_add_manual(zsh _archcompat "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
endif()
