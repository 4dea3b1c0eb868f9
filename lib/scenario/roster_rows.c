/* Tells a roster's units from the totals and headings that people put among them. A row is passed
 * over only if it cannot well be a unit. */
#include "scenario/roster.h"

#include "base/number.h"
#include "io/words.h"

#include <math.h>
#include <string.h>

enum { MOST_NOTICES = 12 };

#define SAY_IT_IS_A_UNIT "give it 'holds' in a column headed 'state'"

void ump_roster_notice(struct roster *roster, int row, const char *format, ...)
{
    ump_text *warning = &roster->battle->warning;
    if (roster->notices++ > MOST_NOTICES) {
        ump_text_add(warning, ", %d", roster->sheet.grid->rows[row].line);
        return;
    }
    ump_text_next_sentence(warning);
    if (roster->notices > MOST_NOTICES) {
        ump_text_add(warning, "See also line %d", roster->sheet.grid->rows[row].line);
        return;
    }
    ump_sheet_where(&roster->sheet, row, -1, warning);
    ump_text_put(warning, ": ");
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(warning, format, arguments);
    va_end(arguments);
}

/* The row's cell in the column that holds this, or "". */
static const char *cell_of(const struct roster *roster, int row, int holds)
{
    for (int i = 0; i < roster->sheet.width; i++)
        if (roster->columns[i] == holds)
            return ump_sheet_at(&roster->sheet, row, i);
    return "";
}

static bool gives(const struct roster *roster, int row, const char *value)
{
    const ump_unit any = {0};
    for (int i = 0; i < roster->sheet.width; i++)
        if (roster->columns[i] >= 0 && *ump_sheet_at(&roster->sheet, row, i) &&
            (!value ||
             ump_same_name(ump_value_name(&roster->battle->plan, &any, roster->columns[i]), value)))
            return true;
    return false;
}

bool ump_roster_has_values(const struct roster *roster, int row)
{
    return gives(roster, row, NULL);
}

static bool same_side(const struct roster *roster, int row, int other)
{
    return ump_same_name(cell_of(roster, row, SIDE), cell_of(roster, other, SIDE));
}

/* Whether a figure is the sum of two or more rows that run up to its own. */
static bool sums_rows_above(const struct roster *roster, int row, int selected)
{
    double left = ump_sheet_figure(&roster->sheet, row, selected);
    int rows = 0;
    for (int other = row - 1; other > roster->header && left > UMP_SUM_SLACK; other--) {
        if (!roster->passed_over[other]) {
            left -= ump_sheet_figure(&roster->sheet, other, selected);
            rows++;
        }
    }
    return rows > 1 && fabs(left) <= UMP_SUM_SLACK;
}

/* Whether it is the sum of the side's other rows, wherever they stand. */
static bool sums_side(const struct roster *roster, int row, int selected)
{
    double left = ump_sheet_figure(&roster->sheet, row, selected);
    for (int other = roster->header + 1; other < roster->sheet.grid->row_count; other++)
        if (other != row && !roster->passed_over[other] && same_side(roster, row, other))
            left -= ump_sheet_figure(&roster->sheet, other, selected);
    return fabs(left) <= UMP_SUM_SLACK;
}

/* Whether the row has only figures, of which one or more is a sum. */
static bool adds_up(const struct roster *roster, int row)
{
    bool sums = false;
    for (int i = 0; i < roster->sheet.width; i++) {
        const char *cell = ump_sheet_at(&roster->sheet, row, i);
        ump_number figure;
        if (roster->columns[i] < 0 || !*cell)
            continue;
        if (!ump_scan_number(&cell, &figure))
            return false;
        sums |= figure.value > 0 && (sums_rows_above(roster, row, i) || sums_side(roster, row, i));
    }
    return sums;
}

/* Whether the name is that of a total and nothing else: "Total", "Union total" or "Total Union",
 * with any remark after a colon or in brackets, but not "Total War Brigade". */
static bool is_named_as_total(const char *label, const char *side)
{
    char name[UMP_LONGEST_NAME + 1];
    int length = (int)strcspn(label, ":(=");
    while (length && label[length - 1] == ' ')
        length--;
    (void)snprintf(name, sizeof name, "%.*s", length, label);
    static const char *const sums[] = {"strength", "men", "points", "figures", NULL};
    const char *last_word = strrchr(name, ' ') ? strrchr(name, ' ') : name;
    if (ump_names_total(last_word) != UMP_NO_TOTAL || ump_find_word(last_word, sums))
        return true;
    for (const char *at = strchr(name, ' '); at; at = strchr(at + 1, ' '))
        if (ump_same_name(at + 1, side))
            return true;
    return false;
}

static bool admits_total(struct roster *roster, int row, const char *label)
{
    const char *side = cell_of(roster, row, SIDE);
    bool incomplete = !*side || !*cell_of(roster, row, NAME);
    bool is_named_so = is_named_as_total(label, side);
    bool sums = adds_up(roster, row);
    if (!is_named_so && !sums)
        return true;
    if (is_named_so && (incomplete || sums)) {
        ump_roster_notice(roster, row,
                          "'%.*s' is passed over as a total. If it is a unit, " SAY_IT_IS_A_UNIT,
                          UMP_QUOTED, label);
        return false;
    }
    ump_roster_notice(
        roster, row,
        "'%.*s' is read as a unit. If it is a total, delete it. If not, " SAY_IT_IS_A_UNIT,
        UMP_QUOTED, label);
    return true;
}

/* A heading has no values, where the unit under it has. */
static bool may_be_heading(const struct roster *roster, int row)
{
    static const char *const formations[] = {
        "army",  "brigade", "bde",      "centre",   "center",    "corps", "division", "div",
        "flank", "reserve", "reserves", "vanguard", "rearguard", "wing",  NULL};
    if (ump_roster_has_values(roster, row))
        return false;
    bool named_so = ump_find_word(cell_of(roster, row, NAME), formations);
    int below = row + 1;
    while (named_so && below < ump_min(row + 4, roster->sheet.grid->row_count) &&
           !ump_roster_has_values(roster, below))
        below++;
    return *cell_of(roster, row, SIDE) && same_side(roster, row, below) &&
           gives(roster, below, named_so ? NULL : "type");
}

bool ump_roster_admits(struct roster *roster, int row)
{
    const char *name = cell_of(roster, row, NAME);
    if (ump_same_name(name, cell_of(roster, roster->header, NAME)) &&
        same_side(roster, row, roster->header)) {
        ump_roster_notice(roster, row, "the header is repeated, and is passed over");
        return false;
    }
    const char *label = *name ? name : cell_of(roster, row, SIDE);
    if (gives(roster, row, "state"))
        return true;
    if (ump_names_total(label) != UMP_NO_TOTAL && !admits_total(roster, row, label))
        return false;
    if (may_be_heading(roster, row))
        ump_roster_notice(roster, row,
                          "'%.*s' has only a name and a side, and is read as a unit. Is it a "
                          "heading? " UMP_MOVE_HEADING ". If not, " SAY_IT_IS_A_UNIT,
                          UMP_QUOTED, name);
    return true;
}
