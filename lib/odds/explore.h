/* Runs a resolver down every path of the dice, stage by stage. */
#ifndef UMP_ODDS_EXPLORE_H
#define UMP_ODDS_EXPLORE_H

#include "odds/odds.h"

enum { UMP_RUN_COST = 500, UMP_STATE_COST = 200 };

/* One way for the action to end, with its tallies still open. */
typedef struct ump_branch {
    ump_chance chance;
    int state[UMP_MOST_STATE];
    int tally_count;
    ump_open_tally tallies[UMP_MOST_TALLIES];
} ump_branch;

typedef struct ump_explorer {
    ump_turn *turn;
    ump_path path;
    bool fractions;
    ump_branch *branches; /* the result */
    int branch_count, branch_capacity;
    ump_states ends;    /* results without tallies, merged, until they join the branches */
    ump_states waiting; /* states that need another stage */
    ump_states current;
} ump_explorer;

/* Takes over a started turn. */
void ump_explorer_init(ump_explorer *explorer, ump_turn *turn, bool fractions);

/* Finds every branch from the state `start`, within `path.budget`. False if the turn stops on any
 * of them, or fails for want of memory or budget. */
bool ump_explore(ump_explorer *explorer, const int *start);

/* Adds a branch to `states`, with its tallies spread out. */
bool ump_branch_spread(ump_explorer *explorer, const ump_branch *branch, ump_states *states);

void ump_explorer_free(ump_explorer *explorer);

#endif
