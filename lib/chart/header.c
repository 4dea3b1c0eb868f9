#include "chart/header.h"

#include "io/csv.h"

#include <math.h>
#include <string.h>

/* Dates from 2000 to 2064, as a spreadsheet stores them. */
enum { FIRST_SERIAL_DATE = 36526, LAST_SERIAL_DATE = 60000 };

const char *const ump_column_names[UMP_COLUMN_KINDS] = {"odds", "bands", "differences"};
const char *const ump_rounding_names[UMP_ROUNDINGS] = {"defender", "attacker", "nearest"};
const char *const ump_shift_names[UMP_SHIFT_ORDERS] = {"net", "right-first", "left-first"};
const char *const ump_setting_names[UMP_SETTINGS] = {"dice",       "columns",       "rounding",
                                                     "shifts",     "below_columns", "above_columns",
                                                     "below_rows", "above_rows"};

bool ump_is_header(const ump_sheet *sheet, int row)
{
    int filled = ump_sheet_filled(sheet, row);
    int headings = 0;
    for (int i = 1; i < ump_min(filled, UMP_WIDEST_SHEET); i++) {
        const char *cell = ump_sheet_word(sheet, row, i);
        ump_span span;
        headings +=
            ump_parse_odds(cell, &span) || ump_parse_band(cell, &span) || ump_looks_like_date(cell);
    }
    return 2 * headings >= filled && filled > 1 && !ump_is_setting(sheet, row);
}

bool ump_is_setting(const ump_sheet *sheet, int row)
{
    return ump_sheet_filled(sheet, row) == 2 &&
           ump_names_find(UMP_NAMES(ump_setting_names, UMP_SETTINGS),
                          ump_sheet_word(sheet, row, 0)) >= 0;
}

static int pick(const ump_sheet *sheet, int row, ump_names valid)
{
    int found = ump_names_find(valid, ump_sheet_word(sheet, row, 1));
    if (found < 0)
        ump_sheet_fail_unknown(sheet, row, ump_sheet_nth(sheet, row, 1),
                               ump_sheet_word(sheet, row, 0), valid);
    return ump_max(found, 0);
}

static void read_edge(const ump_sheet *sheet, int row, ump_edge edge, ump_chart *chart)
{
    const char *value = ump_sheet_word(sheet, row, 1);
    int column = ump_sheet_nth(sheet, row, 1);
    chart->forbidden[edge] = ump_same_name(value, "not-allowed");
    if (chart->forbidden[edge] && edge >= UMP_BELOW_ROWS)
        ump_sheet_fail(sheet, row, column,
                       "a throw cannot be forbidden once it is made. Give 'end' or a result");
    if (!chart->forbidden[edge] && !ump_same_name(value, "end"))
        chart->edges[edge] = (ump_result){value, 0, row, column};
}

/* A line of two cells is a title, unless it is only a slip away from being a setting. */
static void check_for_slip(const ump_sheet *sheet, int row)
{
    ump_names settings = UMP_NAMES(ump_setting_names, UMP_SETTINGS);
    const char *value = ump_sheet_word(sheet, row, 1);
    if (ump_names_nearest(settings, ump_sheet_word(sheet, row, 0)) ||
        ump_same_name(value, "not-allowed") ||
        ump_names_find(UMP_NAMES(ump_rounding_names, UMP_ROUNDINGS), value) >= 0 ||
        ump_names_find(UMP_NAMES(ump_shift_names, UMP_SHIFT_ORDERS), value) >= 0)
        ump_sheet_fail_unknown(sheet, row, ump_sheet_nth(sheet, row, 0), "setting", settings);
}

void ump_read_setting(const ump_sheet *sheet, int row, ump_chart *chart, ump_stated *stated)
{
    const char *key = ump_sheet_word(sheet, row, 0);
    int filled = ump_sheet_filled(sheet, row);
    if (filled == 1 && strlen(key) <= strlen("2d10 (1-10)"))
        ump_parse_dice(key, &stated->dice);
    if (filled != 2)
        return;
    int setting = ump_names_find(UMP_NAMES(ump_setting_names, UMP_SETTINGS), key);
    if (setting < 0)
        check_for_slip(sheet, row);
    else if (setting == UMP_SET_COLUMNS)
        stated->columns = pick(sheet, row, UMP_NAMES(ump_column_names, UMP_COLUMN_KINDS));
    else if (setting == UMP_SET_ROUNDING)
        chart->rounding = pick(sheet, row, UMP_NAMES(ump_rounding_names, UMP_ROUNDINGS));
    else if (setting == UMP_SET_SHIFTS)
        chart->shifts = pick(sheet, row, UMP_NAMES(ump_shift_names, UMP_SHIFT_ORDERS));
    else if (setting >= UMP_SET_EDGE)
        read_edge(sheet, row, setting - UMP_SET_EDGE, chart);
    else if (!ump_parse_dice(ump_sheet_word(sheet, row, 1), &stated->dice))
        ump_sheet_fail(sheet, row, ump_sheet_nth(sheet, row, 1),
                       "'%.*s' names no dice. Give d6, 2d6, d66, d10 or the like", UMP_QUOTED,
                       ump_sheet_word(sheet, row, 1));
}

