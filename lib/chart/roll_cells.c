/* Charts whose cells are rolls: those that give each result, or those that are needed to hit. Both
 * are spread out into a row for each run of rolls that no cell tells apart. */
#include "chart/shapes.h"

#include <math.h>

/* A table with the chart's columns along its top. Down its side are results, or header lines. */
typedef struct roll_cells {
    const ump_printed *table;
    ump_rolls kind;
    int height, width;
    int starts[UMP_MOST_CHART_ROWS]; /* of every row but the first, in ascending order */
    int start_count;
} roll_cells;

static bool overlap(ump_span a, ump_span b)
{
    return a.low <= b.high && b.low <= a.high;
}

/* Whether two cells of one row, or else of one column, share a roll. */
static bool has_overlap(const ump_printed *table, bool along_rows)
{
    for (int row = 1; row < table->height; row++) {
        for (int column = 1; column < table->width; column++) {
            ump_span cell;
            ump_span before;
            if ((along_rows ? column : row) > 1 &&
                ump_parse_rolls(ump_printed_at(table, row, column), &cell) &&
                ump_parse_rolls(ump_printed_at(table, row - !along_rows, column - along_rows),
                                &before) &&
                overlap(cell, before))
                return true;
        }
    }
    return false;
}

static bool is_no_range(const char *cell)
{
    ump_span span;
    return !ump_parse_rolls(cell, &span) || !isfinite(span.high - span.low) ||
           span.low == span.high;
}

static bool says_its_direction(const char *cell)
{
    ump_span span;
    return ump_parse_rolls(cell, &span) && span.low < span.high;
}

static double worth(const char *heading)
{
    ump_span span = {0};
    if (!ump_parse_odds(heading, &span) || !strpbrk(heading, ":/%"))
        ump_parse_band(heading, &span);
    return isinf(span.low) ? span.high : span.low;
}

/* A greater strength never needs a higher roll, unless low rolls are the good ones. */
static bool needs_less_as_strength_grows(const ump_printed *table)
{
    int falls = 0;
    for (int row = 1; row < table->height; row++) {
        for (int column = 2; column < table->width; column++) {
            ump_span left;
            ump_span right;
            if (!ump_parse_rolls(ump_printed_at(table, row, column - 1), &left) ||
                !ump_parse_rolls(ump_printed_at(table, row, column), &right))
                continue;
            double trend = (right.low - left.low) * (worth(ump_printed_at(table, 0, column)) -
                                                     worth(ump_printed_at(table, 0, column - 1)));
            if (trend > 0)
                return false;
            falls += trend < 0;
        }
    }
    return falls > 0;
}

ump_rolls ump_tell_roll_cells(const ump_printed *table)
{
    int height = table->height;
    int width = table->width;
    bool has_words = ump_has_words_on_top(table);
    if (!ump_printed_all(table, 1, height, 1, width, is_no_range) && !has_overlap(table, has_words))
        return UMP_ROLLS_IN_CELLS;
    bool may_be_results = has_words && width > 2;
    if (!may_be_results && (ump_printed_all(table, 1, height, 1, width, says_its_direction) ||
                            needs_less_as_strength_grows(table)))
        return UMP_ROLLS_OR_MORE;
    ump_sheet_fail(table->sheet, table->rows[0], -1,
                   "its cells look like rolls, which can be read in more than one way. Above the "
                   "header, add the line 'rolls,or-more' if a cell is the least roll that hits, "
                   "%s'rolls,or-less' if it is the greatest%s",
                   may_be_results ? "" : "or ",
                   may_be_results ? ", or 'rolls,in-cells' if the headings are results" : "");
    return UMP_ROLL_LAYOUTS;
}

/* The rolls that a cell stands for. False if it has none. */
static bool rolls_of(const roll_cells *cells, int row, int column, ump_span *span)
{
    if (!ump_parse_rolls(ump_printed_at(cells->table, row, column), span))
        return false;
    if (span->low == span->high && cells->kind == UMP_ROLLS_OR_MORE)
        span->high = INFINITY;
    else if (span->low == span->high && cells->kind == UMP_ROLLS_OR_LESS)
        span->low = -INFINITY;
    return true;
}

static bool fail_at(const roll_cells *cells, int row, int column, const char *cause)
{
    ump_cell_place place = ump_printed_place(cells->table, row, column);
    return ump_sheet_fail(cells->table->sheet, place.row, place.column, "'%.*s' %s", UMP_QUOTED,
                          ump_printed_at(cells->table, row, column), cause);
}

