# The baselines are tuned for this very processor. The library beside them is the ordinary build.
add_executable(bench bench.c baseline.c)
target_include_directories(bench PRIVATE ../../lib)
target_link_libraries(bench PRIVATE umpire::umpire m)
target_compile_definitions(bench PRIVATE SCRIPTED_RULES="${CMAKE_CURRENT_SOURCE_DIR}/scripted")

check_c_compiler_flag(-march=native has_march_native)
set_source_files_properties(baseline.c PROPERTIES COMPILE_OPTIONS
  "-O3;-ffp-contract=fast;$<$<BOOL:${has_march_native}>:-march=native>")

option(UMPIRE_BENCH_AVX2 "Keep the library and the baselines from using AVX-512" OFF)
if(UMPIRE_BENCH_AVX2)
  target_compile_definitions(umpire_core PRIVATE UMP_WITH_AVX512=0)
  set_property(SOURCE baseline.c APPEND PROPERTY COMPILE_OPTIONS -mno-avx512f)
endif()

add_executable(open_game open_game.c)
target_link_libraries(open_game PRIVATE umpire::umpire)

add_executable(bench_views views.c)
target_link_libraries(bench_views PRIVATE umpire::umpire)

add_custom_target(benchmark COMMAND bench $<TARGET_FILE:umpire_cli> COMMAND open_game
  COMMAND bench_views USES_TERMINAL)

add_library(armies STATIC armies.c)
target_include_directories(armies PUBLIC .)
target_include_directories(armies SYSTEM PUBLIC ${umpire_includes})
target_link_libraries(armies PUBLIC ${umpire_libraries})
target_compile_definitions(armies PRIVATE RULESETS_DIR="${PROJECT_SOURCE_DIR}/rulesets")

# It loads two builds of the library as it runs, so it must be linked with neither.
add_executable(bench_games games.c)
target_include_directories(bench_games PRIVATE ../../include)
target_link_libraries(bench_games PRIVATE armies)
target_compile_definitions(bench_games PRIVATE _XOPEN_SOURCE=700)

add_executable(bench_players players.c)
target_include_directories(bench_players PRIVATE ../../lib)
target_link_libraries(bench_players PRIVATE armies umpire::umpire_static ${CMAKE_DL_LIBS} m)
target_compile_definitions(bench_players PRIVATE _XOPEN_SOURCE=700
  STARTERS_DIR="${PROJECT_SOURCE_DIR}/rulesets/starters")

add_executable(bench_odds odds.c)
target_include_directories(bench_odds PRIVATE ../../include)
target_link_libraries(bench_odds PRIVATE ${CMAKE_DL_LIBS} m)
target_compile_definitions(bench_odds PRIVATE _XOPEN_SOURCE=700)

add_executable(bench_battles battles.c)
target_include_directories(bench_battles PRIVATE ../../include)
target_link_libraries(bench_battles PRIVATE armies)
target_compile_definitions(bench_battles PRIVATE _XOPEN_SOURCE=700)
