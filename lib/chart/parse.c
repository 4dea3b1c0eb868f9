/* Finds a chart of the plain shape, reads its rows, and checks that each roll has exactly one. */
#include "chart/shapes.h"

#include "dice/reach.h"
#include "io/csv.h"

#include <stdlib.h>
#include <string.h>

/* A row of results, before the rows are sorted. */
typedef struct body_row {
    ump_span span;
    int row;
} body_row;

static bool starts_with_roll(const ump_sheet *sheet, int row)
{
    return ump_is_roll(ump_sheet_word(sheet, row, 0));
}

/* Whether a line has cells over the first and the last of a row's results. Words cannot be told
 * from a title in any other way. */
static bool stands_over(const ump_sheet *sheet, int line, int row)
{
    int filled = ump_sheet_filled(sheet, row);
    return filled > 1 && ump_sheet_nth(sheet, row, 0) <= ump_sheet_nth(sheet, line, 0) &&
           *ump_grid_at(sheet->grid, line, ump_sheet_nth(sheet, row, 1)) &&
           ump_sheet_nth(sheet, line, ump_sheet_filled(sheet, line) - 1) >=
               ump_sheet_nth(sheet, row, filled - 1);
}

/* A header such as ",Effect", which reads like a title. */
static bool is_disguised_header(const ump_sheet *sheet, int row, int end)
{
    return row + 1 < end && ump_sheet_filled(sheet, row) == 1 && starts_with_roll(sheet, row + 1) &&
           stands_over(sheet, row, row + 1) &&
           (row + 2 == end || ump_sheet_nth(sheet, row + 2, 0) >= ump_sheet_nth(sheet, row + 1, 0));
}

/* The first row of results, or -1. It starts with a roll, under a line of cells that is either a
 * header or as wide as itself. The latter is a header with faults, which can then be named, or one
 * of words. `header` is set to that line. */
static int find_body(const ump_sheet *sheet, int end, int *header)
{
    int above = -1;
    for (int row = 0; row < end; row++) {
        int filled = ump_sheet_filled(sheet, row);
        if (above >= 0 && starts_with_roll(sheet, row) &&
            (ump_is_header(sheet, above) ||
             (filled > 2 && filled == ump_sheet_filled(sheet, above)) ||
             stands_over(sheet, above, row))) {
            *header = above;
            return row;
        }
        if ((filled > 1 && !ump_is_setting(sheet, row)) ||
            (above < 0 && is_disguised_header(sheet, row, end)))
            above = row;
    }
    return -1;
}

/* Whether a row is a further line of the header that ends with row `last`. One with faults counts,
 * so that they are named, but a title such as "Gettysburg, 1863" does not. */
static bool is_header_line(const ump_sheet *sheet, int row, int last)
{
    int filled = ump_sheet_filled(sheet, row);
    int width = ump_sheet_filled(sheet, last);
    if (ump_is_setting(sheet, row))
        return false;
    /* Above words, only a line that is just as wide can be told from a title. */
    if (!ump_count_headings(sheet, last) && (filled == 2 || !ump_count_headings(sheet, row)))
        return filled == width && filled > 2 && !ump_heads_rolls(ump_sheet_word(sheet, last, 0));
    if (!ump_count_headings(sheet, row))
        return false;
    ump_span span;
    return filled == width || (ump_is_header(sheet, row) && filled > 2) ||
           (filled == 2 && ump_sheet_nth(sheet, row, 1) > ump_sheet_nth(sheet, last, 1) &&
            ump_parse_odds(ump_sheet_word(sheet, row, 1), &span));
}

/* Lists the header lines above the body, reads the other rows there, and returns how many lines
 * there are. */
static int read_top(const ump_sheet *sheet, int body, int last, int lines[UMP_MOST_HEADER_LINES],
                    ump_chart *chart, ump_settings_read *stated)
{
    int count = 0;
    for (int row = 0; row < body; row++) {
        if (row != last && !is_header_line(sheet, row, last))
            ump_read_setting(sheet, row, chart, stated);
        else if (count < UMP_MOST_HEADER_LINES)
            lines[count++] = row;
        else if (row == last)
            ump_sheet_fail_limit(sheet, row, -1, UMP_MOST_HEADER_LINES, "header lines");
    }
    return count;
}

