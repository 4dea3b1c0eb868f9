/* Each side's luck: the losses in a game's rulings, against the exact means of the same rulings. */
#ifndef UMP_STUDY_LUCK_H
#define UMP_STUDY_LUCK_H

#include "journal/game.h"

/* The "luck" of docs/victory.md. NULL for want of memory. */
json_t *ump_luck_json(const ump_game *game);

#endif
