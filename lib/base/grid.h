/* Rows of text cells: what a CSV file holds, and what a table is printed from. Like a text, a grid
 * remembers running out of memory. */
#ifndef UMP_BASE_GRID_H
#define UMP_BASE_GRID_H

#include "base/text.h"

typedef struct ump_cell_place {
    int row, column;
} ump_cell_place;

typedef struct ump_grid_row {
    int line; /* in the file that it came from, or 0 */
    int first, count;
} ump_grid_row;

typedef struct ump_grid_cell {
    int start;
    bool is_real; /* set when the next is opened */
} ump_grid_cell;

typedef struct ump_grid {
    ump_text text; /* every cell, each after a NUL */
    ump_grid_cell *cells;
    int cell_count, cell_capacity;
    ump_grid_row *rows;
    int row_count, row_capacity;
} ump_grid;

void ump_grid_add_row(ump_grid *grid, int line);

void ump_grid_drop_row(ump_grid *grid);

/* Adds an empty cell to the last row, and returns the text to append its content to. */
ump_text *ump_grid_open(ump_grid *grid);
void ump_grid_add(ump_grid *grid, const char *format, ...) UMP_PRINTF(2);

/* "" outside the grid. */
const char *ump_grid_at(const ump_grid *grid, int row, int column);

/* Whether the cell was written as one real, by such as "%g", and so is not a user's text. */
bool ump_grid_is_real(const ump_grid *grid, int row, int column);

int ump_grid_width(const ump_grid *grid);

/* Appends the grid in aligned columns, and frees it. `align` has an `r` for each column that is set
 * to the right, and its last letter stands for all the rest. A last column of `w` wraps. */
void ump_grid_print(ump_grid *grid, int indent, const char *align, ump_text *text);

void ump_grid_clear(ump_grid *grid);
void ump_grid_free(ump_grid *grid);

#endif
