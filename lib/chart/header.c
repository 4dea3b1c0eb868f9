#include "chart/header.h"

#include "base/number.h"
#include "base/utf8.h"
#include "io/csv.h"
#include "io/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_ODDS = sizeof "999:99" };

bool ump_is_heading(const char *cell)
{
    ump_span span;
    return ump_parse_odds(cell, &span) || ump_parse_band(cell, &span) || ump_looks_like_date(cell);
}

bool ump_is_roll(const char *cell)
{
    ump_span span;
    return ump_parse_rolls(cell, &span) || ump_looks_like_date(cell) || ump_is_serial_date(cell);
}

bool ump_heads_rolls(const char *cell)
{
    ump_chart_dice dice;
    return ump_parse_dice(cell, &dice) || ump_find_roll_word(cell);
}

bool ump_chart_reject_spoilt(const ump_sheet *sheet, int row, int column)
{
    const char *cell = ump_grid_at(sheet->grid, row, column);
    if (ump_is_serial_date(cell))
        ump_sheet_fail(sheet, row, column,
                       "'%s' is the number of a date, which a spreadsheet makes of cells such as "
                       "1-2. " UMP_RETYPE,
                       cell);
    else if (ump_is_serial_time(cell))
        ump_sheet_fail(sheet, row, column,
                       "'%.*s' is the number of a time, which a spreadsheet makes of cells such as "
                       "3:1. " UMP_RETYPE,
                       UMP_QUOTED, cell);
    else
        return ump_sheet_reject_spoilt(sheet, row, column);
    return true;
}

int ump_count_headings(const ump_sheet *sheet, int row)
{
    int headings = 0;
    int filled = ump_min(ump_sheet_filled(sheet, row), UMP_WIDEST_SHEET);
    for (int i = 1; i < filled; i++)
        headings += ump_is_heading(ump_sheet_word(sheet, row, i));
    return headings;
}

bool ump_is_header(const ump_sheet *sheet, int row)
{
    int filled = ump_sheet_filled(sheet, row);
    return filled > 1 && 2 * ump_count_headings(sheet, row) >= filled &&
           !ump_is_setting(sheet, row);
}

/* What the headings of a chart have in them. */
struct clues {
    bool odds, signs, ranges, zero;
};

/* A header is read as a whole. "1-2" is a band only if all the cells are ranges that rise, and
 * "1/2" is half a point unless it stands beside "2/1". */
static void gather_clues(const ump_sheet *sheet, int row, bool from_right, struct clues *clues)
{
    double reached = -INFINITY;
    for (int column = 1; column < sheet->width; column++) {
        const char *cell = ump_sheet_at(sheet, row, from_right ? sheet->width - column : column);
        const char *slash = strchr(cell, '/');
        bool over_one = slash && slash[1] == '1' && !ump_is_digit(slash[2]);
        ump_span span;
        if (!over_one && ump_parse_band(cell, &span) && (span.low > reached || isinf(reached))) {
            reached = span.high;
            clues->ranges |= span.low < span.high && isfinite(span.high - span.low);
            clues->zero |= span.high == 0;
        } else {
            clues->odds |= *cell != '+' && ump_parse_odds(cell, &span);
        }
        const char *sign = cell + strcspn(cell, "+-0123456789");
        clues->signs |= (*sign == '+' || *sign == '-') && sign[1];
    }
}

static bool are_rising_odds(const ump_sheet *sheet, int row)
{
    double reached = -INFINITY;
    for (int column = 1; column < sheet->width; column++) {
        const char *cell = ump_sheet_at(sheet, row, column);
        ump_span span;
        if (!*cell || strcmp(cell, "-") == 0)
            continue;
        if (!ump_parse_odds(cell, &span) || span.high <= reached)
            return false;
        reached = span.high;
    }
    return true;
}

static struct clues clues_of(const ump_sheet *sheet, const int *rows, int count)
{
    struct clues rising = {0};
    struct clues falling = {0};
    bool rise_as_odds = true;
    for (int line = 0; line < count; line++) {
        gather_clues(sheet, rows[line], false, &rising);
        gather_clues(sheet, rows[line], true, &falling);
        rise_as_odds &= are_rising_odds(sheet, rows[line]);
    }
    return rising.odds && !rise_as_odds && !falling.odds ? falling : rising;
}

/* One number among the words makes them slips, as in "1:1,2:l". */
static bool is_all_words(const ump_sheet *sheet, int row)
{
    for (int column = 1; column < sheet->width; column++)
        if (ump_is_heading(ump_sheet_at(sheet, row, column)))
            return false;
    return true;
}

