# The two shared objects of the wheel. build.sh names the sources of the dependencies.
cmake_minimum_required(VERSION 3.18)
project(umpire_python LANGUAGES C)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

foreach(option JANSSON_BUILD_DOCS JANSSON_EXAMPLES JANSSON_INSTALL)
  set(${option} OFF CACHE BOOL "")
endforeach()
set(JANSSON_WITHOUT_TESTS ON CACHE BOOL "")
add_subdirectory("${JANSSON_SOURCE}" jansson EXCLUDE_FROM_ALL)
set(UMPIRE_JANSSON_INCLUDE "${PROJECT_BINARY_DIR}/jansson/include")
set(UMPIRE_JANSSON_LIBRARY jansson)

# libcsv is under the LGPL, so it stays a file of its own that a user can replace.
add_library(csv SHARED "${CSV_SOURCE}/libcsv.c")
set_target_properties(csv PROPERTIES SOVERSION 3)
set(UMPIRE_CSV_INCLUDE "${CSV_SOURCE}")
set(UMPIRE_CSV_LIBRARY csv)

add_subdirectory(../../.. umpire EXCLUDE_FROM_ALL)
set_target_properties(umpire PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
# Another module in the same process may have a jansson or a Lua of its own.
target_link_options(umpire PRIVATE LINKER:--exclude-libs,ALL)
target_sources(umpire PRIVATE "${PROJECT_SOURCE_DIR}/stop.c")
