/* Places and facings as they are written: c4, 0203 or 12.5,30, and north-east or 135. */
#ifndef UMP_BOARD_PLACES_H
#define UMP_BOARD_PLACES_H

#include "base/error.h"

#include <umpire/internal/board.h>

/* Fails unless the text is a place on the board. */
bool ump_parse_place(const ump_board *board, const char *text, ump_place *place, const char *where,
                     ump_error **error);

/* `board` may be NULL, for a game with none. */
bool ump_parse_facing(const ump_board *board, const char *text, int *facing, const char *where,
                      ump_error **error);

void ump_write_column(const ump_board *board, int column, ump_text *text);
void ump_write_place(const ump_board *board, ump_place place, ump_text *text);
void ump_write_facing(const ump_board *board, int facing, ump_text *text);

#endif
