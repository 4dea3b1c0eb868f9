cmake_minimum_required(VERSION 3.18)
project(broadside C)

if(NOT TARGET umpire::umpire)
  find_package(umpire REQUIRED)
endif()

add_library(broadside MODULE broadside.c)
set_target_properties(broadside PROPERTIES PREFIX "")
target_link_libraries(broadside PRIVATE umpire::umpire)
umpire_embed(broadside broadside_files ruleset)
