/* Finds a roster's header, and what each of its columns holds. */
#include "scenario/roster.h"

#include "base/utf8.h"
#include "io/words.h"

#include <limits.h>
#include <string.h>

enum { SHORTEST_ABBREVIATION = 3, LONG_HEADING = 8 };

static const ump_unit any_unit = {0};

static int special_column(const char *heading)
{
    static const ump_option known[] = {
        {"name", "", NAME}, {"unit name", "", NAME}, {"side", "", SIDE}, {"army", "", SIDE}};
    int found = ump_names_find(UMP_NAMES(known, UMP_LENGTH(known)), heading);
    if (*heading == '#')
        return UNREAD;
    if (ump_heads_notes(heading))
        return NOTE;
    return found < 0 ? UNKNOWN : known[found].value;
}

/* How like a header a row is. One that has both a name and a side is one for certain. */
static int header_score(const struct roster *roster, int row)
{
    const ump_sheet *sheet = &roster->sheet;
    bool has_name = false;
    bool has_side = false;
    int score = 0;
    for (int column = 0; column < ump_min(sheet->grid->rows[row].count, UMP_WIDEST_SHEET);
         column++) {
        const char *cell = ump_grid_at(sheet->grid, row, column);
        int holds = special_column(cell);
        has_name |= holds == NAME || ump_same_name(cell, "unit");
        has_side |= holds == SIDE;
        score += holds != UNKNOWN ||
                 (*cell && ump_find_value(&roster->battle->plan, &any_unit, cell, NULL, NULL) >= 0);
    }
    if (has_name && has_side)
        return INT_MAX;
    /* "Army" may also be a unit's kind, so it counts for less than "name". */
    return (has_name || has_side) && ump_sheet_filled(sheet, row) > 1 ? score + 2 * has_name : 0;
}

static bool find_header(struct roster *roster)
{
    const ump_grid *grid = roster->sheet.grid;
    int best = 0;
    for (int row = 0; row < grid->row_count && best < INT_MAX; row++) {
        int score = header_score(roster, row);
        roster->header = score > best ? row : roster->header;
        best = ump_max(best, score);
    }
    if (best)
        return ump_sheet_select(&roster->sheet, roster->header, grid->row_count);
    return ump_sheet_fail(
        &roster->sheet, -1, -1,
        "has no header with the columns name and side. 'umpire game template %s' writes one",
        roster->battle->plan.rules->id);
}

/* A sheet leaves out its columns of notes, which a roster keeps. */
static void select_notes(struct roster *roster)
{
    ump_sheet *sheet = &roster->sheet;
    int end = ump_min(sheet->grid->rows[roster->header].count, UMP_WIDEST_SHEET);
    for (int column = sheet->columns[0] + 1; column < end; column++)
        if (special_column(ump_grid_at(sheet->grid, roster->header, column)) == NOTE)
            sheet->columns[sheet->width++] = column;
}

/* The ruleset's own names come before those that were added to rosters later. */
static int column_headed(const ump_plan *plan, const char *heading)
{
    static const ump_option known[] = {{UMP_PARENT, "", PARENT},
                                       {"parent unit", "", PARENT},
                                       {"parent formation", "", PARENT},
                                       {"formation", "", PARENT},
                                       {UMP_PLAYER, "", PLAYER},
                                       {"concealed", "", UMP_HIDDEN_VALUE},
                                       {"hidden?", "", UMP_HIDDEN_VALUE},
                                       {"arrival", "", UMP_ARRIVES_VALUE},
                                       {"arrival turn", "", UMP_ARRIVES_VALUE},
                                       {"arrives on", "", UMP_ARRIVES_VALUE},
                                       {"arrives on turn", "", UMP_ARRIVES_VALUE}};
    int holds = special_column(heading);
    if (holds != UNKNOWN || !*heading)
        return holds;
    if (ump_name_starts(heading, UMP_LABEL_MARK))
        return LABEL;
    int value = ump_find_value(plan, &any_unit, heading, NULL, NULL);
    if (value >= 0)
        return value == UMP_ROLE_VALUE || ump_is_of_sighting(value) ? LABEL : value;
    int found = ump_names_find(UMP_NAMES(known, UMP_LENGTH(known)), heading);
    if (found >= 0)
        return known[found].value;
    return ump_echelon_headed(heading) ? ECHELON : UNKNOWN;
}

