/* Tells the rows of a roster that only name a formation from its units. A row that could be either
 * stays a unit, and the user is asked. */
#include "scenario/roster.h"

#include "io/words.h"

enum { ARMY, WING, CORPS, DIVISION, BRIGADE, REGIMENT, BATTALION, COMPANY };

/* A word, how it is written out, and its rank. */
static const ump_option echelons[] = {{"army", "Army", ARMY},
                                      {"wing", "Wing", WING},
                                      {"corps", "Corps", CORPS},
                                      {"korps", "Korps", CORPS},
                                      {"division", "Division", DIVISION},
                                      {"div", "Division", DIVISION},
                                      {"div.", "Division", DIVISION},
                                      {"brigade", "Brigade", BRIGADE},
                                      {"bde", "Brigade", BRIGADE},
                                      {"bde.", "Brigade", BRIGADE},
                                      {"regiment", "Regiment", REGIMENT},
                                      {"battalion", "Battalion", BATTALION},
                                      {"company", "Company", COMPANY}};

const ump_option *ump_echelon_headed(const char *heading)
{
    int found = ump_names_find_same(UMP_NAMES(echelons, UMP_LENGTH(echelons)), heading);
    return found < 0 ? NULL : &echelons[found];
}

/* The lowest counts, as in "Army Reserve Brigade". A regiment is more often a unit. */
const ump_option *ump_echelon_named_in(const char *name)
{
    static const char *const wings[] = {"centre",   "center",   "flank",     "reserve",
                                        "reserves", "vanguard", "rearguard", NULL};
    for (int i = UMP_LENGTH(echelons) - 1; i >= 0; i--) {
        const char *const word[] = {echelons[i].name, NULL};
        if ((echelons[i].value <= BRIGADE && ump_find_word(name, word)) ||
            (echelons[i].value == WING && ump_find_word(name, wings)))
            return &echelons[i];
    }
    return NULL;
}

static int type_column(const struct roster *roster)
{
    int trait = ump_find_param(&roster->battle->plan.traits, "type");
    for (int i = 0; i < roster->sheet.width; i++)
        if (trait >= 0 ? roster->columns[i] == UMP_FIRST_TRAIT + trait
                       : ump_same_name(ump_roster_heading(roster, i), "type"))
            return i;
    return roster->sheet.width;
}

static const char *type_of(const struct roster *roster, int row)
{
    return ump_sheet_at(&roster->sheet, row, type_column(roster));
}

bool ump_roster_names_general(const struct roster *roster, int row)
{
    const char *own_word = roster->battle->plan.hooks->general;
    return ump_same_name(type_of(roster, row), "general") ||
           (own_word && ump_same_name(type_of(roster, row), own_word));
}

static bool is_bare(const struct roster *roster, int row)
{
    return !ump_roster_has_values(roster, row) && !ump_roster_names_general(roster, row);
}

static const ump_option *echelon_of(const struct roster *roster, int row)
{
    return ump_echelon_named_in(ump_roster_cell(roster, row, NAME));
}

static bool needs_values(const ump_plan *plan)
{
    for (int i = 0; i < plan->traits.param_count; i++)
        if (plan->traits.params[i].required)
            return true;
    return !plan->rules->ruleset->game; /* only a game's own code supplies strengths */
}

/* Whether the row gives a strength, or a trait that it could have left to the default. */
static bool spells_out(const struct roster *roster, int row)
{
    const ump_action_def *traits = &roster->battle->plan.traits;
    for (int i = 0; i < traits->param_count; i++) {
        const char *cell = ump_roster_cell(roster, row, UMP_FIRST_TRAIT + i);
        int value;
        if (*cell && ump_value_parse(&traits->params[i].spec, cell, &value, NULL, NULL) &&
            value == traits->params[i].fallback)
            return true;
    }
    return *ump_roster_cell(roster, row, UMP_STRENGTH_VALUE) ||
           *ump_roster_cell(roster, row, UMP_FULL_VALUE);
}

