/* What the suites of whole games of 1870 share. */
#ifndef TESTS_1870_GAMES_H
#define TESTS_1870_GAMES_H

#include "games.h"

#include <stdio.h>

#define PRUSSIAN(name, at, more) "{'name':'" name "','side':'Prussians','at':'" at "'" more "},"
#define FRENCH(name, at, more) \
    "{'name':'" name "','side':'French','at':'" at "','facing':'south'" more "},"
#define TRAYS(count) ",'trays':" #count
#define COLUMN ",'formation':'column'"
#define CAVALRY ",'type':'cavalry'"
#define GUN ",'type':'artillery'"
#define GENERAL ",'type':'general'"

static ump_game *game;

static inline void close_game(void)
{
    ump_game_free(game);
    game = NULL;
}

/* Each side has a reserve in a far corner, so that the game goes on. */
static inline void start(const char *phase, const char *terrain, const char *units,
                         const char *change)
{
    char text[4096];
    (void)snprintf(
        text, sizeof text,
        "{'format':1,'ruleset':'1870','sides':['Prussians','French'],'game':{'phase':'%s'},"
        "'board':{'width':12,'height':9,'terrain':{%s}},'units':[%s"
        "{'name':'Landwehr','side':'Prussians','at':'l9'},{'name':'Mobiles','side':'French','at':'"
        "l1'}]}",
        phase, terrain, units);
    close_game();
    game = start_game(text, change);
}

static inline void says(const char *order, const char *faces, const char *text)
{
    expect_order(game, order, faces, "resolved", text);
}

static inline void pass(int steps)
{
    while (steps--)
        carry_out(game, "next", "");
}

#endif
