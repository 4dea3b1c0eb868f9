/* The lines above a chart's header that say how it is read. */
#include "chart/header.h"

#include "base/utf8.h"
#include "io/words.h"

#include <stdio.h>
#include <string.h>

const char *const ump_column_names[UMP_COLUMN_KINDS] = {"odds", "bands", "differences", "names"};
const char *const ump_rounding_names[UMP_ROUNDINGS] = {"defender", "attacker", "nearest", "whole"};
const char *const ump_shift_names[UMP_SHIFT_ORDERS] = {"net", "right-first", "left-first"};
const char *const ump_fraction_names[UMP_FRACTION_RULES] = {"nearest", "up", "down"};
const char *const ump_fire_names[UMP_FIRE_ORDERS] = {"attacker", "both", "attacker-first",
                                                     "defender-first"};
const char *const ump_roll_names[UMP_ROLL_LAYOUTS] = {"down", "across", "in-cells", "or-more",
                                                      "or-less"};
const char *const ump_setting_names[UMP_SETTINGS] = {
    "dice",       "columns", "rounding",  "shifts", "below_columns", "above_columns", "below_rows",
    "above_rows", "rolls",   "fractions", "fire",   "return_fire",   "first"};

static bool is_edge(int key)
{
    return key >= UMP_SET_EDGE && key < UMP_SET_EDGE + UMP_EDGES;
}

/* The values that a setting takes. An edge also takes a result, and the rest take no set words. */
static ump_names words_of(int key)
{
    static const char *const edges[] = {"end", "not-allowed"};
    const ump_names words[UMP_SETTINGS] = {
        [UMP_SET_COLUMNS] = UMP_NAMES(ump_column_names, UMP_COLUMN_KINDS),
        [UMP_SET_ROUNDING] = UMP_NAMES(ump_rounding_names, UMP_ROUNDINGS),
        [UMP_SET_SHIFTS] = UMP_NAMES(ump_shift_names, UMP_SHIFT_ORDERS),
        [UMP_SET_EDGE] = UMP_NAMES(edges, UMP_LENGTH(edges)),
        [UMP_SET_ROLLS] = UMP_NAMES(ump_roll_names, UMP_ROLL_LAYOUTS),
        [UMP_SET_FRACTIONS] = UMP_NAMES(ump_fraction_names, UMP_FRACTION_RULES),
        [UMP_SET_FIRE] = UMP_NAMES(ump_fire_names, UMP_FIRE_ORDERS)};
    return words[is_edge(key) ? UMP_SET_EDGE : key];
}

static int word_of(int key, const char *value)
{
    return ump_names_find(words_of(key), value);
}

static int word_in_force(const ump_chart *chart, int key)
{
    const int words[UMP_SETTINGS] = {
        [UMP_SET_COLUMNS] = (int)chart->columns,     [UMP_SET_ROUNDING] = (int)chart->rounding,
        [UMP_SET_SHIFTS] = (int)chart->shifts,       [UMP_SET_ROLLS] = (int)chart->rolls,
        [UMP_SET_FRACTIONS] = (int)chart->fractions, [UMP_SET_FIRE] = (int)chart->fire};
    return is_edge(key) ? chart->forbidden[key - UMP_SET_EDGE] : words[key];
}

const char *ump_setting_text(const ump_chart *chart, int key)
{
    if (is_edge(key))
        return ump_chart_edge_text(chart, key - UMP_SET_EDGE);
    if (key == UMP_SET_FIRST || key == UMP_SET_RETURN_FIRE)
        return (key == UMP_SET_FIRST ? chart->first : chart->return_fire).name;
    int word = word_in_force(chart, key);
    return word ? ump_names_at(words_of(key), word) : NULL;
}

typedef struct setting {
    int key; /* -1 if the row is no setting */
    const char *value;
    int row, column; /* of the value */
} setting;

static bool is_a_title(const ump_sheet *sheet, const char *name)
{
    const ump_sheet whole = {.grid = sheet->source ? sheet->source : sheet->grid};
    for (int row = 0; row < whole.grid->row_count; row++)
        if (ump_same_name(ump_sheet_word(&whole, row, 0), name) &&
            ump_sheet_filled(&whole, row) == 1)
            return true;
    return false;
}

