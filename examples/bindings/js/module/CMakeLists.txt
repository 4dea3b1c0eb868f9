# The library as a WebAssembly module. build.sh chooses the compiler and the target.
cmake_minimum_required(VERSION 3.18)
project(umpire_module LANGUAGES C)

add_subdirectory(../../../.. umpire EXCLUDE_FROM_ALL)

# This target has no setjmp, signals or clock(), so Lua gets our own header and constants.
target_include_directories(umpire_lua PRIVATE lua)
target_compile_options(umpire_lua PRIVATE
  -Dl_signalT=int "-Dluai_makeseed(L)=0" "-Dl_randomizePivot()=0")

add_library(umpire_exports STATIC exports.c)
target_compile_options(umpire_exports PRIVATE -mmutable-globals)
target_link_libraries(umpire_exports PRIVATE umpire::umpire_static)

# Everything but libcsv, which link.sh compiles. The package carries this folder.
add_custom_target(umpire_parts
  COMMAND "${CMAKE_COMMAND}" -E make_directory parts
  COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:umpire_exports> $<TARGET_FILE:umpire_static>
          $<TARGET_FILE:jansson> $<TARGET_FILE:umpire_utf8proc> $<TARGET_FILE:umpire_lua> parts)
