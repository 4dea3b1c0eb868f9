/* How a ruleset is played: its game.json, compiled against the rules in force. */
#ifndef UMP_GAME_PLAN_H
#define UMP_GAME_PLAN_H

#include "io/node.h"
#include "resolve/turn.h"

#include <umpire/internal/game.h>

typedef struct ump_verb {
    ump_action_def own;           /* its name, help, usage, function and parameters */
    const ump_action_def *action; /* takes the umpire's other words; may be NULL */
    int units[2], targets[2];     /* the fewest and the most that it names */
    bool by_umpire;               /* one of the core's, which no sequence binds */
    bool at_friends;              /* its targets need not be enemies */
} ump_verb;

typedef struct ump_terrain_kind {
    const char *name, *symbol, *colour;
    bool edge; /* it lies between two cells */
} ump_terrain_kind;

typedef struct ump_plan {
    const ump_rules *rules;
    const struct ump_game_hooks *hooks;
    json_t *document;
    ump_rules scratch; /* a view of the rules whose arena is the plan's */

    int board_kind; /* -1 if there can be no board */
    const char *strength_unit;
    ump_terrain_kind *terrain;
    int terrain_count;
    ump_option *sites;
    int site_count;
    ump_action_def traits, clock; /* declared as parameters are */
    ump_option *phases;
    uint64_t *phase_verbs;       /* a mask of verbs for each */
    ump_citation *phase_sources; /* what says that each has those orders and no others */
    int phase_count;
    ump_verb *verbs;
    int verb_count;
} ump_plan;

bool ump_plan_init(ump_plan *plan, const ump_rules *rules, ump_error **error);
void ump_plan_free(ump_plan *plan);

/* free_play.c: for a ruleset with no hooks, every action is an order at any time. */
void ump_plan_free_play(ump_plan *plan, const ump_node *root);

/* umpire_orders.c: adds `set` and `loss`, for which there must be room. */
enum { UMP_UMPIRE_VERBS = 2 };
void ump_plan_umpire_verbs(ump_plan *plan);

#endif