/* "Fire", "First" and "Rolls" also start titles and headers, as in "Fire: small arms". */
static bool is_meant(const ump_sheet *sheet, setting line)
{
    if (word_of(line.key, line.value) >= 0)
        return true;
    const char *key = ump_sheet_word(sheet, line.row, 0);
    bool is_pair = ump_sheet_filled(sheet, line.row) == 2 && !ump_is_heading(line.value);
    if (words_of(line.key).count)
        return is_pair && (*key >= 'a' || ump_names_nearest(words_of(line.key), line.value));
    return (is_pair || ump_sheet_filled(sheet, line.row) == 1) &&
           (*key >= 'a' || line.key == UMP_SET_RETURN_FIRE || is_a_title(sheet, line.value));
}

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
    ump_chart_dice dice;
    is_corner |= found.key == UMP_SET_DICE && !*rest && row + 1 < sheet->grid->row_count &&
                 ump_is_roll(ump_sheet_word(sheet, row + 1, 0)) &&
                 ump_sheet_filled(sheet, row + 1) >= ump_sheet_filled(sheet, row) - 1 &&
                 ump_sheet_nth(sheet, row + 1, 0) == ump_sheet_nth(sheet, row, 0) &&
                 !ump_parse_dice(found.value, &dice);
    if (!*found.value || is_corner || (found.key >= UMP_SET_ROLLS && !is_meant(sheet, found)))
        found.key = -1;
    return found;
}

bool ump_is_setting(const ump_sheet *sheet, int row)
{
    return find_setting(sheet, row).key >= 0;
}

int ump_stated_word(const ump_sheet *sheet, int row, int key)
{
    setting line = find_setting(sheet, row);
    return line.key == key ? word_of(key, line.value) : -1;
}

bool ump_sets_dice(const ump_sheet *sheet, int row, ump_chart_dice *dice)
{
    setting line = find_setting(sheet, row);
    return line.key == UMP_SET_DICE && ump_parse_dice(line.value, dice);
}

static void read_word(const ump_sheet *sheet, setting line, ump_chart *chart)
{
    int word = word_of(line.key, line.value);
    if (word < 0)
        ump_sheet_fail_unknown(sheet, line.row, line.column, ump_setting_names[line.key],
                               words_of(line.key));
    else if (line.key == UMP_SET_COLUMNS)
        chart->columns = word;
    else if (line.key == UMP_SET_ROUNDING)
        chart->rounding = word;
    else if (line.key == UMP_SET_SHIFTS)
        chart->shifts = word;
    else if (line.key == UMP_SET_FRACTIONS)
        chart->fractions = word;
    else if (line.key == UMP_SET_FIRE)
        chart->fire = word;
}

static void read_edge(const ump_sheet *sheet, setting line, ump_chart *chart)
{
    ump_edge edge = line.key - UMP_SET_EDGE;
    chart->forbidden[edge] = ump_same_name(line.value, "not-allowed");
    if (chart->forbidden[edge] && edge >= UMP_BELOW_ROWS)
        ump_sheet_fail(sheet, line.row, line.column,
                       "a throw cannot be forbidden once it is made. Give 'end' or a result");
    if (!chart->forbidden[edge] && !ump_same_name(line.value, "end") &&
        !ump_chart_reject_spoilt(sheet, line.row, line.column))
        chart->edges[edge] = (ump_result){.text = line.value,
                                          .place = ump_sheet_origin(sheet, line.row, line.column)};
}

/* Any other line is a title, unless it names the dice or is only a slip away from a setting. */
static void read_title(const ump_sheet *sheet, int row, ump_settings_read *stated)
{
    ump_names settings = UMP_NAMES(ump_setting_names, UMP_SETTINGS);
    const char *key = ump_sheet_word(sheet, row, 0);
    const char *value = ump_sheet_word(sheet, row, 1);
    if (!*value && !stated->dice.highest && strlen(key) <= UMP_LONGEST_DICE_TITLE)
        ump_parse_dice(key, &stated->dice);
    if (*value && (ump_names_nearest(
                       UMP_NAMES(ump_setting_names, *key >= 'a' && ump_sheet_filled(sheet, row) == 2
                                                        ? UMP_SETTINGS
                                                        : UMP_SET_ROLLS),
                       key) ||
                   ump_same_name(value, "not-allowed") || word_of(UMP_SET_ROUNDING, value) >= 0 ||
                   word_of(UMP_SET_SHIFTS, value) >= 0))
        ump_sheet_fail_unknown(sheet, row, ump_sheet_nth(sheet, row, 0), "setting", settings);
}

void ump_read_setting(const ump_sheet *sheet, int row, ump_chart *chart, ump_settings_read *stated)
{
    setting line = find_setting(sheet, row);
    if (line.key < 0) {
        read_title(sheet, row, stated);
        return;
    }
    if (stated->settings[line.key])
        ump_sheet_fail(sheet, row, ump_sheet_nth(sheet, row, 0), "repeats the setting '%s'",
                       ump_setting_names[line.key]);
    else if (is_edge(line.key))
        read_edge(sheet, line, chart);
    else if (words_of(line.key).count)
        read_word(sheet, line, chart);
    else if (line.key != UMP_SET_DICE)
        *(line.key == UMP_SET_FIRST ? &chart->first : &chart->return_fire) =
            (ump_link){.name = line.value, .place = ump_sheet_origin(sheet, line.row, line.column)};
    else if (!ump_parse_dice(line.value, &stated->dice))
        ump_sheet_fail(sheet, row, line.column,
                       "'%.*s' names no dice. Give d6, 2d6, d66, d10, d6 - d6 or the like, with "
                       "quotes round a list of faces",
                       UMP_QUOTED, line.value);
    stated->settings[line.key] = true;
}

