/* A game that the automatic player plays, with each order recorded. */
#ifndef UMP_PLAY_AUTO_H
#define UMP_PLAY_AUTO_H

#include "journal/game.h"
#include "play/player.h"

/* Plays on as the options say, and counts the orders in `played`. Any status but UMP_RESOLVED is
 * that of an order which the player could not give, and its referee holds the reason. */
ump_status ump_play_on(ump_game *game, ump_player *player, const ump_auto_options *options,
                       size_t *played, ump_error **error);

#endif