static ump_columns guess_columns(const ump_sheet *sheet, const int *rows, const ump_chart *chart)
{
    if (is_all_words(sheet, rows[0]) && is_all_words(sheet, rows[chart->line_count - 1]))
        return UMP_NAMED;
    struct clues clues = clues_of(sheet, rows, chart->line_count);
    if (clues.odds || clues.signs)
        return clues.odds ? UMP_ODDS : UMP_DIFFERENCES;
    if (clues.zero && !clues.ranges && chart->any_results)
        ump_sheet_fail(
            sheet, rows[0], sheet->columns[1],
            "columns from 0 may be strengths, or differences whose + a spreadsheet has dropped. "
            "Add one of these lines above the header: 'columns,bands' or 'columns,differences'");
    return UMP_BANDS;
}

/* Odds that came back from a spreadsheet as 03:01:00 are called 3:1 again. */
static const char *plain_odds(const ump_sheet *sheet, const char *label, ump_arena *arena)
{
    const char *at = label;
    ump_number attack;
    ump_number defence;
    if (!(strstr(label, ":0") || (label[0] == '0' && ump_is_digit(label[1]))) ||
        !ump_scan_number(&at, &attack) || !ump_skip_word(&at, ":") ||
        !ump_scan_number(&at, &defence) || !attack.whole || !defence.whole || attack.value > 999 ||
        defence.value > 59 || strpbrk(at, "+-o"))
        return label;
    char *plain = ump_arena_take(arena, LONGEST_ODDS, 1);
    if (!plain) {
        ump_fail_memory(sheet->faults);
        return label;
    }
    (void)snprintf(plain, LONGEST_ODDS, "%d:%d", (int)attack.value, (int)defence.value);
    return plain;
}

/* "+2,3" is two differences, but in a line of "+0,5" and "+1,5" so is every such cell a decimal. */
static bool has_pairs(const ump_sheet *sheet, int row)
{
    bool has_decimal = false;
    for (int column = 1; column < sheet->width; column++) {
        const char *cell = ump_sheet_at(sheet, row, column);
        const char *comma = strchr(cell, ',');
        bool may_be_half = comma && strcmp(comma, ",5") == 0;
        ump_span span;
        bool is_pair = ump_parse_pair(cell, &span);
        if (is_pair && span.high - span.low == 1 && !may_be_half && span.low != 1)
            return true;
        has_decimal |= comma && ump_is_digit(comma[1]) && !(is_pair && span.high - span.low == 1);
    }
    return !has_decimal;
}

static bool is_repeated(const ump_sheet *sheet, int row, int column)
{
    for (int i = 1; sheet->columns[i] < column; i++)
        if (ump_same_name(ump_sheet_at(sheet, row, i), ump_grid_at(sheet->grid, row, column)))
            return true;
    return false;
}

static bool read_heading(const ump_sheet *sheet, int row, int column, const ump_chart *chart,
                         bool stated, ump_span *span)
{
    static const char *const examples[] = {"odds, such as 3:1", "a band, such as 3-4 or 9+",
                                           "a difference, such as -1 or +2"};
    const char *cell = ump_grid_at(sheet->grid, row, column);
    ump_columns kind = chart->columns;
    if (kind == UMP_BANDS && ump_is_serial_date(cell)) {
        if (!stated)
            return ump_sheet_fail(
                sheet, row, column,
                "'%s' may be a date that a spreadsheet made of a cell such as 1-2. If it is a "
                "strength, add the line 'columns,bands' above the header",
                cell);
    } else if (ump_chart_reject_spoilt(sheet, row, column)) {
        return false;
    }
    if (kind == UMP_NAMED)
        return !is_repeated(sheet, row, column) ||
               ump_sheet_fail(sheet, row, column, "repeats the column '%.*s'", UMP_QUOTED, cell);
    if (kind == UMP_DIFFERENCES && has_pairs(sheet, row) && ump_parse_pair(cell, span))
        return true;
    bool may_be_name = !stated && chart->line_count == 1 && ump_is_letter(*cell);
    return (kind == UMP_ODDS ? ump_parse_odds : ump_parse_band)(cell, span) ||
           ump_sheet_fail(sheet, row, column, "'%.*s' is not %s%s", UMP_QUOTED, cell,
                          examples[kind],
                          may_be_name ? ". If the columns are chosen by name, add the line "
                                        "'columns,names' above the header"
                                      : "");
}

/* The first two headings settle whether the columns rise or fall. `direction` is 0 until then. */
static void check_order(const ump_sheet *sheet, int row, int column, const ump_span *before,
                        const ump_span *heading, int *direction)
{
    int step = heading->low > before->high ? 1 : -(heading->high < before->low);
    if (!step || step == -*direction)
        ump_sheet_fail(
            sheet, row, column,
            "'%s' does not come after '%s'. The columns must rise from left to right, or "
            "else fall all the way",
            heading->label, before->label);
    *direction = *direction ? *direction : step;
}

