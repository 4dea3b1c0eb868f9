/* What the fuzz targets share. A check that fails aborts, which libFuzzer reports as a finding. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "rules/model.h"

#include <umpire/umpire.h>

/* The message of a call that was handed the result of one that failed without saying why. */
#define NULL_ARGUMENT "a required argument is NULL"

/* Every fuzz_*.c defines this. The text is its to change, and has a zero byte after its end. */
void fuzz(char *text, size_t size);

/* Cuts off the first line and returns it. At the end of the text, that is empty. */
char *take_line(char **text);

const ump_catalog *catalog(void);

/* For a target whose input is a script, which an error may then blame. Call it first. */
void allow_scripts(void);

/* A built-in ruleset with its default readings, or NULL. It is compiled once. */
const ump_rules *rules_named(const char *id);

void require(bool holds, const char *promise, const char *detail);

/* A call fails if and only if it gives an error, which blames the input, and not memory or the
 * ruleset. Clears the error, and returns `succeeded`. */
bool settle(bool succeeded, ump_error **error);

/* The call had no cause to fail. */
void require_success(bool succeeded, ump_error **error, const char *promise);

/* Checks and frees a rendering, which must have been made. */
void check_rendering(char *rendering, ump_format format, ump_error **error);

/* Settles a call that gives a report, and frees that. */
void check_report(ump_report *report, ump_error **error);

/* The same for a step in a game, whose journal must take whatever the rules have allowed. */
void check_step(ump_report *report, ump_error **error);

/* exercise.c: uses whatever a parser has let through. `variety` chooses among the uses. */

uint64_t variety_of(const char *text, size_t size);
void exercise_request(const ump_request *request, ump_dice *dice, uint64_t variety);
void exercise_renderings(const ump_rules *rules, uint64_t variety);
/* `base` is what the rules are a variant of, or the rules themselves. */
void exercise_rules(const ump_rules *rules, const ump_rules *base, uint64_t variety);
void exercise_action(const ump_rules *rules, const ump_rules *base, const ump_action_def *action,
                     uint64_t variety);
void exercise_game(ump_game *game, uint64_t variety);

#endif
