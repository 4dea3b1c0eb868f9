/* How an automatic player gives an order. */
#ifndef UMP_PLAY_ATTEMPT_H
#define UMP_PLAY_ATTEMPT_H

#include "game/referee.h"

/* As ump_apply, but it takes the first option of each choice that it meets, and adds that to the
 * order. The dice may be NULL, and are left as they are. */
ump_status ump_attempt(ump_referee *referee, const ump_position *position, ump_order *order,
                       const ump_dice *dice);

/* The side that would give an order in a list. One that names no unit is the active side's. */
int ump_giver_of(const ump_order_list *list, int index, const ump_position *position);

#endif