/* Whether a unit of this roster always has more than a name and a side. */
static bool units_are_never_bare(const struct roster *roster)
{
    if (needs_values(&roster->battle->plan))
        return true;
    bool is_spelt_out = false;
    UMP_EACH_ROW(row, roster)
    {
        if (roster->rows[row].kind == UNIT && is_bare(roster, row) && !echelon_of(roster, row))
            return false;
        is_spelt_out = is_spelt_out || spells_out(roster, row);
    }
    return is_spelt_out;
}

/* Whether the next row is of the same side, and is not a formation as large as this one. */
static bool stands_over_next(const struct roster *roster, int row)
{
    int next = ump_roster_row_from(roster, row + 1);
    if (next == roster->sheet.grid->row_count)
        return false;
    const char *side = ump_roster_cell(roster, row, SIDE);
    const char *next_side = ump_roster_cell(roster, next, SIDE);
    const ump_option *lower = echelon_of(roster, next);
    bool is_peer = lower && lower->value == echelon_of(roster, row)->value;
    return (!*side || !*next_side || ump_same_name(side, next_side)) &&
           (!is_peer || needs_values(&roster->battle->plan));
}

/* Whether the row says no more than the name of a side or a formation in that one's own column. */
static bool only_names_formation(const struct roster *roster, int row)
{
    const char *name = ump_roster_cell(roster, row, NAME);
    for (int i = 0; is_bare(roster, row) && i < roster->sheet.width; i++) {
        const char *cell = ump_sheet_at(&roster->sheet, row, i);
        if (*cell && roster->columns[i] == ECHELON && (!*name || ump_same_name(cell, name)))
            return true;
    }
    return *ump_roster_cell(roster, row, SIDE) && ump_sheet_filled(&roster->sheet, row) == 1;
}

/* Such as "Union", alone in the column of names, over a unit of that side. */
static bool only_names_side_below(const struct roster *roster, int row)
{
    const char *name = ump_roster_cell(roster, row, NAME);
    int next = ump_roster_row_from(roster, row + 1);
    return *name && ump_sheet_filled(&roster->sheet, row) == 1 &&
           ump_same_name(name, ump_roster_cell(roster, next, SIDE));
}

void ump_roster_find_headings(struct roster *roster)
{
    UMP_EACH_ROW(row, roster)
    {
        if (only_names_formation(roster, row))
            roster->rows[row].kind = FORMATION;
        else if (only_names_side_below(roster, row))
            roster->rows[row].kind = PASSED_OVER;
    }
    bool never_bare = units_are_never_bare(roster);
    bool always_sided = roster->repeats[ump_roster_column(roster, SIDE)];
    UMP_EACH_ROW(row, roster)
    if (roster->rows[row].kind == UNIT && is_bare(roster, row) && echelon_of(roster, row) &&
        (never_bare || (always_sided && !*ump_roster_cell(roster, row, SIDE))) &&
        stands_over_next(roster, row))
        roster->rows[row].kind = HEADING;
}

/* A heading has no values, where the unit under it has. */
static bool may_be_heading(const struct roster *roster, int row)
{
    int end = roster->sheet.grid->row_count;
    bool named_so = echelon_of(roster, row);
    int below = row + 1;
    while (named_so && below < ump_min(row + 4, end) && !ump_roster_has_values(roster, below))
        below++;
    const char *side = below < end ? roster->rows[below].side : NULL;
    return side && ump_same_name(side, roster->rows[row].side) &&
           ump_roster_has_values(roster, below) && (named_so || *type_of(roster, below));
}

void ump_roster_doubt_units(struct roster *roster)
{
    bool any_values = false;
    UMP_EACH_ROW(row, roster)
    any_values = any_values || ump_roster_has_values(roster, row);
    UMP_EACH_ROW(row, roster)
    {
        if (roster->rows[row].kind != UNIT || !roster->rows[row].side || !is_bare(roster, row))
            continue;
        bool has_side = *ump_roster_cell(roster, row, SIDE);
        if (may_be_heading(roster, row) || (any_values && !has_side))
            ump_roster_notice(roster, row,
                              "'%.*s' has only a name%s, and is read as a unit. Is it a "
                              "heading? " UMP_MOVE_HEADING ". If not, " UMP_SAY_IT_IS_A_UNIT,
                              UMP_QUOTED, ump_roster_cell(roster, row, NAME),
                              has_side ? " and a side" : "");
    }
}