/* A header is read as a whole. "1-2" is a band only if all the cells are ranges that rise. */
static ump_columns guess_columns(const ump_sheet *sheet, const int *rows, int line_count)
{
    bool odds = false;
    bool has_signs = false;
    for (int line = 0; line < line_count; line++) {
        double reached = -INFINITY;
        for (int column = 1; column < sheet->width; column++) {
            const char *cell = ump_sheet_at(sheet, rows[line], column);
            ump_span span;
            bool is_band = ump_parse_band(cell, &span) && (span.low > reached || isinf(reached));
            if (is_band)
                reached = span.high;
            else
                odds |= ump_parse_odds(cell, &span);
            const char *sign = cell + strcspn(cell, "+-0123456789");
            has_signs |= *sign == '+' || *sign == '-';
        }
    }
    if (odds)
        return UMP_ODDS;
    return has_signs ? UMP_DIFFERENCES : UMP_BANDS;
}

static bool read_heading(const ump_sheet *sheet, int row, int column, ump_columns kind, bool stated,
                         ump_span *span)
{
    static const char *const examples[] = {"odds, such as 3:1", "a band, such as 3-4 or 9+",
                                           "a difference, such as -1 or +2"};
    const char *cell = ump_grid_at(sheet->grid, row, column);
    if (ump_sheet_spoilt(sheet, row, column))
        return false;
    if (!(kind == UMP_ODDS ? ump_parse_odds : ump_parse_band)(cell, span))
        return ump_sheet_fail(sheet, row, column, "'%.*s' is not %s", UMP_QUOTED, cell,
                              examples[kind]);
    if (!stated && span->low == span->high && span->low >= FIRST_SERIAL_DATE &&
        span->low <= LAST_SERIAL_DATE)
        return ump_sheet_fail(
            sheet, row, column,
            "'%s' may be a date that a spreadsheet made of a cell such as 1-2. If it is a "
            "strength, add the line 'columns,bands' above the header",
            cell);
    return true;
}

static void read_line(const ump_sheet *sheet, int row, ump_span *headings, ump_chart *chart,
                      bool stated)
{
    const ump_span *before = NULL;
    for (int i = 0; i < chart->width; i++) {
        int column = sheet->columns[i + 1];
        ump_span *heading = &headings[i];
        heading->label = ump_grid_at(sheet->grid, row, column);
        if (!*heading->label && chart->line_count == 1)
            ump_sheet_fail(sheet, row, column, "has no heading, but there are results under it");
        if (!*heading->label || !read_heading(sheet, row, column, chart->columns, stated, heading))
            continue;
        if (before && heading->low <= before->high)
            ump_sheet_fail(
                sheet, row, column,
                "'%s' does not come after '%s'. The columns must rise from left to right",
                heading->label, before->label);
        before = heading;
        if (ump_names_find(UMP_NAMES(chart->labels, chart->label_count), heading->label) < 0) {
            chart->labels[chart->label_count] =
                (ump_option){heading->label, "", chart->label_count};
            chart->label_count++;
        }
    }
}

bool ump_read_header(const ump_sheet *sheet, const int *rows, ump_arena *arena, ump_chart *chart,
                     ump_stated *stated)
{
    size_t headings = (size_t)chart->line_count * (size_t)chart->width;
    chart->lines = ump_arena_take(arena, (size_t)chart->line_count, sizeof *chart->lines);
    chart->headings = ump_arena_take(arena, headings, sizeof *chart->headings);
    chart->labels = ump_arena_take(arena, headings, sizeof *chart->labels);
    if (!chart->lines || !chart->headings || !chart->labels)
        return ump_fail_memory(sheet->faults);

    chart->columns = stated->columns >= 0 ? (ump_columns)stated->columns
                                          : guess_columns(sheet, rows, chart->line_count);
    for (int line = 0; line < chart->line_count; line++) {
        const char *corner = ump_sheet_at(sheet, rows[line], 0);
        if (!stated->dice.highest)
            ump_parse_dice(corner, &stated->dice);
        if (chart->line_count > 1 &&
            (!*corner || ump_names_find(UMP_NAMES(chart->lines, line), corner) >= 0))
            ump_sheet_fail(sheet, rows[line], sheet->columns[0],
                           "each header line needs a name of its own, such as a terrain");
        chart->lines[line] = (ump_option){corner, "", line};
        read_line(sheet, rows[line], chart->headings + (size_t)line * (size_t)chart->width, chart,
                  stated->columns >= 0);
    }
    return true;
}
