# The library as a WebAssembly module. build.sh chooses the compiler and the target.
cmake_minimum_required(VERSION 3.18)
project(umpire_web LANGUAGES C)

add_subdirectory(../.. umpire EXCLUDE_FROM_ALL)

# This target has no setjmp, signals or clock(), so Lua gets the page's own header and constants.
target_include_directories(umpire_lua PRIVATE lua)
target_compile_options(umpire_lua PRIVATE
  -Dl_signalT=int "-Dluai_makeseed(L)=0" "-Dl_randomizePivot()=0")

add_executable(umpire_web exports.c)
target_compile_options(umpire_web PRIVATE -mmutable-globals)
set_target_properties(umpire_web PROPERTIES OUTPUT_NAME umpire SUFFIX .wasm)
target_link_libraries(umpire_web PRIVATE umpire::umpire_static)
# The default stack of 64 KiB overflows on nested JSON.
target_link_options(umpire_web PRIVATE -mexec-model=reactor
  LINKER:-z,stack-size=1048576,--stack-first,--strip-all
  LINKER:--export=web_start,--export=web_call,--export=malloc,--export=free
  LINKER:--export=web_run,--export=__stack_pointer)
