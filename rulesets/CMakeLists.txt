# Only include/ is on the path, so a built-in ruleset can use nothing from lib/.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(umpire_rulesets OBJECT ${sources})
target_include_directories(umpire_rulesets PRIVATE ../include)

file(GLOB rules_files CONFIGURE_DEPENDS */rules.json)
foreach(rules_file IN LISTS rules_files)
  get_filename_component(folder "${rules_file}" DIRECTORY)
  get_filename_component(id "${folder}" NAME)
  umpire_embed(umpire_rulesets ump_${id}_files "${folder}")
endforeach()
