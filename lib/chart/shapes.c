/* Tells where a printed chart has its rolls. A chart is taken as plain unless it shows otherwise,
 * so that a slip in a plain one is reported as such. */
#include "chart/shapes.h"

#include <math.h>

ump_cell_place ump_printed_place(const ump_printed *table, int row, int column)
{
    return (ump_cell_place){table->rows[table->is_turned ? column : row],
                            table->sheet->columns[table->is_turned ? row : column]};
}

const char *ump_printed_at(const ump_printed *table, int row, int column)
{
    ump_cell_place place = ump_printed_place(table, row, column);
    return ump_grid_at(table->sheet->grid, place.row, place.column);
}

bool ump_printed_all(const ump_printed *table, int top, int bottom, int left, int right,
                     bool (*test)(const char *cell))
{
    int tested = 0;
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            const char *cell = ump_printed_at(table, row, column);
            if (!*cell || strcmp(cell, UMP_NO_EFFECT) == 0)
                continue;
            if (!test(cell))
                return false;
            tested++;
        }
    }
    return tested > 0;
}

/* A title may have a comma in it, but only the header is as wide as the last row. */
static int find_header(const ump_sheet *sheet, int last)
{
    int width = ump_sheet_filled(sheet, last);
    for (int row = 0; row < last; row++) {
        int filled = ump_sheet_filled(sheet, row);
        const char *first = ump_sheet_word(sheet, row, 0);
        bool lacks_corner = ump_is_heading(first) || (filled > 2 && ump_heads_rolls(first)) ||
                            ump_sheet_nth(sheet, row, 0) > ump_sheet_nth(sheet, last, 0);
        if (filled >= width - lacks_corner && ump_is_table_row(sheet, row))
            return row;
    }
    return -1;
}

/* False if there is no table to be found, which is left for the parser to explain. */
static bool find_table(ump_sheet *sheet, ump_printed *table)
{
    int last = sheet->grid->row_count - 1;
    while (last >= 0 && !ump_is_table_row(sheet, last))
        last--;
    int header = last < 0 ? -1 : find_header(sheet, last);
    if (header < 0 || !ump_sheet_select(sheet, header, last + 1))
        return false;
    *table = (ump_printed){.sheet = sheet, .width = sheet->width};
    for (int row = header; row <= last; row++) {
        if (table->height == UMP_LENGTH(table->rows))
            return false;
        if (ump_is_table_row(sheet, row))
            table->rows[table->height++] = row;
    }
    return table->width > 1;
}

static bool is_odds(const char *cell)
{
    ump_span span;
    return ump_parse_odds(cell, &span);
}

/* "1-2" may be a roll or odds, but odds overlap as rolls, or run backwards. */
static bool holds_rolls(const ump_printed *table, int column)
{
    int rolls = 0;
    bool overlap = false;
    ump_span before = {.low = NAN, .high = NAN};
    for (int row = 1; row < table->height; row++) {
        ump_span span = before;
        rolls += ump_is_roll(ump_printed_at(table, row, column));
        overlap |= ump_parse_rolls(ump_printed_at(table, row, column), &span) &&
                   span.low <= before.high && span.high >= before.low;
        before = span;
    }
    if (ump_printed_all(table, 1, table->height, column, column + 1, is_odds))
        return rolls == table->height - 1 && !overlap;
    return 2 * rolls >= table->height - 1 ||
           ump_is_roll(ump_printed_at(table, table->height - 1, column));
}

/* Whether the headings are rolls with no gap between them, but for those of a d66. */
static bool has_rolls_on_top(const ump_printed *table)
{
    ump_span before = {0};
    for (int column = 1; column < table->width; column++) {
        ump_span span;
        if (!ump_parse_rolls(ump_printed_at(table, 0, column), &span))
            return false;
        double gap = fmax(span.low - before.high, before.low - span.high);
        if (column > 1 && gap != 1 && !(gap == 5 && span.low > 10))
            return false;
        before = span;
    }
    return table->width > 2;
}

/* Bands such as "1-3, 4-7, 8+" may cover a die by chance, but rolls come one to a column. */
static bool has_faces_on_top(const ump_printed *table)
{
    ump_span span;
    return has_rolls_on_top(table) && ump_parse_rolls(ump_printed_at(table, 0, 1), &span) &&
           span.low == span.high && table->width > 6;
}

static ump_rolls refuse_both(const ump_printed *table, const char *one, ump_rolls first,
                             const char *other, ump_rolls second)
{
    ump_sheet_fail(table->sheet, table->rows[0], -1,
                   "this chart can be read in two ways. Above the header, add the line 'rolls,%s' "
                   "if %s, or 'rolls,%s' if %s",
                   ump_roll_names[first], one, ump_roll_names[second], other);
    return UMP_ROLL_LAYOUTS;
}

static bool is_word(const char *cell)
{
    return !ump_is_heading(cell);
}

bool ump_has_words_on_top(const ump_printed *table)
{
    return ump_printed_all(table, 0, 1, 1, table->width, is_word);
}

static bool is_single_roll(const char *cell)
{
    ump_span span;
    return !ump_parse_rolls(cell, &span) || span.low == span.high;
}