/* Of "4+" and "6+", the second takes the rolls that they share. */
static bool is_within(ump_span inner, ump_span outer)
{
    return (isinf(inner.high) && isinf(outer.high) && inner.low > outer.low) ||
           (isinf(inner.low) && isinf(outer.low) && inner.high < outer.high);
}

static bool check_cell(const roll_cells *cells, int row, int column)
{
    const char *text = ump_printed_at(cells->table, row, column);
    ump_cell_place place = ump_printed_place(cells->table, row, column);
    ump_span span;
    if (ump_chart_reject_spoilt(cells->table->sheet, place.row, place.column))
        return false;
    if (!rolls_of(cells, row, column, &span))
        return strcmp(text, UMP_NO_EFFECT) == 0 ||
               fail_at(
                   cells, row, column,
                   "is not a roll. Give a number, a range such as 4-6, or - if no roll will do");
    for (int other = 1; cells->kind == UMP_ROLLS_IN_CELLS && other < row; other++) {
        ump_span before;
        if (rolls_of(cells, other, column, &before) && overlap(span, before) &&
            !is_within(span, before) && !is_within(before, span))
            return fail_at(cells, row, column, "repeats a roll that gives another result");
    }
    return true;
}

static bool add_start(roll_cells *cells, double roll)
{
    int place = 0;
    while (place < cells->start_count && cells->starts[place] < roll)
        place++;
    if (isinf(roll) || (place < cells->start_count && cells->starts[place] == roll))
        return true;
    if (cells->start_count == UMP_MOST_CHART_ROWS - 1)
        return ump_sheet_fail_limit(cells->table->sheet, cells->table->rows[0], -1,
                                    UMP_MOST_CHART_ROWS, "different rolls");
    memmove(cells->starts + place + 1, cells->starts + place,
            (size_t)(cells->start_count++ - place) * sizeof *cells->starts);
    cells->starts[place] = (int)roll;
    return true;
}

/* A range that runs to the end of the dice also takes a modified roll beyond it. */
static bool find_starts(roll_cells *cells, ump_chart_dice dice)
{
    bool good = true;
    for (int row = 1; row < cells->height; row++) {
        for (int column = 1; column < cells->width; column++) {
            ump_span span;
            good &= check_cell(cells, row, column);
            if (!rolls_of(cells, row, column, &span))
                continue;
            bool is_range = isfinite(span.high - span.low);
            if (!(is_range && span.low <= ump_least_roll(dice)) && !add_start(cells, span.low))
                return false;
            if (!(is_range && span.high >= ump_greatest_roll(dice)) &&
                !add_start(cells, span.high + 1))
                return false;
        }
    }
    return good && (cells->start_count || add_start(cells, ump_greatest_roll(dice)));
}

/* The rows that are written cannot show the dice, as those of a plain chart do. */
static bool find_dice(const ump_printed *table, ump_chart_dice *dice, bool *has_setting)
{
    const ump_sheet *sheet = table->sheet;
    ump_chart_dice titled = *dice;
    for (int row = 0; row < table->rows[0] && !*has_setting; row++) {
        const char *first = ump_sheet_word(sheet, row, 0);
        *has_setting = ump_sets_dice(sheet, row, dice);
        if (strlen(first) <= UMP_LONGEST_DICE_TITLE)
            ump_parse_dice(first, &titled);
    }
    if (!*has_setting && !ump_parse_dice(ump_printed_at(table, 0, 0), dice))
        *dice = titled;
    if (!dice->count)
        return ump_sheet_fail(sheet, table->rows[0], sheet->columns[0],
                              "a chart with rolls in its cells must name its dice. Add a line such "
                              "as 'dice,d6' above the header");
    return dice->lowest != UMP_UNSETTLED_FACE ||
           ump_sheet_fail(sheet, table->rows[0], sheet->columns[0], UMP_WHICH_LOWEST_FACE("cells"),
                          dice->highest, dice->highest, dice->highest - 1, dice->highest,
                          dice->highest);
}

static ump_text *open_for(const roll_cells *cells, int row, int column, ump_draft *plain)
{
    ump_cell_place place = ump_printed_place(cells->table, row, column);
    return ump_draft_open(plain, cells->table->sheet, place.row, place.column);
}

static void copy(const roll_cells *cells, int row, int column, ump_draft *plain)
{
    ump_text_put(open_for(cells, row, column, plain), ump_printed_at(cells->table, row, column));
}

static int count_lines(const roll_cells *cells)
{
    return cells->kind == UMP_ROLLS_IN_CELLS ? 1 : cells->height - 1;
}

