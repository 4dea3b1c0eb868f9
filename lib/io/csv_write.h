/* Writing CSV in either of its formats. ump_csv_write is the same in UMP_CSV. */
#ifndef UMP_IO_CSV_WRITE_H
#define UMP_IO_CSV_WRITE_H

#include "base/grid.h"

static inline bool ump_is_csv(ump_format format)
{
    return format == UMP_CSV || format == UMP_CSV_SEMICOLONS;
}

/* Appends a grid as a whole file. */
void ump_csv_write_file(const ump_grid *grid, ump_format format, ump_text *text);

/* The two halves of that, for a file that is written a part at a time. */
void ump_csv_begin(ump_format format, ump_text *text);
void ump_csv_write_rows(const ump_grid *grid, ump_format format, ump_text *text);

#endif
