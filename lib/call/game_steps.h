/* What the calls that change a game share. */
#ifndef UMP_CALL_GAME_STEPS_H
#define UMP_CALL_GAME_STEPS_H

#include "render/game.h"

/* Ends a writer, keeping its lines only if there is a report on them. NULL if it cannot. */
ump_report *ump_keep_if_written(ump_writer *writer, ump_report *report, ump_error **error);

/* Gives an order as it is typed, and ends the writer. */
ump_report *ump_order_in_words(ump_writer *writer, const char *text, ump_dice *dice,
                               ump_error **error);

/* game_changes.c: what several orders come to together. */

/* The caller frees the copy's units, which are NULL for want of memory. */
ump_position ump_remember_position(const ump_game *game);

/* Prints how the game now differs from `before`, and returns the same as effects. */
json_t *ump_tell_changes(const ump_game *game, const ump_position *before, ump_text *text);

#endif
