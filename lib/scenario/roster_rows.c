/* Tells a roster's units from the totals and remarks that people put among them. A row is passed
 * over only if it cannot well be a unit. */
#include "scenario/roster.h"

#include "base/number.h"
#include "io/words.h"

#include <math.h>
#include <string.h>

enum { MOST_NOTICES = 12 };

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

bool ump_roster_has_values(const struct roster *roster, int row)
{
    for (int i = 0; i < roster->sheet.width; i++)
        if (roster->columns[i] >= 0 && roster->columns[i] != UMP_ARRIVES_VALUE &&
            (roster->columns[i] != UMP_HIDDEN_VALUE ||
             ump_same_name(ump_sheet_at(&roster->sheet, row, i), "dummy")) &&
            *ump_sheet_at(&roster->sheet, row, i))
            return true;
    return false;
}

static bool same_side(const struct roster *roster, int row, int other)
{
    return ump_same_name(ump_roster_cell(roster, row, SIDE), ump_roster_cell(roster, other, SIDE));
}

/* Whether a figure is the sum of two or more rows that run up to its own. */
static bool sums_rows_above(const struct roster *roster, int row, int selected)
{
    double left = ump_sheet_figure(&roster->sheet, row, selected);
    int rows = 0;
    for (int other = row - 1; other > roster->header && left > UMP_SUM_SLACK; other--) {
        if (roster->rows[other].kind != PASSED_OVER) {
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
        if (other != row && roster->rows[other].kind != PASSED_OVER &&
            same_side(roster, row, other))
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
    const char *side = ump_roster_cell(roster, row, SIDE);
    bool incomplete = !*side || !*ump_roster_cell(roster, row, NAME);
    bool is_named_so = is_named_as_total(label, side);
    bool sums = adds_up(roster, row);
    if (!is_named_so && !sums)
        return true;
    if (is_named_so && (incomplete || sums)) {
        ump_roster_notice(
            roster, row, "'%.*s' is passed over as a total. If it is a unit, " UMP_SAY_IT_IS_A_UNIT,
            UMP_QUOTED, label);
        return false;
    }
    ump_roster_notice(
        roster, row,
        "'%.*s' is read as a unit. If it is a total, delete it. If not, " UMP_SAY_IT_IS_A_UNIT,
        UMP_QUOTED, label);
    return true;
}

static bool holds_only_notes(const struct roster *roster, int row)
{
    for (int i = 0; i < roster->sheet.width; i++)
        if (roster->columns[i] != NOTE && roster->columns[i] != UNREAD &&
            *ump_sheet_at(&roster->sheet, row, i))
            return false;
    return true;
}

static bool admits(struct roster *roster, int row)
{
    const char *name = ump_roster_cell(roster, row, NAME);
    if (ump_same_name(name, ump_roster_cell(roster, roster->header, NAME)) &&
        same_side(roster, row, roster->header) && !ump_roster_insists(roster, row)) {
        ump_roster_notice(roster, row, "the header is repeated, and is passed over");
        return false;
    }
    const char *label = *name ? name : ump_roster_cell(roster, row, SIDE);
    label = *label ? label : ump_sheet_word(&roster->sheet, row, 0);
    return ump_roster_insists(roster, row) || ump_names_total(label) == UMP_NO_TOTAL ||
           admits_total(roster, row, label);
}

bool ump_roster_insists(const struct roster *roster, int row)
{
    const char *state = ump_roster_cell(roster, row, UMP_STATE_VALUE);
    return *state &&
           !ump_same_name(state, ump_roster_cell(roster, roster->header, UMP_STATE_VALUE));
}

static bool repeats_itself(const struct roster *roster, int selected)
{
    const char *above = "";
    UMP_EACH_ROW(row, roster)
    {
        const char *cell = ump_sheet_at(&roster->sheet, row, selected);
        if (*cell && ump_same_name(cell, above))
            return true;
        above = cell;
    }
    return false;
}

void ump_roster_sift_rows(struct roster *roster, const ump_grid *raw)
{
    for (int row = roster->header + 1; row < raw->row_count; row++) {
        if (ump_cell_with_rows(raw, row) >= 0)
            ump_roster_notice(roster, row, "cell %d is read as one, but " UMP_ROWS_IN_A_CELL,
                              ump_cell_with_rows(raw, row) + 1);
        const char *note = ump_roster_cell(roster, row, NOTE);
        bool is_remark = holds_only_notes(roster, row);
        if (is_remark && strncmp(note, UMP_GAME_NOTE_MARK, strlen(UMP_GAME_NOTE_MARK)) == 0)
            ump_text_put(ump_text_next_sentence(&roster->note), note + strlen(UMP_GAME_NOTE_MARK));
        if (is_remark || !admits(roster, row))
            roster->rows[row].kind = PASSED_OVER;
    }
    for (int i = 0; i < roster->sheet.width; i++)
        roster->repeats[i] = repeats_itself(roster, i);
}
