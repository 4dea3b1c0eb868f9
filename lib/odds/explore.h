/* Runs a resolver down every path of the dice, stage by stage. */
#ifndef UMP_ODDS_EXPLORE_H
#define UMP_ODDS_EXPLORE_H

#include "odds/odds.h"

/* One way for the action to end, with some chances still pending. */
typedef struct ump_branch {
    ump_chance chance;
    int state[UMP_MOST_STATE];
    int pending_count;
    ump_pending pending[UMP_MOST_PENDING];
} ump_branch;

typedef struct ump_explorer {
    ump_turn *turn;
    ump_exact exact;
    unsigned read_slots;  /* those that matter at the end. Ends that differ only in others merge */
    ump_states *outcomes; /* where the ends go, with their fractions; or NULL to keep branches */
    ump_branch *branches;
    int branch_count, branch_capacity;
    int kept_pairs;     /* those of `exact` that the branches hold */
    ump_states ends;    /* with nothing pending, merged, until they join the branches */
    ump_states waiting; /* states that need another stage */
    ump_states current;
} ump_explorer;

/* Takes over a started turn. */
void ump_explorer_init(ump_explorer *explorer, ump_turn *turn, unsigned read_slots,
                       ump_states *outcomes);

/* Finds every end from the state `start`, within the budget of `exact.spreads`. False if the turn
 * stops on the way to any of them, or fails for want of memory or budget. */
bool ump_explore(ump_explorer *explorer, const int *start);

typedef bool ump_state_fn(void *context, const int *state, ump_chance chance);

/* Passes on each state that a branch stands for, until `take` returns false. */
bool ump_branch_spread(const ump_explorer *explorer, const ump_branch *branch, ump_state_fn *take,
                       void *context);

void ump_explorer_free(ump_explorer *explorer);

#endif
