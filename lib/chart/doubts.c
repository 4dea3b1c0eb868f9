/* Looks over a chart that has been read, for any part that says something else than was read. */
#include "chart/header.h"

#include "base/number.h"
#include "base/utf8.h"
#include "io/words.h"

#include <math.h>
#include <string.h>

void ump_doubt_dice(const ump_sheet *sheet, int row, int column, const ump_chart *chart)
{
    const char *cell = ump_grid_at(sheet->grid, row, column);
    ump_text dice = {0};
    ump_write_dice(chart->dice, &dice);
    ump_text_put(&dice, ": ");
    if (!ump_write_expression_for(cell, chart->dice, &dice) &&
        !ump_write_expression_fault(cell, &dice))
        ump_text_put(&dice, UMP_NAME_THE_DICE "2d6, d66, d10 (0-9), "
                                              "dAv, d6 - d6, 2d6kh1 or d6!2");
    ump_sheet_doubt(sheet, row, column, "'%.*s' asks for something other than a throw of %s",
                    UMP_QUOTED, cell, ump_text_string(&dice));
    ump_text_end(&dice, sheet->faults);
}

static bool has_plain_numbers(const ump_chart *chart)
{
    return chart->columns == UMP_BANDS || chart->columns == UMP_DIFFERENCES;
}

/* Whether the headings run, with no gap, over just these rolls. */
static bool headings_span(const ump_chart *chart, int least, int greatest)
{
    int step = chart->falls ? -1 : 1;
    const ump_span *first = &chart->headings[chart->falls ? chart->width - 1 : 0];
    const ump_span *last = &chart->headings[chart->falls ? 0 : chart->width - 1];
    for (const ump_span *heading = first; heading != last; heading += step)
        if (heading[step].low != heading->high + 1 && !chart->dice.d66)
            return false;
    return first != last && (isinf(first->low) ? first->high : first->low) == least &&
           (isinf(last->high) ? last->low : last->high) == greatest;
}

/* A corner such as "Die / Guns" names the rows first, unless it has arrows. */
static bool puts_rolls_across(const char *corner, const char *roll)
{
    static const char *const along_the_top[] = {"across", "top", NULL};
    static const char *const versus[] = {"v", "vs", "versus", NULL};
    const char *end = roll + strcspn(roll, "/\\");
    const char *down = strstr(roll, "↓");
    const char *across = strstr(roll, "→");
    across = across ? across : ump_find_word(roll, along_the_top);
    if (down && down < end && (!across || down < across))
        return false;
    const char *against = ump_find_word(corner, versus);
    return (across && across < end) || (against && against < roll) ||
           corner + strcspn(corner, "/\\|↓") < roll;
}

/* As where "Die roll" is written over the headings, and not over the first column. */
static bool is_titled_as_rolls(const ump_sheet *sheet, int header)
{
    return header > 0 && ump_sheet_filled(sheet, header - 1) == 1 &&
           ump_sheet_nth(sheet, header - 1, 0) > sheet->columns[0] &&
           ump_find_roll_word(ump_sheet_word(sheet, header - 1, 0));
}

static bool headings_are_rolls(const ump_chart *chart)
{
    return headings_span(chart, ump_least_roll(chart->dice), ump_greatest_roll(chart->dice)) ||
           headings_span(chart, 1, 6) || headings_span(chart, 2, 12);
}

static bool headings_are_modified_rolls(const ump_chart *chart)
{
    for (int least = -1; least <= 1; least++)
        for (int greatest = 6; greatest <= 8; greatest++)
            if (headings_span(chart, least, greatest))
                return true;
    return false;
}

/* A stored game goes on with a chart that only might be on its side, as it has been played so. */
static bool may_be_sideways(const ump_sheet *sheet, int header, const ump_chart *chart,
                            const ump_settings_read *stated)
{
    const char *corner = ump_sheet_at(sheet, header, 0);
    const char *roll = ump_find_roll_word(corner);
    if (!has_plain_numbers(chart) || chart->states_rolls || chart->rolls != UMP_ROLLS_DOWN)
        return false;
    if (roll ? puts_rolls_across(corner, roll) : is_titled_as_rolls(sheet, header))
        return headings_are_rolls(chart) || (!sheet->doubts && headings_are_modified_rolls(chart));
    /* With nothing in the corner to say otherwise, the rolls are where the format puts them. */
    return *corner && !roll && !stated->settings[UMP_SET_COLUMNS] && !sheet->doubts &&
           headings_are_rolls(chart);
}

static void doubt_direction(const ump_sheet *sheet, int header, const ump_chart *chart)
{
    ump_text dice = {0};
    ump_write_dice(chart->dice, &dice);
    ump_sheet_doubt(sheet, header, sheet->columns[0],
                    "the rolls may run along the top of this chart or down its side. If down the "
                    "side, put just '%s' in this corner cell. If along the top, add the line "
                    "'rolls,across' above the header",
                    ump_text_string(&dice));
    ump_text_end(&dice, sheet->faults);
}

