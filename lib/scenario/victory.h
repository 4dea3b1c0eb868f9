/* What a scenario says of victory, and what it brings in from elsewhere. */
#ifndef UMP_SCENARIO_VICTORY_H
#define UMP_SCENARIO_VICTORY_H

#include "scenario/battle.h"

/* What a scenario may say just as a variant does. */
#define UMP_CARRIED_KEYS "set", "add", "modifiers", "charts"

/* The keys of a scenario that are read here, each with a comma after it. */
#define UMP_VICTORY_KEYS "objectives", "break_points", "variants", UMP_CARRIED_KEYS,

/* victory.c */

/* The sides and the board have been read, but not the game's values or the units. */
void ump_read_victory(ump_battle *battle, const ump_node *scenario);

/* For a new battle that has been set up: notes who starts at each objective, and what each unit
 * had lost before. */
void ump_set_up_victory(ump_battle *battle);

/* carried.c. `path` is the scenario's own, or NULL if it did not come from a file. */

bool ump_carries_variants(json_t *scenario);

/* New rules with the scenario's variants in turn, or NULL with a fault. They are taken out of the
 * scenario, since the rules remember them whole. */
ump_rules *ump_take_variants(const ump_rules *rules, const ump_node *scenario, const char *path);

/* If the scenario's "units" names a roster, puts the roster's units in its place. */
void ump_take_roster(ump_battle *battle, const ump_node *scenario, const char *path);

#endif