/* Whether a setting with this value would change the chart. */
static bool would_change(const ump_chart *chart, int key, const char *value)
{
    if (key == UMP_SET_DICE)
        return strlen(value) <= UMP_LONGEST_DICE_TITLE && ump_names_other_dice(value, chart->dice);
    int word = word_of(key, value);
    if (is_edge(key)) {
        const char *result = chart->edges[key - UMP_SET_EDGE].text;
        return result ? strcmp(result, value) != 0 : word != word_in_force(chart, key);
    }
    /* "Shifts: see rule 7" is a remark, but "Rounding: in the attacker's favour" is not. */
    static const char *const not_down[] = {"up", "attacker", "nearest", NULL};
    if (word < 0)
        return key == UMP_SET_ROUNDING && chart->rounding == UMP_FOR_DEFENDER &&
               ump_find_word(value, not_down);
    return word != word_in_force(chart, key);
}

/* The setting that a cell starts with, or is a slip away from, or -1. */
static int split_setting(const char *cell, const char **value)
{
    ump_names settings = UMP_NAMES(ump_setting_names, UMP_SETTINGS);
    for (int key = 0; key < UMP_SETTINGS; key++) {
        size_t length = strlen(ump_setting_names[key]);
        if (ump_name_starts(cell, ump_setting_names[key]) && strchr(":=,; ", cell[length])) {
            *value = cell + length + strspn(cell + length, ":=,; ");
            return key;
        }
    }
    size_t length = strcspn(cell, ":=,;");
    char key[sizeof "below_columns "];
    (void)snprintf(key, sizeof key, "%.*s", (int)length, cell);
    const char *nearest = cell[length] ? ump_names_nearest(settings, key) : NULL;
    *value = cell + length + strspn(cell + length, ":=,; ");
    return nearest ? ump_names_find(settings, nearest) : -1;
}

bool ump_doubt_unread_setting(const ump_sheet *sheet, int row, const ump_chart *chart)
{
    const char *cell = ump_sheet_word(sheet, row, 0);
    const char *value;
    int key = split_setting(cell, &value);
    if (key < 0 || !*value || (is_edge(key) && strchr(value, ' ') && word_of(key, value) < 0) ||
        !would_change(chart, key, value))
        return false;
    ump_sheet_doubt(sheet, row, ump_sheet_nth(sheet, row, 0),
                    "'%.*s' looks like a setting. Give it as '%s,%.*s', on a line above the header",
                    UMP_QUOTED, cell, ump_setting_names[key], UMP_QUOTED, value);
    return true;
}

/* Whether a cell after a setting's value is more of it, or another setting, and so no remark. */
static bool continues_setting(const ump_sheet *sheet, const char *cell, int key,
                              const ump_chart *chart)
{
    const char *value;
    int other = split_setting(cell, &value);
    if (other >= 0 && ((!*value && other < UMP_SET_ROLLS) || would_change(chart, other, value)))
        return true;
    if (key != UMP_SET_DICE)
        return word_of(key, cell) >= 0;
    ump_text whole = {0};
    ump_write_dice(chart->dice, &whole);
    ump_text_add(&whole, " %s", cell);
    bool alters = !ump_agrees_with_dice(ump_text_string(&whole), chart->dice);
    return ump_text_end(&whole, sheet->faults) && alters;
}

void ump_doubt_rest_of_setting(const ump_sheet *sheet, int row, const ump_chart *chart)
{
    setting line = find_setting(sheet, row);
    if (line.key < 0)
        return;
    if (line.key == UMP_SET_DICE && !ump_agrees_with_dice(line.value, chart->dice))
        ump_doubt_dice(sheet, row, line.column, chart);
    for (int column = line.column + 1; column < sheet->grid->rows[row].count; column++) {
        const char *cell = ump_grid_at(sheet->grid, row, column);
        if (*cell && continues_setting(sheet, cell, line.key, chart)) {
            ump_sheet_doubt(sheet, row, column,
                            "'%.*s' follows the value of '%s'. A setting has one value, and a "
                            "line to itself",
                            UMP_QUOTED, cell, ump_setting_names[line.key]);
            return;
        }
    }
}
