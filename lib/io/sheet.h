/* Checked reading of a grid that a user wrote, as node.h is for JSON. */
#ifndef UMP_IO_SHEET_H
#define UMP_IO_SHEET_H

#include "base/grid.h"
#include "io/node.h"

typedef struct ump_sheet {
    const ump_grid *grid;
    const char *name;
    ump_error **faults; /* never NULL */
    /* Takes the faults that do not stop the reading, since a stored game may have been played on
     * it. If NULL, they are faults like any other. */
    ump_error **doubts;
    /* The columns that are in use in the part being read. Empty ones are left out. */
    int columns[UMP_WIDEST_SHEET];
    int width;
    /* If the grid was rearranged from a user's, that one, and where each cell stood in it. */
    const ump_grid *source;
    const ump_cell_place *origins;
} ump_sheet;

/* Where a cell stood in the grid that the user wrote. */
ump_cell_place ump_sheet_origin(const ump_sheet *sheet, int row, int column);

/* The cells of a row that are not empty. */
int ump_sheet_filled(const ump_sheet *sheet, int row);

/* The grid's column of the `nth` of those, from 0. Past the last, a column that is empty. */
int ump_sheet_nth(const ump_sheet *sheet, int row, int nth);
const char *ump_sheet_word(const ump_sheet *sheet, int row, int nth);

/* Whether a column with this heading is for the user's own notes. */
bool ump_heads_notes(const char *heading);

/* Whether a line of the text would be a row of `cells` cells or more, if it were split. */
bool ump_looks_like_row(const char *text, int cells);

#define UMP_ROW_IN_A_CELL \
    "'%.*s' looks like a whole row in one cell. Part its cells as those of the other rows are"

/* The first cell in a row of a grid, as it was read, whose quotes hold line breaks and what look
 * like further rows, or -1. Two stray quotes may have made it. */
int ump_cell_with_rows(const ump_grid *grid, int row);

#define UMP_ROWS_IN_A_CELL \
    "its quotes take in the lines below, which look like rows. If they are, take the quotes out"

/* Finds the columns that rows `first` to `end` use, ignoring any row with a lone cell and any
 * column that row `first` gives over to notes. */
bool ump_sheet_select(ump_sheet *sheet, int first, int end);

/* A cell by its place among the selected columns. */
const char *ump_sheet_at(const ump_sheet *sheet, int row, int selected);

/* The number that such a cell starts with, or 0, for adding up. */
double ump_sheet_figure(const ump_sheet *sheet, int row, int selected);

/* How far a total may be from the sum, for its decimals. */
#define UMP_SUM_SLACK 1e-6

/* Appends "file, line 3, cell 2". A row or column below 0 is left out. */
void ump_sheet_where(const ump_sheet *sheet, int row, int column, ump_text *where);

/* These add a fault at a cell of the grid, and return false. */
bool ump_sheet_fail(const ump_sheet *sheet, int row, int column, const char *format, ...)
    UMP_PRINTF(4);
bool ump_sheet_doubt(const ump_sheet *sheet, int row, int column, const char *format, ...)
    UMP_PRINTF(4);
bool ump_sheet_fail_unknown(const ump_sheet *sheet, int row, int column, const char *kind,
                            ump_names valid);
bool ump_sheet_fail_limit(const ump_sheet *sheet, int row, int column, int limit,
                          const char *things);

#define UMP_RETYPE "Format the cell as text, or start it with an apostrophe, and type it again"

/* Adds a fault, and returns true, if a spreadsheet has turned the cell into a date or an error. */
bool ump_sheet_reject_spoilt(const ump_sheet *sheet, int row, int column);

bool ump_sheet_value(const ump_sheet *sheet, int row, int column, const ump_spec *spec, int *value);

/* A grid as an array of rows of strings, and back. */
json_t *ump_grid_json(const ump_grid *grid);
bool ump_grid_from_json(const ump_node *rows, ump_grid *grid);

/* Copies a grid with plain dashes and single spaces, and with control characters spelt out. */
void ump_grid_tidy(const ump_grid *from, ump_grid *to);

#endif
