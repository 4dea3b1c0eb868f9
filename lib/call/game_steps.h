/* What the calls that change a game share. */
#ifndef UMP_CALL_GAME_STEPS_H
#define UMP_CALL_GAME_STEPS_H

#include "render/game.h"

/* Ends a writer, keeping its lines only if there is a report on them. NULL if it cannot. */
ump_report *ump_keep_if_written(ump_writer *writer, ump_report *report, ump_error **error);

#endif
