/* The automatic players, of which each side has one. */
#ifndef UMP_PLAY_PLAYER_H
#define UMP_PLAY_PLAYER_H

#include "game/view.h"
#include "play/careful.h"

enum { UMP_AUTO_TURNS = 50 };

/* Far more than a turn of a full roster needs, so only a fault in a ruleset reaches it. */
enum { UMP_MOST_ORDERS_IN_A_TURN = 20 * UMP_MOST_UNITS };

typedef enum ump_player_kind { UMP_SIMPLE_PLAYER, UMP_CAREFUL_PLAYER } ump_player_kind;

typedef struct ump_player {
    ump_player_kind kinds[2]; /* who plays each side; both are simple at first */
    ump_referee *lister;
    ump_referee *referee; /* holds what came of the order */
    ump_order order;
    ump_careful *careful;   /* made when it is first needed */
    ump_order_list refused; /* of its choices */
    ump_view view;
} ump_player;

/* Free it even if this fails. */
bool ump_player_init(ump_player *player, ump_error **error);
void ump_player_free(ump_player *player);

/* Carries out the best legal order on the referee's copy of the position, or else "next". The dice
 * also settle ties, and are left as they are. `last` is what the order before changed. */
ump_status ump_choose_order(ump_player *player, const ump_position *position, const ump_dice *dice,
                            const ump_value_changes *last);

#endif
