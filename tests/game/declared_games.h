/* Starting and ordering a game whose files are written with ' for ". */
#ifndef TESTS_DECLARED_GAMES_H
#define TESTS_DECLARED_GAMES_H

#include "support.h"

#include <stdio.h>

enum { LONGEST = 4096 };

static inline void json_file(const char *name, const char *json)
{
    char text[LONGEST];
    (void)snprintf(text, sizeof text, "%s", json);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    scratch_file(name, text);
}

static inline void start_game(const char *scenario, const char *options, const char *says)
{
    char line[LONGEST];
    (void)remove("game.jsonl");
    json_file("field.json", scenario);
    (void)snprintf(line, sizeof line, "game new game.jsonl --seed 3 --scenario field.json %s",
                   options);
    expect_command(line, 0, says);
}

/* JSON is not wrapped, so a whole phrase can be looked for. */
static inline void order(const char *words, int status, const char *says)
{
    char line[LONGEST];
    (void)snprintf(line, sizeof line, "game order game.jsonl %.2000s --json", words);
    expect_command(line, status, says);
}

#endif
