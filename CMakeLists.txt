cmake_minimum_required(VERSION 3.18)

file(STRINGS include/umpire/base.h version_line REGEX "define UMP_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(umpire VERSION ${version} LANGUAGES C
  DESCRIPTION "Adjudicates tabletop wargames")

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
include(lib/cmake/UmpireEmbed.cmake)

# As another project's subdirectory, build only the library and leave its settings alone.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
include(lib/cmake/Dependencies.cmake)
if(top_level)
  include(GNUInstallDirs)
  option(BUILD_TESTING "Build the tests, which need Check" ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla)
  endif()
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)

# The library's calls to its own functions need not allow for their being replaced.
include(CheckCCompilerFlag)
check_c_compiler_flag(-fno-semantic-interposition umpire_can_bind_early)
if(umpire_can_bind_early)
  add_compile_options(-fno-semantic-interposition)
endif()

# A fused multiply-add rounds once where other processors round twice, which changes last digits.
if(MSVC AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  add_compile_options(/clang:-ffp-contract=off)
elseif(MSVC)
  add_compile_options(/fp:strict)
else()
  add_compile_options(-ffp-contract=off)
endif()

add_subdirectory(lib)
add_subdirectory(rulesets)

add_library(umpire SHARED)
add_library(umpire_static STATIC)
foreach(library umpire umpire_static)
  add_library(umpire::${library} ALIAS ${library})
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:umpire_core> $<TARGET_OBJECTS:umpire_rulesets>)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_link_libraries(${library} PRIVATE ${umpire_libraries})
endforeach()
# The interface only ever grows, so the soname never changes.
set_target_properties(umpire PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
set_target_properties(umpire_static PROPERTIES OUTPUT_NAME umpire)
if(WIN32)
  set_target_properties(umpire PROPERTIES PREFIX "")
  target_compile_definitions(umpire_core PRIVATE UMP_BUILDING_SHARED)
  target_compile_definitions(umpire_rulesets PRIVATE UMP_BUILDING_SHARED)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(umpire PRIVATE LINKER:-Bsymbolic-functions)
endif()

if(top_level)
  add_subdirectory(examples)
  include(lib/cmake/Install.cmake)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