/* Each header line has columns of its own, which the other lines leave empty. */
static void write_header(const roll_cells *cells, ump_draft *plain)
{
    int lines = count_lines(cells);
    for (int line = 1; line <= lines; line++) {
        ump_draft_row(plain, cells->table->sheet, cells->table->rows[0]);
        copy(cells, lines > 1 ? line : 0, 0, plain);
        for (int owner = 1; owner <= lines; owner++)
            for (int column = 1; column < cells->width; column++)
                ump_text_put(open_for(cells, 0, column, plain),
                             owner == line ? ump_printed_at(cells->table, 0, column) : "-");
    }
}

static void write_result(const roll_cells *cells, int line, int column, int roll, ump_draft *plain)
{
    ump_span span;
    const ump_span rolled = {"", roll, roll};
    if (cells->kind != UMP_ROLLS_IN_CELLS) {
        bool hits = rolls_of(cells, line, column, &span) && overlap(span, rolled);
        ump_text_put(open_for(cells, line, column, plain), hits ? UMP_HIT : UMP_MISS);
        return;
    }
    int found = 0;
    ump_span best = rolled;
    for (int row = 1; row < cells->height; row++) {
        if (rolls_of(cells, row, column, &span) && overlap(span, rolled) &&
            (!found || is_within(span, best))) {
            found = row;
            best = span;
        }
    }
    ump_text_put(open_for(cells, found, 0, plain),
                 found ? ump_printed_at(cells->table, found, 0) : UMP_NO_EFFECT);
}

static void write_rows(const roll_cells *cells, ump_draft *plain)
{
    for (int i = 0; i <= cells->start_count; i++) {
        int roll = i ? cells->starts[i - 1] : cells->starts[0] - 1;
        ump_draft_row(plain, cells->table->sheet, cells->table->rows[0]);
        ump_text *label = open_for(cells, 0, 0, plain);
        ump_text_add(label, "%d%s", roll, !i ? " or less" : i == cells->start_count ? "+" : "");
        if (i && i < cells->start_count && cells->starts[i] - 1 > roll)
            ump_text_add(label, " to %d", cells->starts[i] - 1);
        for (int line = 1; line <= count_lines(cells); line++)
            for (int column = 1; column < cells->width; column++)
                write_result(cells, line, column, roll, plain);
    }
}

static bool keep_typed(const ump_printed *table, ump_arena *arena, ump_chart *chart)
{
    int count = table->height * table->width;
    chart->typed = ump_arena_take(arena, (size_t)count, sizeof *chart->typed);
    chart->typed_rows = table->height;
    chart->typed_width = table->width;
    for (int i = 0; chart->typed && i < count; i++) {
        const char *cell = ump_printed_at(table, i / table->width, i % table->width);
        if (!(chart->typed[i] = ump_arena_copy(arena, cell, strlen(cell))))
            chart->typed = NULL;
    }
    return chart->typed || ump_fail_memory(table->sheet->faults);
}

static void write_dice_setting(const roll_cells *cells, ump_chart_dice dice, ump_draft *plain)
{
    ump_chart_dice named;
    ump_draft_row(plain, cells->table->sheet, cells->table->rows[0]);
    ump_text_put(open_for(cells, 0, 0, plain), ump_setting_names[UMP_SET_DICE]);
    /* All that the corner says of the dice is passed on, to be checked. */
    if (ump_parse_dice(ump_printed_at(cells->table, 0, 0), &named))
        copy(cells, 0, 0, plain);
    else
        ump_write_dice(dice, open_for(cells, 0, 0, plain));
}

bool ump_spread_roll_cells(ump_printed *table, ump_arena *arena, ump_chart *chart, ump_draft *plain)
{
    ump_chart_dice dice = chart->dice;
    bool has_setting = false;
    if (!keep_typed(table, arena, chart) || !find_dice(table, &dice, &has_setting))
        return false;
    /* Results on top, or one column headed "To hit", leave the chart's columns down the side. */
    table->is_turned =
        ump_has_words_on_top(table) && (chart->rolls == UMP_ROLLS_IN_CELLS || table->width == 2);
    roll_cells cells = {.table = table,
                        .kind = chart->rolls,
                        .height = table->is_turned ? table->width : table->height,
                        .width = table->is_turned ? table->height : table->width};
    if (count_lines(&cells) * (cells.width - 1) >= UMP_WIDEST_SHEET)
        return ump_sheet_fail_limit(table->sheet, table->rows[0], -1, UMP_WIDEST_SHEET - 1,
                                    cells.kind == UMP_ROLLS_IN_CELLS ? "columns" : "cells");
    if (!find_starts(&cells, dice))
        return false;
    if (!has_setting)
        write_dice_setting(&cells, dice, plain);
    write_header(&cells, plain);
    write_rows(&cells, plain);
    return true;
}
