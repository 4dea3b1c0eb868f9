find_package(PkgConfig REQUIRED)
pkg_check_modules(CHECK IMPORTED_TARGET check>=0.15)
if(NOT CHECK_FOUND)
  message(FATAL_ERROR "The tests need Check 0.15 or later. Install it (apt-get install check), "
                      "or configure with -DBUILD_TESTING=OFF.")
endif()

if(NOT umpire_has_lua)
  message(WARNING "The tests need Lua 5.4 (apt-get install liblua5.4-dev), so they are left out.")
  return()
endif()

add_library(test_support STATIC support.c games.c throws.c mutants/mutant.c)
target_include_directories(test_support PUBLIC . ../lib)
target_include_directories(test_support SYSTEM PUBLIC ${umpire_includes})
target_link_libraries(test_support PUBLIC armies umpire::umpire_static PkgConfig::CHECK ${umpire_libraries})
target_compile_definitions(test_support PUBLIC
  _XOPEN_SOURCE=700
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PLUGIN="$<TARGET_FILE:broadside>"
  UMPIRE_COMMAND="$<TARGET_FILE:umpire_cli>")

if(UMPIRE_WITH_LIBEDIT AND UMPIRE_EDIT_IS_USABLE)
  target_compile_definitions(test_support PUBLIC WITH_LIBEDIT)
endif()

# Each small host must print what the rules give.
foreach(host "ruling;5 figures lost" "own_dice;5 figures lost" "hot_loop;0: 33%.*1: 50%"
             "variant_in_memory;8 inches, by your" "threads;Stands 4: mean loss 4"
             "look_ahead;Turn 1.*move Blue.* loses 1")
  list(POP_FRONT host name)
  add_test(NAME host_${name} COMMAND host_${name})
  set_tests_properties(host_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${host}")
endforeach()

# Each LAYER/test_NAME.c is one program and one test, which `ctest -L LAYER` picks out.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
foreach(source IN LISTS suites)
  get_filename_component(program "${source}" NAME_WE)
  string(REGEX REPLACE "^test_" "" name "${program}")
  add_executable(${program} "${source}")
  target_link_libraries(${program} PRIVATE test_support)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_dependencies(${program} umpire_cli broadside)
  add_test(NAME ${name} COMMAND ${program})
  get_filename_component(layer "${source}" DIRECTORY)
  set_tests_properties(${name} PROPERTIES LABELS ${layer})
endforeach()

# These suites need a linker that can send the library's calls to the allocator through ours.
foreach(name allocation out_of_memory scripts_out_of_memory careful_out_of_memory)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_sources(test_${name} PRIVATE allocator.c)
    target_link_options(test_${name} PRIVATE
      "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free")
  else()
    set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(${name} PROPERTIES DISABLED ON)
  endif()
endforeach()

# Few machines have a locale with a decimal comma, so one is made where the system can make it.
find_package(Threads REQUIRED)
target_link_libraries(test_locale PRIVATE Threads::Threads)
target_link_libraries(test_threads PRIVATE Threads::Threads)
find_program(UMPIRE_LOCALEDEF localedef)
if(UMPIRE_LOCALEDEF AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(locales "${CMAKE_CURRENT_BINARY_DIR}/locales")
  file(MAKE_DIRECTORY "${locales}")
  add_test(NAME make_locale COMMAND "${UMPIRE_LOCALEDEF}" -i de_DE -f ISO-8859-1
                                    "${locales}/de_DE.ISO8859-1")
  set_tests_properties(make_locale PROPERTIES FIXTURES_SETUP comma_locale)
  set_tests_properties(locale PROPERTIES FIXTURES_REQUIRED comma_locale
    ENVIRONMENT "LOCPATH=${locales};LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/glibc.supp")
endif()

add_subdirectory(bench)
add_subdirectory(mutants)
add_subdirectory(fuzz)
