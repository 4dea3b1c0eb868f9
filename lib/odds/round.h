/* One round of a fight to the finish, as blocks of both sides' losses. Within a block the two are
 * independent, so it stands for the product of two short lists. */
#ifndef UMP_ODDS_ROUND_H
#define UMP_ODDS_ROUND_H

#include "odds/explore.h"
#include "odds/fight.h"

enum { UMP_MOST_LAYERS = 64 };

/* One side's loss is `least` + i, for i up to `last`. */
typedef struct ump_losses {
    int least;
    const double *exactly; /* of those before the last */
    int last;
    double of_last;
    bool has_negligible_total;
} ump_losses;

typedef struct ump_loss_block {
    double chance;
    int states[UMP_SIDES];
    int layer; /* of the integers that are carried on, if both sides hold */
    ump_losses sides[UMP_SIDES];
} ump_loss_block;

typedef struct ump_round {
    ump_explorer explorer;
    const ump_fight *fight;
    int survivors[UMP_SIDES];
    ump_states layers; /* each set of carried integers that has been met */
    ump_loss_block *blocks;
    int block_count, block_capacity;
    ump_arena lists;
} ump_round;

/* Takes over a started turn. False if memory runs out, but it must be freed all the same. */
bool ump_round_init(ump_round *round, ump_turn *turn, const ump_fight *fight);

/* Finds the blocks of a round that starts with these total losses. False if the turn stops. */
bool ump_round_explore(ump_round *round, const int lost[UMP_SIDES], int layer);

/* The chance that the round changes nothing. */
double ump_round_idle(const ump_round *round, int layer);

void ump_round_free(ump_round *round);

#endif
