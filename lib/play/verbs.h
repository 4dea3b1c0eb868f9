/* What the careful player can tell of a ruleset's orders from the way that they are declared. */
#ifndef UMP_PLAY_VERBS_H
#define UMP_PLAY_VERBS_H

#include "game/order.h"

/* The order by which a unit goes to a place in this phase, or -1. */
int ump_marching_verb(const ump_position *position);

/* Whether the order strikes at an enemy from where its units stand. */
bool ump_is_attack(const ump_position *position, const ump_order *order);

/* The order of that verb for one unit. */
void ump_order_unit(ump_order *order, const ump_position *position, int verb, int unit);

/* Adds one of the verb's manners to an order: a formation to take, say, or a flag to turn on. They
 * are numbered from 1, and 0 adds nothing. False if there are not so many. */
bool ump_add_manner(ump_order *order, int manner);

#endif
