/* Places and facings as they are written: c4, 0203, B3 or 12.5,30, and north-east or 135. */
#ifndef UMP_BOARD_PLACES_H
#define UMP_BOARD_PLACES_H

#include "base/error.h"

#include <umpire/internal/board.h>

/* Whether the board's places are written as 0203. */
static inline bool ump_numbers_hexes(const ump_board *board)
{
    return board->kind == UMP_HEXES && board->labels == UMP_NUMBERED;
}

/* From CCRR. */
static inline ump_place ump_hex_place(int number)
{
    return (ump_place){number / 100, number % 100};
}

/* Whether this board, which may be NULL, would take the text for a lettered hex, good or bad. */
bool ump_is_hex_label(const ump_board *board, const char *text);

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
