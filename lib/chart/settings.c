/* The lines above a chart's header that say how it is read. */
#include "chart/header.h"

#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

const char *const ump_column_names[UMP_COLUMN_KINDS] = {"odds", "bands", "differences"};
const char *const ump_rounding_names[UMP_ROUNDINGS] = {"defender", "attacker", "nearest"};
const char *const ump_shift_names[UMP_SHIFT_ORDERS] = {"net", "right-first", "left-first"};
const char *const ump_setting_names[UMP_SETTINGS] = {"dice",       "columns",       "rounding",
                                                     "shifts",     "below_columns", "above_columns",
                                                     "below_rows", "above_rows"};

typedef struct setting {
    int key; /* -1 if the row is no setting */
    const char *value;
    int row, column; /* of the value */
} setting;

/* The value is in the next cell, or shares the key's, as in "rounding: nearest". */
static setting find_setting(const ump_sheet *sheet, int row)
{
    const char *first = ump_sheet_word(sheet, row, 0);
    size_t length = strcspn(first, ":=,;");
    const char *rest = ump_skip_spaces(first + length + (first[length] != '\0'));
    while (length && first[length - 1] == ' ')
        length--;
    char key[sizeof "below_columns "];
    (void)snprintf(key, sizeof key, "%.*s", (int)length, first);
    setting found = {ump_names_find(UMP_NAMES(ump_setting_names, UMP_SETTINGS), key),
                     *rest ? rest : ump_sheet_word(sheet, row, 1), row,
                     ump_sheet_nth(sheet, row, *rest ? 0 : 1)};
    /* "Dice" and "Columns" are also what people write in the corner of a header. */
    bool is_corner = found.key <= UMP_SET_COLUMNS && ump_is_heading(ump_sheet_word(sheet, row, 1));
    if (!*found.value || is_corner)
        found.key = -1;
    return found;
}

bool ump_is_setting(const ump_sheet *sheet, int row)
{
    return find_setting(sheet, row).key >= 0;
}

static int pick(const ump_sheet *sheet, setting line, ump_names valid)
{
    int found = ump_names_find(valid, line.value);
    if (found < 0)
        ump_sheet_fail_unknown(sheet, line.row, line.column, ump_setting_names[line.key], valid);
    return ump_max(found, 0);
}

static void read_edge(const ump_sheet *sheet, setting line, ump_chart *chart)
{
    ump_edge edge = line.key - UMP_SET_EDGE;
    chart->forbidden[edge] = ump_same_name(line.value, "not-allowed");
    if (chart->forbidden[edge] && edge >= UMP_BELOW_ROWS)
        ump_sheet_fail(sheet, line.row, line.column,
                       "a throw cannot be forbidden once it is made. Give 'end' or a result");
    if (!chart->forbidden[edge] && !ump_same_name(line.value, "end") &&
        !ump_chart_spoilt(sheet, line.row, line.column))
        chart->edges[edge] = (ump_result){line.value, 0, line.row, line.column};
}

/* Any other line is a title, unless it names the dice or is only a slip away from a setting. */
static void read_title(const ump_sheet *sheet, int row, ump_stated *stated)
{
    ump_names settings = UMP_NAMES(ump_setting_names, UMP_SETTINGS);
    const char *key = ump_sheet_word(sheet, row, 0);
    const char *value = ump_sheet_word(sheet, row, 1);
    if (!*value && !stated->dice.highest && strlen(key) <= strlen("2d10 (1-10)"))
        ump_parse_dice(key, &stated->dice);
    if (*value && (ump_names_nearest(settings, key) || ump_same_name(value, "not-allowed") ||
                   ump_names_find(UMP_NAMES(ump_rounding_names, UMP_ROUNDINGS), value) >= 0 ||
                   ump_names_find(UMP_NAMES(ump_shift_names, UMP_SHIFT_ORDERS), value) >= 0))
        ump_sheet_fail_unknown(sheet, row, ump_sheet_nth(sheet, row, 0), "setting", settings);
}

void ump_read_setting(const ump_sheet *sheet, int row, ump_chart *chart, ump_stated *stated)
{
    setting line = find_setting(sheet, row);
    if (line.key < 0) {
        read_title(sheet, row, stated);
        return;
    }
    if (stated->settings[line.key])
        ump_sheet_fail(sheet, row, ump_sheet_nth(sheet, row, 0), "repeats the setting '%s'",
                       ump_setting_names[line.key]);
    else if (line.key == UMP_SET_COLUMNS)
        chart->columns = pick(sheet, line, UMP_NAMES(ump_column_names, UMP_COLUMN_KINDS));
    else if (line.key == UMP_SET_ROUNDING)
        chart->rounding = pick(sheet, line, UMP_NAMES(ump_rounding_names, UMP_ROUNDINGS));
    else if (line.key == UMP_SET_SHIFTS)
        chart->shifts = pick(sheet, line, UMP_NAMES(ump_shift_names, UMP_SHIFT_ORDERS));
    else if (line.key >= UMP_SET_EDGE)
        read_edge(sheet, line, chart);
    else if (!ump_parse_dice(line.value, &stated->dice))
        ump_sheet_fail(sheet, row, line.column,
                       "'%.*s' names no dice. Give d6, 2d6, d66, d10 or the like", UMP_QUOTED,
                       line.value);
    stated->settings[line.key] = true;
}