static int compare_rows(const void *left, const void *right)
{
    const body_row *a = left;
    const body_row *b = right;
    if (a->span.low != b->span.low)
        return a->span.low < b->span.low ? -1 : 1;
    return a->row - b->row;
}

/* Returns how many rows there are, or -1 if any cannot be read. */
static int read_rolls(const ump_sheet *sheet, int body, int end, body_row rows[UMP_MOST_CHART_ROWS])
{
    int count = 0;
    bool good = true;
    for (int row = body; row < end; row++) {
        const char *label = ump_sheet_at(sheet, row, 0);
        if (ump_sheet_filled(sheet, row) < 2 && !starts_with_roll(sheet, row))
            continue; /* a footnote */
        if (count == UMP_MOST_CHART_ROWS) {
            ump_sheet_fail_limit(sheet, row, -1, UMP_MOST_CHART_ROWS, "rows");
            return -1;
        }
        if (ump_is_setting(sheet, row))
            ump_sheet_fail(sheet, row, -1, "is a setting, which goes above the header");
        else if (ump_chart_reject_spoilt(sheet, row, sheet->columns[0]))
            good = false;
        else if (ump_parse_rolls(label, &rows[count].span))
            rows[count++].row = row;
        else
            good = ump_sheet_fail(
                sheet, row, sheet->columns[0],
                "'%.*s' is not a roll. Give a number, a range such as 2-3, or an open end such as "
                "7+ or '0 or less'",
                UMP_QUOTED, label);
    }
    qsort(rows, (size_t)count, sizeof *rows, compare_rows);
    return good ? count : -1;
}

static void read_results(const ump_sheet *sheet, int row, int width, ump_result *cells)
{
    for (int i = 0; i < width; i++) {
        int column = sheet->columns[i + 1];
        cells[i] = (ump_result){.text = ump_grid_at(sheet->grid, row, column),
                                .place = ump_sheet_origin(sheet, row, column)};
        if (!*cells[i].text) {
            ump_sheet_fail(sheet, row, column,
                           "is empty: the row has %d of %d {result|results}. Write - for no effect",
                           ump_sheet_filled(sheet, row) - 1, width);
            return;
        }
        if (!ump_chart_reject_spoilt(sheet, row, column) &&
            strlen(cells[i].text) > UMP_LONGEST_RESULT)
            ump_sheet_fail_limit(sheet, row, column, UMP_LONGEST_RESULT, "bytes");
    }
}

/* A chart's dice, and the totals that they skip. */
typedef struct rolls {
    ump_chart_dice dice;
    ump_reach reach;
} rolls;

static bool can_be_rolled(const rolls *thrown, int roll)
{
    if (thrown->dice.d66)
        return roll < 1 || (roll % 10 >= 1 && roll % 10 <= 6);
    return !ump_is_skipped(&thrown->reach, roll);
}

static void check_gap(const ump_sheet *sheet, const rolls *thrown, double from, double to, int row)
{
    if (from > to)
        return;
    int first = (int)from;
    while (first <= to && !can_be_rolled(thrown, first))
        first++;
    while (first < to && ump_is_skipped(&thrown->reach, (int)to))
        to--;
    if (first < to)
        ump_sheet_fail(sheet, row, sheet->columns[0], "the rows for the rolls %d to %d are missing",
                       first, (int)to);
    else if (first == to)
        ump_sheet_fail(sheet, row, sheet->columns[0], "the row for a roll of %d is missing", first);
}