/* Whether the two differ by one letter or a swap of two, or if they are long, in one short run. */
static bool is_slip_for(const char *typed, const char *real)
{
    int typed_end = (int)strlen(typed);
    int real_end = (int)strlen(real);
    bool is_long = ump_min(typed_end, real_end) >= LONG_HEADING;
    int start = 0;
    while (typed[start] && ump_lower(typed[start]) == real[start])
        start++;
    if (!typed[start] && start >= SHORTEST_ABBREVIATION && !strchr(real, '_'))
        return true;
    while (typed_end > start && real_end > start &&
           ump_lower(typed[typed_end - 1]) == real[real_end - 1]) {
        typed_end--;
        real_end--;
    }
    int run = ump_max(typed_end, real_end) - start;
    bool is_swap = run == 2 && typed_end == real_end &&
                   ump_lower(typed[start]) == real[start + 1] &&
                   ump_lower(typed[start + 1]) == real[start];
    return strlen(real) >= SHORTEST_ABBREVIATION && (run <= 1 || is_swap || (is_long && run <= 3));
}

static bool has_column(const struct roster *roster, const char *heading)
{
    int holds = roster ? column_headed(&roster->battle->plan, heading) : UNKNOWN;
    for (int i = 0; roster && i < roster->sheet.width; i++)
        if (holds == ECHELON ? ump_same_name(ump_roster_heading(roster, i), heading)
                             : roster->columns[i] == holds)
            return true;
    return false;
}

/* The real column that a heading may be meant for, or NULL. One that the roster has already is not
 * meant, so "size" may stand beside "side". `roster` may be NULL. */
static const char *near_miss(const ump_plan *plan, const struct roster *roster, const char *heading)
{
    static const char *const others[] = {"name",    "side",     UMP_PARENT, UMP_PLAYER,
                                         "brigade", "division", "corps"};
    static const char *const places[] = {"position", "place", "location", "hex", "square", NULL};
    for (int index = 0; index < ump_value_count(plan, &any_unit); index++) {
        const char *const real[] = {ump_value_name(plan, &any_unit, index), NULL};
        const ump_param *trait = ump_declared_value(plan, &any_unit, index);
        if (!*real || index == UMP_ROLE_VALUE || ump_is_of_sighting(index) ||
            (trait && trait->rare))
            continue;
        /* Such as "Unit type" or "Strength (men)". */
        bool is_within = (trait || index <= UMP_FULL_VALUE) && ump_find_word(heading, real);
        if ((is_within || is_slip_for(heading, *real)) && !has_column(roster, *real))
            return *real;
    }
    if (roster && roster->battle->scenario.board && ump_find_word(heading, places) &&
        !has_column(roster, "at"))
        return "at";
    for (int i = 0; i < UMP_LENGTH(others); i++)
        if (is_slip_for(heading, others[i]) && !has_column(roster, others[i]))
            return others[i];
    return NULL;
}

bool ump_heads_label(const ump_plan *plan, const char *heading)
{
    return column_headed(plan, heading) == UNKNOWN && !near_miss(plan, NULL, heading);
}

const char *ump_roster_label_key(const struct roster *roster, int selected)
{
    const char *heading = ump_roster_heading(roster, selected);
    return ump_name_starts(heading, UMP_LABEL_MARK) ? ump_skip_spaces(strchr(heading, ':') + 1)
                                                    : heading;
}

int ump_roster_column(const struct roster *roster, int holds)
{
    for (int i = 0; i < roster->sheet.width; i++)
        if (roster->columns[i] == holds)
            return i;
    return -1;
}

/* Whether a column headed "formation" says how its units are drawn up. */
static bool holds_drill(const struct roster *roster, int selected)
{
    static const char *const drill[] = {"line", "column", "square", "skirmish", "open", "close"};
    for (int row = roster->header + 1; row < roster->sheet.grid->row_count; row++)
        if (ump_names_find_same(UMP_NAMES(drill, UMP_LENGTH(drill)),
                                ump_sheet_at(&roster->sheet, row, selected)) >= 0)
            return true;
    return false;
}

