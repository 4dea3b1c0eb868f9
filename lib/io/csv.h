/* CSV as people save it, and as a spreadsheet can safely open it. */
#ifndef UMP_IO_CSV_H
#define UMP_IO_CSV_H

#include "base/grid.h"
#include "io/input.h"
#include "io/quotes.h"

typedef struct ump_csv {
    ump_input input;
    ump_text ahead; /* decoded, but not yet parsed from `at` on */
    int at;
    int line;
    ump_separator separator;
    int separators; /* in the last row that had any */
    bool has_begun; /* a row that is not blank has been read */
} ump_csv;

typedef enum ump_csv_result {
    UMP_CSV_ROW,
    UMP_CSV_OPEN_QUOTE, /* the row is only the line on which a quote opens and never closes */
    UMP_CSV_END,
    UMP_CSV_FAILED
} ump_csv_result;

#define UMP_OPEN_QUOTE "opens a quote that never closes. Close it, or take it out"

/* Takes over an open input. */
bool ump_csv_open(ump_csv *csv, const ump_input *input, ump_error **error);

/* Adds the next row that is not blank to `grid`. Cells are trimmed, and in UTF-8. */
ump_csv_result ump_csv_next(ump_csv *csv, ump_grid *grid, ump_error **error);

void ump_csv_close(ump_csv *csv);

/* Reads a whole file. If `bytes` is NULL, `name` is a path. */
bool ump_csv_read(const char *name, const char *bytes, size_t size, ump_grid *grid,
                  ump_error **error);

/* Appends a grid as CSV. A cell that a spreadsheet would take for a formula, a date or a time gets
 * an apostrophe, which reading takes off again. */
void ump_csv_write(const ump_grid *grid, ump_text *text);

/* Whether a spreadsheet would change the text, or it starts with an apostrophe of its own. */
bool ump_csv_needs_guard(const char *cell);

/* Whether the text is what a spreadsheet makes of a cell that it takes for a date. */
bool ump_looks_like_date(const char *cell);

#endif
