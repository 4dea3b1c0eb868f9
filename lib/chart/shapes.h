/* Charts are printed in many shapes. Each is rewritten as the plain one, with headings along the
 * top and rolls down the left side, which is all that the parser reads. */
#ifndef UMP_CHART_SHAPES_H
#define UMP_CHART_SHAPES_H

#include "chart/header.h"

/* draft.c */

/* A sheet that is being written from another. Its faults name the cells that the user typed. */
typedef struct ump_draft {
    ump_sheet sheet;
    ump_grid grid, kept;
    ump_cell_place *origins;
    int capacity;
} ump_draft;

/* The draft must not be moved afterwards. */
void ump_draft_start(ump_draft *draft, const ump_sheet *from);

/* Starts a row that stands for this row of `from`. */
void ump_draft_row(ump_draft *draft, const ump_sheet *from, int row);

/* Adds an empty cell that stands for this cell of `from`, and returns its text to write. */
ump_text *ump_draft_open(ump_draft *draft, const ump_sheet *from, int row, int column);

void ump_draft_copy(ump_draft *draft, const ump_sheet *from, int row, int column);
void ump_draft_copy_row(ump_draft *draft, const ump_sheet *from, int row);

/* False, with a fault, if memory has run out. */
bool ump_draft_is_whole(const ump_draft *draft);

/* Moves the text of a finished draft to the arena, since a chart's strings point into it. */
bool ump_draft_keep(ump_draft *draft, ump_arena *arena);

void ump_draft_free(ump_draft *draft);

/* notes.c */

/* A line that starts so is a note, whatever else it looks like. */
#define UMP_NOTE_MARK "Note: "

/* Whether rows `first` to `end` have this text in any cell but their first. */
bool ump_has_cell_in(const ump_sheet *sheet, int first, int end, const char *text);

/* Whether a row under a table is words for the reader. Its cells may be those of one sentence. */
bool ump_is_footnote(const ump_sheet *sheet, int row);

/* Keeps the notes in rows `first` to `end` with the chart, and copies the rest. */
void ump_set_notes_aside(const ump_sheet *sheet, int first, int end, ump_arena *arena,
                         ump_chart *chart, ump_draft *rest);

/* shapes.c */

/* Whether a row is one of a table's, and not a title, a note or a setting. */
static inline bool ump_is_table_row(const ump_sheet *sheet, int row)
{
    return ump_sheet_filled(sheet, row) > 1 && !ump_is_setting(sheet, row);
}

/* A table with its header in row 0 and its side in column 0, whatever they hold. */
typedef struct ump_printed {
    const ump_sheet *sheet;
    int rows[UMP_MOST_CHART_ROWS + 1];
    int height, width;
    bool is_turned; /* so that it is read with its rows as columns */
} ump_printed;

ump_cell_place ump_printed_place(const ump_printed *table, int row, int column);
const char *ump_printed_at(const ump_printed *table, int row, int column);

/* Whether the table's cells in this block all pass the test. Cells with no effect are left out. */
bool ump_printed_all(const ump_printed *table, int top, int bottom, int left, int right,
                     bool (*test)(const char *cell));

bool ump_has_words_on_top(const ump_printed *table);

/* Takes the chart's shape from the setting `rolls`, if it has one. */
void ump_find_stated_shape(const ump_sheet *sheet, ump_chart *chart);

/* Writes a chart to `plain`, in the plain shape. False if it has no other, or else with a fault. */
bool ump_make_plain(ump_sheet *sheet, ump_arena *arena, ump_chart *chart, ump_draft *plain);

/* roll_cells.c */

/* Which kind of rolls a table has in its cells. UMP_ROLL_LAYOUTS, with a fault, if it is unclear.
 */
ump_rolls ump_tell_roll_cells(const ump_printed *table);

/* Writes such a table as rows of rolls, and keeps its cells with the chart. */
bool ump_spread_roll_cells(ump_printed *table, ump_arena *arena, ump_chart *chart,
                           ump_draft *plain);

#endif
