# Finds jansson and libcsv. Sets umpire_includes and umpire_libraries.

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(UMPIRE_JANSSON_PC QUIET jansson)
endif()
find_path(UMPIRE_JANSSON_INCLUDE jansson.h HINTS ${UMPIRE_JANSSON_PC_INCLUDE_DIRS})
find_library(UMPIRE_JANSSON_LIBRARY jansson HINTS ${UMPIRE_JANSSON_PC_LIBRARY_DIRS})
find_path(UMPIRE_CSV_INCLUDE csv.h)
find_library(UMPIRE_CSV_LIBRARY csv)
if(NOT UMPIRE_JANSSON_INCLUDE OR NOT UMPIRE_JANSSON_LIBRARY OR NOT UMPIRE_CSV_INCLUDE
   OR NOT UMPIRE_CSV_LIBRARY)
  message(FATAL_ERROR "Umpire needs jansson and libcsv. On Debian or Ubuntu: "
                      "apt-get install libjansson-dev libcsv-dev")
endif()

set(umpire_includes ${UMPIRE_JANSSON_INCLUDE} ${UMPIRE_CSV_INCLUDE})
set(umpire_libraries ${UMPIRE_JANSSON_LIBRARY} ${UMPIRE_CSV_LIBRARY})
if(UNIX)
  list(APPEND umpire_libraries m)
endif()