static void check_thousands(const ump_sheet *sheet, int row, int column)
{
    const char *cell = ump_grid_at(sheet->grid, row, column);
    for (const char *at = cell; *at;) {
        ump_number number;
        if (!ump_is_digit(*at) || !ump_scan_number(&at, &number)) {
            at++;
        } else if (number.thousands_mark) {
            ump_sheet_doubt(sheet, row, column,
                            "'%.*s' may have thousands or decimals. Write thousands "
                            "with no mark, and decimals with other than three places",
                            UMP_QUOTED, cell);
            return;
        }
    }
}

static void check_header_line(const ump_sheet *sheet, int row, const ump_chart *chart)
{
    if (!ump_agrees_with_dice(ump_sheet_at(sheet, row, 0), chart->dice))
        ump_doubt_dice(sheet, row, sheet->columns[0], chart);
    for (int i = 1; has_plain_numbers(chart) && i < sheet->width; i++)
        check_thousands(sheet, row, sheet->columns[i]);
}

/* Whether two cells read as a key and its value, as "fire,both" and "Modifier,+1" do. */
static bool looks_like_setting(const char *key, const char *value)
{
    static const char *const labels[] = {"title",  "name", "chart",  "table",   "game",   "rules",
                                         "source", "by",   "author", "version", "edition"};
    static const char word[] = "abcdefghijklmnopqrstuvwxyz_-";
    if (!*value || ump_heads_notes(key) ||
        ump_names_find(UMP_NAMES(labels, UMP_LENGTH(labels)), key) >= 0)
        return false;
    static const char *const figures[] = {"modifier", "drm", "shift", "minimum", "maximum", NULL};
    if (ump_is_heading(value))
        return strchr("+-", *value) || ump_find_word(key, figures);
    return !key[strspn(key, word)] && !value[strspn(value, word)] && ump_is_letter(*value);
}

/* A title or a footnote. */
static void check_remark(const ump_sheet *sheet, int row, bool is_title, const ump_chart *chart,
                         const ump_settings_read *stated)
{
    const char *first = ump_sheet_word(sheet, row, 0);
    int column = ump_sheet_nth(sheet, row, 0);
    int filled = ump_sheet_filled(sheet, row);
    if (ump_doubt_unread_setting(sheet, row, chart))
        return;
    if (filled == 1 && ump_is_digit(*first) && ump_looks_like_row(first, sheet->width)) {
        ump_sheet_doubt(sheet, row, column, UMP_ROW_IN_A_CELL, UMP_QUOTED, first);
        return;
    }
    if (filled == 2 && looks_like_setting(first, ump_sheet_word(sheet, row, 1))) {
        ump_text settings = {0};
        ump_names_list(UMP_NAMES(ump_setting_names, UMP_SETTINGS), &settings);
        ump_sheet_doubt(sheet, row, column,
                        "unknown setting '%.*s'. Choose from: %s. If it is a title, put it in one "
                        "cell",
                        UMP_QUOTED, first, ump_text_string(&settings));
        ump_text_end(&settings, sheet->faults);
        return;
    }
    /* Once the dice are named, a longer remark may speak of others, as of a second roll. */
    for (int i = 0; i < ump_min(filled, UMP_WIDEST_SHEET); i++) {
        const char *cell = ump_sheet_word(sheet, row, i);
        ump_chart_dice named;
        bool is_dice_title = is_title && filled == 1 && strlen(cell) <= UMP_LONGEST_DICE_TITLE &&
                             ump_parse_dice(cell, &named);
        if (is_dice_title
                ? !ump_agrees_with_dice(cell, chart->dice)
                : is_title && !stated->dice.highest && ump_names_other_dice(cell, chart->dice))
            ump_doubt_dice(sheet, row, ump_sheet_nth(sheet, row, i), chart);
    }
}

void ump_raise_doubts(const ump_sheet *sheet, const ump_layout *layout, const ump_chart *chart,
                      const ump_settings_read *stated)
{
    for (int row = 0, line = 0; row < layout->end; row++) {
        if (line < chart->line_count && row == layout->lines[line]) {
            check_header_line(sheet, row, chart);
            line++;
        } else if (row < layout->body && ump_is_setting(sheet, row)) {
            ump_doubt_rest_of_setting(sheet, row, chart);
        } else if (row < layout->body || ump_sheet_filled(sheet, row) < 2) {
            check_remark(sheet, row, row < layout->body, chart, stated);
        }
    }
    if (chart->line_count == 1 && may_be_sideways(sheet, layout->lines[0], chart, stated))
        doubt_direction(sheet, layout->lines[0], chart);
}