static void check_coverage(const ump_sheet *sheet, const body_row *rows, int count,
                           ump_chart_dice dice)
{
    rolls thrown = {.dice = dice};
    ump_expression expression;
    if (ump_read_expression(dice.expression, &expression, NULL))
        ump_find_reach(&expression, &thrown.reach);
    bool dice_known = dice.count > 0;
    if (dice_known)
        check_gap(sheet, &thrown, ump_least_roll(dice), rows[0].span.low - 1, rows[0].row);
    const body_row *reached = rows;
    for (const body_row *row = rows + 1; row < rows + count; row++) {
        if (row->span.low <= reached->span.high)
            ump_sheet_fail(sheet, row->row, sheet->columns[0],
                           "'%s' repeats a roll that '%s' on line %d covers", row->span.label,
                           reached->span.label, sheet->grid->rows[reached->row].line);
        else if (dice_known || rows[0].span.low < 11) /* or else the gaps may be those of a d66 */
            check_gap(sheet, &thrown, reached->span.high + 1, row->span.low - 1, row->row);
        if (row->span.high > reached->span.high)
            reached = row;
    }
    if (dice_known)
        check_gap(sheet, &thrown, reached->span.high + 1, ump_greatest_roll(dice), reached->row);
}

static bool corners_agree(const ump_sheet *sheet, const ump_layout *layout, const ump_chart *chart)
{
    bool agree = true;
    for (int line = 0; line < chart->line_count; line++)
        agree &= ump_agrees_with_dice(ump_sheet_at(sheet, layout->lines[line], 0), chart->dice);
    return agree;
}

static void read_body(const ump_sheet *sheet, const ump_layout *layout, ump_arena *arena,
                      ump_chart *chart, const ump_settings_read *stated)
{
    body_row rows[UMP_MOST_CHART_ROWS];
    int count = read_rolls(sheet, layout->body, layout->end, rows);
    if (count <= 0)
        return;
    chart->rows = ump_arena_take(arena, (size_t)count, sizeof *chart->rows);
    chart->cells =
        ump_arena_take(arena, (size_t)count * (size_t)chart->width, sizeof *chart->cells);
    if (!chart->rows || !chart->cells) {
        ump_fail_memory(sheet->faults);
        return;
    }
    chart->row_count = count;
    for (int i = 0; i < count; i++) {
        chart->rows[i] = rows[i].span;
        read_results(sheet, rows[i].row, chart->width,
                     chart->cells + (size_t)i * (size_t)chart->width);
    }
    if (!ump_settle_dice(sheet, ump_sheet_at(sheet, layout->lines[0], 0), stated->dice, chart))
        chart->dice = (ump_chart_dice){0};
    /* Dice that were misread also leave gaps in the rows, so the cause comes first. */
    if (chart->dice.count)
        ump_raise_doubts(sheet, layout, chart, stated);
    if (sheet->doubts || !chart->dice.count || corners_agree(sheet, layout, chart))
        check_coverage(sheet, rows, count, chart->dice);
}

#define A_PLAIN_TABLE \
    "a header such as '2d6,Location', and under it a row for each roll, such as '2-4,Rigging'"

/* Without its header, a table's first row would be taken for one, and the dice guessed amiss. */
static bool lacks_header(const ump_sheet *sheet, const ump_layout *layout, const ump_chart *chart)
{
    ump_span span;
    return chart->line_count == 1 &&
           ump_parse_rolls(ump_sheet_at(sheet, layout->lines[0], 0), &span) &&
           !ump_is_header(sheet, layout->lines[0]);
}

