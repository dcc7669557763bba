# A libFuzzer program for each source. fuzz/run.sh configures this with clang and the sanitizers.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE archcompat_tools -fsanitize=fuzzer)
endforeach()
