/* What the grid and the table share inside the core. */
#ifndef UMP_BOARD_TABLE_H
#define UMP_BOARD_TABLE_H

#include <umpire/internal/board.h>

/* Everything on a table is rounded to this, so that results agree on every machine. */
enum { UMP_HUNDREDTH = UMP_INCH / 100 };

int ump_table_range(ump_place a, ump_place b);
int ump_table_bearing(ump_place from, ump_place to);
ump_place ump_table_ahead(ump_place from, int facing, int distance);

/* NULL off the board, or on a table. */
ump_cell_terrain *ump_cell_at(const ump_board *board, ump_place place);

#endif
