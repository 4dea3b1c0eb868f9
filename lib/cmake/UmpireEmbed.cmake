# umpire_embed(TARGET SYMBOL FOLDER) compiles every JSON file under FOLDER into TARGET, as
# `const ump_file SYMBOL[]`. With ALL, it takes every file. This file is run again as a script to write the C.

if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/${PATTERN}")
  set(texts "")
  set(list "")
  set(index 0)
  foreach(name IN LISTS names)
    file(READ "${FOLDER}/${name}" bytes HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
    string(APPEND texts "static const unsigned char text${index}[] = {\n${bytes}0};\n")
    string(APPEND list "    {\"${name}\", (const char *)text${index}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE "${OUTPUT}"
    "#include <umpire/ruleset.h>\n${texts}const ump_file ${SYMBOL}[] = {\n${list}    {0, 0}};\n")
  return()
endif()

function(umpire_embed target symbol folder)
  get_filename_component(folder "${folder}" ABSOLUTE)
  set(pattern "*.json")
  if(ARGC GREATER 3)
    set(pattern "*.*")
  endif()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/${pattern}")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DSYMBOL=${symbol}" "-DOUTPUT=${output}"
            "-DPATTERN=${pattern}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