/* Some headings mean one thing alone, and another beside the column that they would stand for. */
static void settle_double_meanings(struct roster *roster)
{
    static const char *const names[] = {"unit", "company", "battalion", "regiment"};
    int *columns = roster->columns;
    int width = roster->sheet.width;
    for (int i = 0; i < width; i++) {
        const char *heading = ump_roster_heading(roster, i);
        if (columns[i] == SIDE && ump_same_name(heading, "army")) {
            columns[i] = ECHELON;
            columns[i] = ump_roster_column(roster, SIDE) < 0 ? SIDE : ECHELON;
        }
        if (columns[i] == PARENT && ump_same_name(heading, "formation")) {
            columns[i] = LABEL;
            if (ump_roster_column(roster, PARENT) < 0 && !holds_drill(roster, i))
                columns[i] = PARENT;
        }
    }
    for (int name = 0; name < UMP_LENGTH(names); name++)
        for (int i = 0; i < width && ump_roster_column(roster, NAME) < 0; i++)
            if (ump_same_name(ump_roster_heading(roster, i), names[name]))
                columns[i] = NAME;
}

static bool repeats_column(const struct roster *roster, int selected)
{
    int holds = roster->columns[selected];
    for (int i = 0; i < selected && holds != NOTE && holds != UNREAD; i++)
        if (roster->columns[i] == holds && ((holds != LABEL && holds != ECHELON) ||
                                            ump_same_name(ump_roster_label_key(roster, i),
                                                          ump_roster_label_key(roster, selected))))
            return true;
    return false;
}

static void check_column(struct roster *roster, int selected)
{
    const ump_sheet *sheet = &roster->sheet;
    const char *heading = ump_roster_heading(roster, selected);
    int column = sheet->columns[selected];
    const char *meant = NULL;
    if (roster->columns[selected] == UNKNOWN) {
        meant = near_miss(&roster->battle->plan, roster, heading);
        roster->columns[selected] = LABEL;
    }
    if (!*ump_roster_label_key(roster, selected))
        ump_sheet_fail(sheet, roster->header, column,
                       "the column has no heading. Give it one, or '#' to have it passed over");
    else if (meant)
        ump_sheet_fail(sheet, roster->header, column,
                       "unknown column '%.*s'. Did you mean '%s'? If it is your own, head it "
                       "'" UMP_LABEL_MARK " %.*s'",
                       UMP_QUOTED, heading, meant, UMP_QUOTED, heading);
    else if (repeats_column(roster, selected))
        ump_sheet_fail(sheet, roster->header, column, "repeats an earlier column");
}

/* A user may have thought that the rules read such a column, so he is told that they do not. */
static void tell_of_labels(struct roster *roster)
{
    enum { MOST_COLUMNS = UMP_MOST_LABELS - 3 }; /* beside a formation, a player and a note */
    ump_text list = {0};
    int count = 0;
    for (int i = 0; i < roster->sheet.width; i++) {
        const char *heading = ump_roster_heading(roster, i);
        if (roster->columns[i] == LABEL && ++count == MOST_COLUMNS + 1)
            ump_sheet_fail_limit(&roster->sheet, roster->header, roster->sheet.columns[i],
                                 MOST_COLUMNS, "columns of labels");
        if (roster->columns[i] == LABEL && !ump_name_starts(heading, UMP_LABEL_MARK))
            ump_text_add(&list, "%s'%.*s'", list.length ? ", " : "", UMP_QUOTED, heading);
    }
    if (list.length)
        ump_roster_notice(roster, roster->header, "kept as labels, which no rule reads: %s",
                          ump_text_string(&list));
    ump_text_end(&list, roster->sheet.faults);
}

void ump_roster_read_header(struct roster *roster)
{
    const ump_sheet *sheet = &roster->sheet;
    if (!find_header(roster))
        return;
    select_notes(roster);
    for (int i = 0; i < sheet->width; i++)
        roster->columns[i] = column_headed(&roster->battle->plan, ump_roster_heading(roster, i));
    settle_double_meanings(roster);
    if (ump_roster_column(roster, SIDE) < 0)
        ump_sheet_fail(sheet, roster->header, -1,
                       "the header has no column 'side', to say whose each unit is. Add one, or "
                       "rename yours. 'umpire game template %s' writes a roster to start from",
                       roster->battle->plan.rules->id);
    for (int i = 0; i < sheet->width; i++)
        check_column(roster, i);
    if (ump_roster_column(roster, NAME) < 0)
        ump_sheet_fail(sheet, roster->header, -1, "has no column 'name'");
    tell_of_labels(roster);
}
