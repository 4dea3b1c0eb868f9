/* What a scenario says of victory. */
#ifndef UMP_SCENARIO_VICTORY_H
#define UMP_SCENARIO_VICTORY_H

#include "scenario/battle.h"

/* The keys of a scenario that are read here, each with a comma after it. */
#define UMP_VICTORY_KEYS

/* The sides and the board have been read, but not the game's values or the units. */
static inline void ump_read_victory(ump_battle *battle, const ump_node *scenario)
{
    (void)battle;
    (void)scenario;
}

#endif
