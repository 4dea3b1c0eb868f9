/* What the suites of the designer's questions share. */
#ifndef TESTS_STUDY_QUESTIONS_H
#define TESTS_STUDY_QUESTIONS_H

#include "support.h"

#include <stdio.h>

#define assert_number(json, path, expected) \
    ck_assert_double_eq_tol(number_at(json, path), expected, 1e-12)

#define assert_text(json, path, expected) ck_assert_str_eq(text_at(json, path), expected)

struct said {
    const char *arguments;
    int status;
    const char *words;
};

/* The JSON of a command that must succeed. */
static inline json_t *ask(const char *arguments)
{
    char line[512];
    (void)snprintf(line, sizeof line, "%s --json", arguments);
    struct run run = run_umpire(line);
    ck_assert_msg(run.status == 0, "%s: %s", line, run.err);
    json_t *reply = parse_json(run.out);
    free_run(&run);
    return reply;
}

/* Writes own.json, in which each attacker kills on `hit_on` or more. `more` ends with a comma. */
static inline void write_own_rules(const char *id, const char *more)
{
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "{\"format\": 1, \"id\": \"%s\", %s"
                   "\"figures\": {\"hit_on\": 5, \"files\": 4, \"scale\": 1.5},"
                   "\"actions\": {\"fire\": {\"params\": {\"attackers\": {}},"
                   "\"outcome\": {\"defender_losses\": {\"unit\": \"men\"}}}},"
                   "\"script\": [\"function actions.fire(p, out)\","
                   "\"if figures.files < 4 then error('too few files') end\","
                   "\"local dice = math.floor(p.attackers * figures.scale + 0.01)\","
                   "\"out.defender_losses = pool{'Fire', dice = dice, at_least = figures.hit_on}\","
                   "\"end\"]}",
                   id, more);
    scratch_file("own.json", text);
}

#endif
