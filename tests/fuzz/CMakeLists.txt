# Any compiler can compile the targets, so that they keep up with the library. Only run.sh, which
# has libFuzzer, links them.
option(UMPIRE_FUZZ "Link the fuzz targets with libFuzzer" OFF)
mark_as_advanced(UMPIRE_FUZZ)

add_library(fuzz_support OBJECT fuzz.c exercise.c no_files.c)
target_include_directories(fuzz_support PUBLIC ../../lib)
target_include_directories(fuzz_support SYSTEM PUBLIC ${umpire_includes})
target_link_libraries(fuzz_support PUBLIC umpire::umpire_static ${umpire_libraries})

target_compile_definitions(fuzz_support PUBLIC SAMPLES="${PROJECT_SOURCE_DIR}/tests/samples")
foreach(language json lua)
  add_library(mutate_${language} OBJECT mutate_${language}.c)
  target_link_libraries(mutate_${language} PRIVATE fuzz_support)
endforeach()

# Lua checks each use of its interface, and of memory. Its own paths are not ours to explore.
if(UMPIRE_FUZZ AND TARGET umpire_lua)
  target_compile_definitions(umpire_lua PRIVATE LUA_USE_APICHECK)
  target_compile_options(umpire_lua PRIVATE -fno-sanitize=fuzzer-no-link,undefined)
endif()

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
  set(mutator mutate_json)
  if(program STREQUAL "fuzz_script")
    set(mutator mutate_lua)
  endif()
  target_link_libraries(${program} PRIVATE fuzz_support ${mutator})
endforeach()