/* UMP_ROLL_LAYOUTS, with a fault, if it is unclear. */
static ump_rolls tell_shape(const ump_printed *table)
{
    int height = table->height;
    int width = table->width;
    bool cells_are_rolls = ump_printed_all(table, 1, height, 1, width, ump_is_roll);
    if (holds_rolls(table, 0)) {
        if (cells_are_rolls && !table->sheet->doubts && ump_has_words_on_top(table) &&
            !ump_printed_all(table, 1, height, 1, width, is_single_roll))
            return refuse_both(table, "the rolls run down its side", UMP_ROLLS_DOWN,
                               "its cells are the rolls for each result", UMP_ROLLS_IN_CELLS);
        return UMP_ROLLS_DOWN;
    }
    if (!cells_are_rolls)
        return has_rolls_on_top(table) ? UMP_ROLLS_ACROSS : UMP_ROLLS_DOWN;
    ump_chart_dice dice;
    if (!has_faces_on_top(table))
        return ump_tell_roll_cells(table);
    if (!ump_parse_dice(ump_printed_at(table, 0, 0), &dice))
        return UMP_ROLLS_ACROSS;
    return refuse_both(table, "the rolls run along the top", UMP_ROLLS_ACROSS,
                       "each cell is the least roll that hits", UMP_ROLLS_OR_MORE);
}

static bool has_same_ends(const ump_printed *table, int row)
{
    return strcmp(ump_printed_at(table, row, 0), ump_printed_at(table, row, table->width - 1)) == 0;
}

/* The rolls are printed on both sides if the last column is headed as the first is, or has no
 * heading and the same rolls. */
static bool repeats_rolls(const ump_printed *table)
{
    const char *heading = ump_printed_at(table, 0, table->width - 1);
    return table->width > 2 && holds_rolls(table, 0) && holds_rolls(table, table->width - 1) &&
           !ump_is_heading(heading) &&
           ((*heading && has_same_ends(table, 0)) ||
            ((!*heading || ump_heads_rolls(heading)) && has_same_ends(table, table->height - 1)));
}

static bool has_rolls_last(const ump_printed *table)
{
    const char *first = ump_printed_at(table, 0, 0);
    const char *last = ump_printed_at(table, 0, table->width - 1);
    return holds_rolls(table, table->width - 1) && !ump_is_heading(last) && *first &&
           !ump_heads_rolls(first) && (ump_heads_rolls(last) || ump_is_heading(first));
}

/* Drops a second column of rolls, or moves the only one to the left. False if it does neither. */
static bool put_rolls_first(ump_sheet *sheet, ump_printed *table)
{
    int last = sheet->columns[table->width - 1];
    if (repeats_rolls(table)) {
        for (int row = 1; row < table->height; row++)
            if (ump_is_roll(ump_printed_at(table, row, 0)) && !has_same_ends(table, row))
                ump_sheet_fail(sheet, table->rows[row], last,
                               "'%.*s' is not the roll that starts its row, which is '%s'",
                               UMP_QUOTED, ump_printed_at(table, row, table->width - 1),
                               ump_printed_at(table, row, 0));
        table->width--;
        return true;
    }
    if (!has_rolls_last(table))
        return false;
    memmove(sheet->columns + 1, sheet->columns, (size_t)(table->width - 1) * sizeof last);
    sheet->columns[0] = last;
    return true;
}

static void copy_table(const ump_printed *table, ump_draft *plain)
{
    int height = table->is_turned ? table->width : table->height;
    int width = table->is_turned ? table->height : table->width;
    for (int row = 0; row < height; row++) {
        ump_draft_row(plain, table->sheet, ump_printed_place(table, row, 0).row);
        for (int column = 0; column < width; column++) {
            ump_cell_place place = ump_printed_place(table, row, column);
            ump_draft_copy(plain, table->sheet, place.row, place.column);
        }
    }
}

void ump_find_stated_shape(const ump_sheet *sheet, ump_chart *chart)
{
    for (int row = 0; row < sheet->grid->row_count && !chart->states_rolls; row++) {
        int stated = ump_stated_word(sheet, row, UMP_SET_ROLLS);
        chart->states_rolls = stated >= 0;
        chart->rolls = ump_max(stated, UMP_ROLLS_DOWN);
    }
}

bool ump_make_plain(ump_sheet *sheet, ump_arena *arena, ump_chart *chart, ump_draft *plain)
{
    ump_printed table;
    if (!find_table(sheet, &table))
        return false;
    bool is_moved = chart->rolls == UMP_ROLLS_DOWN && put_rolls_first(sheet, &table);
    if (!is_moved && !chart->states_rolls)
        chart->rolls = tell_shape(&table);
    if (*sheet->faults || (!is_moved && chart->rolls == UMP_ROLLS_DOWN))
        return false;
    for (int row = 0; row < table.rows[0]; row++)
        ump_draft_copy_row(plain, sheet, row);
    table.is_turned = chart->rolls == UMP_ROLLS_ACROSS;
    if (chart->rolls <= UMP_ROLLS_ACROSS)
        copy_table(&table, plain);
    else if (!ump_spread_roll_cells(&table, arena, chart, plain))
        return false;
    for (int row = table.rows[0]; row < sheet->grid->row_count; row++)
        if (!ump_is_table_row(sheet, row))
            ump_draft_copy_row(plain, sheet, row);
    return true;
}