static void read_line(const ump_sheet *sheet, int row, ump_span *headings, ump_arena *arena,
                      ump_chart *chart, bool stated, int *direction)
{
    const ump_span *before = NULL;
    for (int i = 0; i < chart->width; i++) {
        int column = sheet->columns[i + 1];
        ump_span *heading = &headings[i];
        heading->label = ump_grid_at(sheet->grid, row, column);
        if (chart->line_count > 1 && strcmp(heading->label, "-") == 0)
            heading->label = "";
        if (!*heading->label && chart->line_count == 1)
            ump_sheet_fail(sheet, row, column, "has no heading, but there are results under it");
        if (!*heading->label || !read_heading(sheet, row, column, chart, stated, heading))
            continue;
        if (chart->columns == UMP_ODDS)
            heading->label = plain_odds(sheet, heading->label, arena);
        if (before && chart->columns != UMP_NAMED)
            check_order(sheet, row, column, before, heading, direction);
        before = heading;
        if (ump_names_find_same(UMP_NAMES(chart->labels, chart->label_count), heading->label) < 0) {
            chart->labels[chart->label_count] =
                (ump_option){heading->label, "", chart->label_count};
            chart->label_count++;
        }
    }
    if (!before && !*sheet->faults)
        ump_sheet_fail(sheet, row, -1, "is a header line with no columns");
}

/* The corner cell may name the dice, but not others than a setting does. */
static void read_corner(const ump_sheet *sheet, int row, ump_settings_read *stated)
{
    ump_chart_dice dice;
    if (!ump_parse_dice(ump_sheet_at(sheet, row, 0), &dice))
        return;
    ump_chart_dice named = stated->dice;
    bool same_sides = dice.highest + !dice.lowest == named.highest + !named.lowest;
    if (named.highest && (dice.count != named.count || dice.d66 != named.d66 || !same_sides ||
                          !ump_same_expression(&dice, &named)))
        ump_sheet_fail(sheet, row, sheet->columns[0], "names other dice than a line above it does");
    else if (!named.highest || named.lowest < 0)
        stated->dice = dice;
}

/* What only columns of strengths can use is refused, since it would have no effect. */
static void check_named_columns(const ump_sheet *sheet, int row, const ump_chart *chart,
                                const ump_settings_read *stated)
{
    int last = chart->width == 1 ? UMP_SET_EDGE + UMP_ABOVE_COLUMNS : UMP_SET_ROUNDING;
    for (int key = UMP_SET_ROUNDING; key <= last; key++)
        if (stated->settings[key])
            ump_sheet_fail(sheet, row, -1, "has %s, so the setting '%s' does nothing. Take it out",
                           chart->width == 1 ? "one column" : "words for headings",
                           ump_setting_names[key]);
}

bool ump_read_header(const ump_sheet *sheet, const int *rows, ump_arena *arena, ump_chart *chart,
                     ump_settings_read *stated)
{
    size_t headings = (size_t)chart->line_count * (size_t)chart->width;
    chart->lines = ump_arena_take(arena, (size_t)chart->line_count, sizeof *chart->lines);
    chart->headings = ump_arena_take(arena, headings, sizeof *chart->headings);
    chart->labels = ump_arena_take(arena, headings, sizeof *chart->labels);
    if (!chart->lines || !chart->headings || !chart->labels)
        return ump_fail_memory(sheet->faults);

    if (!stated->settings[UMP_SET_COLUMNS])
        chart->columns = guess_columns(sheet, rows, chart);
    if (chart->columns == UMP_NAMED)
        check_named_columns(sheet, rows[0], chart, stated);
    else if (chart->columns != UMP_ODDS && chart->rounding == UMP_TO_WHOLE_RATIO)
        ump_sheet_fail(sheet, rows[0], -1,
                       "has columns of %s, and 'rounding,whole' is for odds. Give 'nearest'",
                       ump_column_names[chart->columns]);
    int direction = 0;
    for (int line = 0; line < chart->line_count; line++) {
        const char *corner = ump_sheet_at(sheet, rows[line], 0);
        read_corner(sheet, rows[line], stated);
        if (chart->line_count > 1 &&
            (!*corner || ump_names_find_same(UMP_NAMES(chart->lines, line), corner) >= 0))
            ump_sheet_fail(sheet, rows[line], sheet->columns[0],
                           "each header line needs a name of its own, such as a terrain");
        chart->lines[line] = (ump_option){corner, "", line};
        read_line(sheet, rows[line], chart->headings + (size_t)line * (size_t)chart->width, arena,
                  chart, stated->settings[UMP_SET_COLUMNS], &direction);
    }
    chart->falls = direction < 0;
    return true;
}
