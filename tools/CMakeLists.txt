find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(LibArchive 3.4 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(archcompat_cli ${sources})
target_include_directories(archcompat_cli PRIVATE .)
set_target_properties(archcompat_cli PROPERTIES OUTPUT_NAME archcompat RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_link_libraries(archcompat_cli PRIVATE archcompat::archcompat archcompat_warnings CLI11::CLI11 nlohmann_json::nlohmann_json
  LibArchive::LibArchive Threads::Threads)

include("${PROJECT_SOURCE_DIR}/cmake/command_libraries.cmake")
target_link_libraries(archcompat_cli PRIVATE archcompat_command_libraries)

if(ARCHCOMPAT_INSTALL)
  install(TARGETS archcompat_cli COMPONENT command)
endif()