static void read_chart(ump_sheet *sheet, ump_arena *arena, ump_chart *chart)
{
    int end = sheet->grid->row_count;
    int header = 0;
    int body = find_body(sheet, end, &header);
    if (body < 0) {
        ump_sheet_fail(
            sheet, -1, -1,
            "holds no chart. A chart has a header such as 'd6,1:2,1:1,2:1', and under it "
            "a row for each roll, such as '1,AE,AR,DR'. A plain table has " A_PLAIN_TABLE
            ". A legend or a table of modifiers goes under its chart, with a header that starts "
            "with 'legend' or 'modifiers'");
        return;
    }
    ump_layout layout = {.body = body, .end = end};
    ump_settings_read stated = {0};
    chart->line_count = read_top(sheet, body, header, layout.lines, chart, &stated);
    if (!ump_sheet_select(sheet, layout.lines[0], end))
        return;
    chart->width = sheet->width - 1;
    chart->line_width = chart->typed ? chart->width / ump_max(chart->line_count, 1) : chart->width;
    if (chart->return_fire.name && !stated.settings[UMP_SET_FIRE])
        chart->fire = UMP_BOTH_AT_ONCE;
    if (chart->width < 1) {
        ump_sheet_fail(sheet, layout.lines[0], -1, "is a header line with no columns");
        return;
    }
    if (lacks_header(sheet, &layout, chart))
        ump_sheet_fail(sheet, header, -1,
                       "is a row with no header above it. A table has " A_PLAIN_TABLE);
    else if (ump_read_header(sheet, layout.lines, arena, chart, &stated))
        read_body(sheet, &layout, arena, chart, &stated);
}

/* Reads a finished draft into a copy of `start`, and returns the faults. */
static ump_error *read_draft(ump_draft *draft, const ump_chart *start, ump_arena *arena,
                             ump_chart *chart)
{
    ump_error *faults = NULL;
    ump_error **callers = draft->sheet.faults;
    draft->sheet.faults = &faults;
    *chart = *start;
    if (ump_draft_keep(draft, arena))
        read_chart(&draft->sheet, arena, chart);
    draft->sheet.faults = callers;
    return faults;
}

/* A chart that reads well as a plain one, with numbers for headings, is one. Only others are looked
 * at for their shape. */
static void read_any_shape(ump_draft *typed, ump_arena *arena, ump_chart *chart)
{
    ump_chart start = *chart;
    ump_error **faults = typed->sheet.faults;
    ump_error **doubts = typed->sheet.doubts;
    ump_error *plain_doubts = NULL;
    typed->sheet.doubts = doubts ? &plain_doubts : NULL;
    ump_error *plain_faults = read_draft(typed, &start, arena, chart);
    typed->sheet.doubts = doubts;
    bool is_plain = ump_lacks_memory(plain_faults) ||
                    (!plain_faults && chart->columns != UMP_NAMED && start.rolls == UMP_ROLLS_DOWN);
    ump_draft plain;
    ump_draft_start(&plain, &typed->sheet);
    if (is_plain || !ump_make_plain(&typed->sheet, arena, &start, &plain)) {
        ump_pass_on(doubts, plain_doubts);
        ump_pass_on(*faults ? NULL : faults, plain_faults);
    } else {
        ump_error_free(plain_doubts);
        ump_error_free(plain_faults);
        ump_pass_on(faults, read_draft(&plain, &start, arena, chart));
    }
    ump_draft_free(&plain);
}

bool ump_chart_parse(const ump_sheet *sheet, int first, int end, ump_arena *arena, ump_chart *chart)
{
    ump_error *faults = NULL;
    ump_sheet own = *sheet;
    own.faults = &faults;
    ump_draft typed;
    ump_draft_start(&typed, &own);
    ump_set_notes_aside(&own, first, end, arena, chart, &typed);
    if (ump_draft_is_whole(&typed) && (own.doubts || !ump_reject_split_list(&own, first, end))) {
        ump_find_stated_shape(&typed.sheet, chart);
        read_any_shape(&typed, arena, chart);
    }
    ump_draft_free(&typed);
    return ump_pass_on(sheet->faults, faults);
}

ump_result *ump_chart_result(const ump_chart *chart, int index)
{
    int cells = chart->row_count * chart->width;
    if (index < cells)
        return &chart->cells[index];
    for (int edge = 0; edge < UMP_EDGES; edge++)
        if (chart->edges[edge].text && index-- == cells)
            return (ump_result *)&chart->edges[edge];
    return NULL;
}

bool ump_chart_gives(const ump_chart *chart, const char *text)
{
    const ump_result *result;
    for (int i = 0; (result = ump_chart_result(chart, i)); i++)
        if (result->text && ump_same_name(result->text, text))
            return true;
    return false;
}
