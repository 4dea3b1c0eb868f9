add_executable(mutate mutate.c)
target_link_libraries(mutate PRIVATE test_support)

# `cmake --build build --target mutants` tries them all.
add_custom_target(mutants COMMAND mutate "$<TARGET_FILE_DIR:test_cases>" USES_TERMINAL)
list(FILTER suites INCLUDE REGEX "/test_(cases|game_.*)\\.c$")
list(TRANSFORM suites REPLACE "^.*/|\\.c$" "")
add_dependencies(mutants ${suites})
