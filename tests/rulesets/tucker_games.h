/* What the suites of Tucker's whole games share. */
#ifndef TESTS_TUCKER_GAMES_H
#define TESTS_TUCKER_GAMES_H

#include "games.h"

#include <stdio.h>

/* Units of side A face north, and those of B south. A battalion is 6 inches by 1. */
#define A(name, rest) "{'name':'" name "','side':'A'," rest "},"
#define B(name, rest) "{'name':'" name "','side':'B'," rest "},"
#define FOOT "'type':'infantry','weapon':'smoothbore'"
#define GUN "'type':'foot-artillery'"
#define AT(place) ",'at':'" place "'"
#define SOUTH(place) AT(place) ",'facing':'south'"

#define OPTIONAL_SEQUENCE "turn.sequence=optional"

static ump_game *game;

static inline void tear_down(void)
{
    ump_game_free(game);
    game = NULL;
}

/* `terrain` is NULL for a game with no board. */
static inline void start(const char *terrain, const char *units, const char *change)
{
    char board[256] = "";
    char text[2048];
    if (terrain)
        (void)snprintf(board, sizeof board, "'board':{'width':60,'height':60,'terrain':{%s}},",
                       terrain);
    (void)snprintf(text, sizeof text,
                   "{'format':1,'ruleset':'tucker','sides':['A','B'],%s'units':[%.*s]}", board,
                   (int)strlen(units) - 1, units);
    tear_down();
    game = start_game(text, change);
}

static inline void start_roster(const char *change)
{
    start(NULL,
          A("a1", FOOT) A("a2", FOOT ",'detached':true") A("gun", GUN) B("b1", FOOT)
              B("b2", FOOT ",'ranks':2") B("horse", "'type':'light-cavalry','per_stand':2"),
          change);
}

static inline void skip(int phases)
{
    while (phases-- > 0)
        carry_out(game, "next", "");
}

#endif
