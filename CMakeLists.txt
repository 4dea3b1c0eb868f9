cmake_minimum_required(VERSION 3.18)

file(STRINGS include/umpire/base.h version_line REGEX "define UMP_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(umpire VERSION ${version} LANGUAGES C
  DESCRIPTION "Adjudicates tabletop wargames")

include(GNUInstallDirs)
include(lib/cmake/UmpireEmbed.cmake)
include(lib/cmake/Dependencies.cmake)

# As another project's subdirectory, build only the library and leave its settings alone.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
if(top_level)
  option(BUILD_TESTING "Build the tests, which need Check" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla)
  endif()
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The library's calls to its own functions need not allow for their being replaced.
include(CheckCCompilerFlag)
check_c_compiler_flag(-fno-semantic-interposition umpire_can_bind_early)
if(umpire_can_bind_early)
  add_compile_options(-fno-semantic-interposition)
endif()

add_subdirectory(lib)
add_subdirectory(rulesets)

add_library(umpire STATIC $<TARGET_OBJECTS:umpire_core> $<TARGET_OBJECTS:umpire_rulesets>)
add_library(umpire::umpire ALIAS umpire)
target_include_directories(umpire PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(umpire PRIVATE ${umpire_libraries})

if(top_level)
  add_subdirectory(examples)
  install(TARGETS umpire)
  install(DIRECTORY include/umpire TYPE INCLUDE PATTERN internal EXCLUDE)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
