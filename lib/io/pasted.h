/* Tables that people paste into a file, and that the CSV reader leaves as lines of text. */
#ifndef UMP_IO_PASTED_H
#define UMP_IO_PASTED_H

#include "base/grid.h"

/* Copies a grid, parting the lines of any table that was pasted from Markdown or aligned with
 * spaces into cells. A grid that holds a delimited table is copied as it is. Call it before
 * ump_grid_tidy, which closes up the spaces. */
void ump_grid_part_pasted(const ump_grid *from, ump_grid *to);

#endif
