/* What the suites of 1863's games share: one game, between Blue facing north and Grey south. */
#ifndef TESTS_GAME_1863_H
#define TESTS_GAME_1863_H

#include "games.h"

#include <stdio.h>

#define BLUE(name, at, more) "{'name':'" name "','side':'Blue','at':'" at "'" more "},"
#define GREY(name, at, more) \
    "{'name':'" name "','side':'Grey','facing':'south','at':'" at "'" more "},"
#define GUNS ",'type':'artillery'"
#define HORSE ",'type':'cavalry'"
#define LEADER ",'type':'leader'"
#define SUPERIOR ",'type':'superior'"
#define ENTRANCE(at) "{'kind':'entrance','side':'Grey','at':'" at "'}"

static ump_game *game;

static inline void finish(void)
{
    ump_game_free(game);
    game = NULL;
}

/* Each side also has a unit far away, so that the game goes on. */
static inline void start_on(const char *stagger, const char *phase, const char *board,
                            const char *units, const char *change)
{
    char text[4096];
    (void)snprintf(text, sizeof text,
                   "{'format':1,'ruleset':'1863','sides':['Blue','Grey'],'game':{'phase':'%s'},"
                   "'board':{'width':30,'height':30,'stagger':'%s'%s},'units':[%s"
                   "{'name':'B0','side':'Blue','at':'0130','command':9},"
                   "{'name':'G0','side':'Grey','at':'3001','command':9}]}",
                   phase, stagger, board, units);
    finish();
    game = start_game(text, change);
}

static inline void start(const char *phase, const char *board, const char *units)
{
    start_on("even-low", phase, board, units, NULL);
}

static inline void order(const char *text)
{
    carry_out(game, text, "");
}

static inline void end_phases(int count)
{
    while (count-- > 0)
        order("next");
}

/* The same with no board. */
static inline void start_roster(const char *phase, const char *units)
{
    char text[2048];
    (void)snprintf(text, sizeof text,
                   "{'format':1,'ruleset':'1863','sides':['Blue','Grey'],'game':{'phase':'%s'},"
                   "'units':[%s{'name':'B0','side':'Blue'},{'name':'G0','side':'Grey'}]}",
                   phase, units);
    finish();
    game = start_game(text, NULL);
}

#define LISTED(side, name, more) "{'name':'" name "','side':'" side "'" more "},"

static inline void expect_verdict(const char *text, const char *faces, const char *verdict)
{
    json_t *reply = order_json(game, text, faces);
    ck_assert_str_eq(text_at(reply, "verdict"), verdict);
    json_decref(reply);
}

#endif
