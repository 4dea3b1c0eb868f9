# Any compiler can compile the targets, so that they keep up with the library. Only run.sh, which
# has libFuzzer, links them.
option(UMPIRE_FUZZ "Link the fuzz targets with libFuzzer" OFF)
mark_as_advanced(UMPIRE_FUZZ)

add_library(fuzz_support OBJECT fuzz.c exercise.c mutate_json.c no_files.c)
target_include_directories(fuzz_support PUBLIC ../../lib)
target_include_directories(fuzz_support SYSTEM PUBLIC ${umpire_includes})
target_link_libraries(fuzz_support PUBLIC umpire::umpire_static ${umpire_libraries})

file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS sources)
  get_filename_component(program "${source}" NAME_WE)
  if(UMPIRE_FUZZ)
    add_executable(${program} "${source}")
    target_link_options(${program} PRIVATE -fsanitize=fuzzer
      "LINKER:--wrap=ump_open_file,--wrap=ump_load_function")
  else()
    add_library(${program} OBJECT "${source}")
  endif()
  target_link_libraries(${program} PRIVATE fuzz_support)
endforeach()
