/* One choice of an order, and how the simple player makes it. */
#ifndef UMP_PLAY_SIMPLE_H
#define UMP_PLAY_SIMPLE_H

#include "play/player.h"

enum { UMP_EITHER_SIDE = -1 };

typedef struct ump_choosing {
    ump_player *player;
    const ump_position *position;
    const ump_dice *dice;
    ump_generator ties;
    int side; /* whose orders may be chosen, or UMP_EITHER_SIDE */
} ump_choosing;

/* Carries out the player's order on its referee. */
ump_status ump_try_chosen(const ump_choosing *choice);
ump_status ump_choice_runs_out(const ump_choosing *choice);

/* UMP_NOT_ALLOWED if it has no order to give. `last` is what the order before changed. */
ump_status ump_play_simply(ump_choosing *choice, const ump_value_changes *last);

/* These two are for the dues that the player's lister holds. The first gives the side that owes the
 * most pressing, or UMP_EITHER_SIDE if nothing is owed. */
int ump_first_debtor(ump_choosing *choice);
ump_status ump_pay_simply(ump_choosing *choice);

#endif
