/* Tables that people paste into a file, and that the CSV reader leaves as lines of text. */
#ifndef UMP_IO_PASTED_H
#define UMP_IO_PASTED_H

#include "base/grid.h"
#include "base/limits.h"

/* Copies a grid, parting the lines of any table that was pasted from Markdown or aligned with
 * spaces into cells. A grid that holds a delimited table is copied as it is. Call it before
 * ump_grid_tidy, which closes up the spaces. */
void ump_grid_part_pasted(const ump_grid *from, ump_grid *to);

/* The rest is for pasted.c. `lines` has each line of the file as a row of one cell. The ump_part_
 * functions add a line to `to`, or drop a rule; they return false if it is no part of a table. */

bool ump_has_markdown(const ump_grid *lines);
bool ump_part_markdown(const ump_grid *lines, int row, ump_grid *to);
void ump_put_markdown_title(const char *text, ump_grid *to);

/* Whether it is a line such as |---|:-:| or ---- ----, which cannot be a row of `-` results. */
bool ump_is_rule_line(const char *text);

/* Whether it has digits and no letters, as a roll, a number or odds do. */
bool ump_is_figure(const char *start, const char *end);

typedef struct ump_aligned_cell {
    const char *start, *end;
    int left, right; /* as it is shown, in columns from the start of its line */
} ump_aligned_cell;

typedef struct ump_aligned_line {
    int count;
    ump_aligned_cell cells[UMP_WIDEST_SHEET + 1]; /* one too many, so that a wider is refused */
} ump_aligned_line;

/* Starts as zeros, and is carried from line to line. */
typedef struct ump_aligned {
    ump_aligned_line headings; /* or the first row, if the header has no corner */
    bool has_rolls, is_ragged; /* of the table under those headings */
    bool found_table, found_chart;
} ump_aligned;

bool ump_part_aligned(ump_aligned *table, const ump_grid *lines, int row, ump_grid *to);

#endif
