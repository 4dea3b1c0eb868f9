/* Whose each face of an old order was, so that it keeps them when the order is ruled on again. */
#ifndef UMP_JOURNAL_OWN_DICE_H
#define UMP_JOURNAL_OWN_DICE_H

#include "journal/game.h"

typedef struct ump_own_dice {
    struct ump_owned_face *faces; /* those of one line are together */
    int count, capacity;
} ump_own_dice;

/* Rules once more on each order that stands, from the one at `first`, to learn who threw what. */
bool ump_trace_dice(const ump_game *game, int first, ump_own_dice *own, ump_error **error);

/* False if the line has no dice, or the rules no longer use them as they did. */
bool ump_is_traced(const ump_own_dice *own, int line);

/* The faces of a traced line as the order now takes them, followed by those that nobody needs. If a
 * thrower has too few, they end there. */
ump_dice *ump_deal_own_dice(ump_own_dice *own, int line, const ump_position *position,
                            const ump_order *order, ump_error **error);

void ump_own_dice_free(ump_own_dice *own);

#endif
