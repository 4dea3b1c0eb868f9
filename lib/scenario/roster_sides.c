/* Whose each row of a roster is. */
#include "scenario/roster.h"

static bool is_neutral(const char *side)
{
    return ump_same_name(side, UMP_NEUTRAL_SIDE) || ump_same_name(side, "neutrals");
}

/* A roster that has only one other side is of a battle against the neutrals. */
static bool has_two_other_sides(const struct roster *roster)
{
    const char *first = NULL;
    UMP_EACH_ROW(row, roster)
    {
        const char *side = ump_roster_cell(roster, row, SIDE);
        if (!*side || is_neutral(side))
            continue;
        if (first && !ump_same_name(first, side))
            return true;
        first = side;
    }
    return false;
}

/* Sides are numbered as they first appear. Returns the spelling that came first. Two that
 * are only alike are two sides, until a third shows that they are one. */
static const char *note_side(struct roster *roster, int row, int column, const char *name)
{
    const char *sides[] = {json_string_value(json_array_get(roster->sides, 0)),
                           json_string_value(json_array_get(roster->sides, 1))};
    ump_names names = UMP_NAMES(sides, (int)json_array_size(roster->sides));
    int found = names.count < 2 ? ump_names_find_same(names, name) : ump_names_find(names, name);
    if (found >= 0)
        return sides[found];
    if (names.count < 2)
        ump_json_push(&roster->sides, json_string(name));
    else if (!ump_alike_name(sides[0], sides[1]) || ump_alike_name(sides[0], name))
        ump_sheet_fail(&roster->sheet, row, column,
                       "'%.*s' is a third side. The two are '%s' and '%s', and a unit of neither "
                       "is '" UMP_NEUTRAL_SIDE "'",
                       UMP_QUOTED, name, sides[0], sides[1]);
    else if (json_array_set_new(roster->sides, 1, json_string(name)) != 0)
        ump_fail_memory(roster->sheet.faults);
    return name;
}

/* A heading with no side of its own is on that of the units under it. */
static const char *side_below(const struct roster *roster, int row)
{
    for (; row < roster->sheet.grid->row_count; row++) {
        const char *side = ump_roster_cell(roster, row, SIDE);
        if (roster->rows[row].kind != PASSED_OVER && (*side || roster->rows[row].kind == UNIT))
            return side;
    }
    return "";
}

/* The side that is written for the row, for the units under it or for its parent, or "". */
static const char *side_written(const struct roster *roster, int row)
{
    const char *side = side_below(roster, row);
    const char *parent = ump_roster_cell(roster, row, PARENT);
    for (int above = row - 1; !*side && *parent && above > roster->header; above--)
        if (roster->rows[above].side && ump_same_name(ump_roster_cell(roster, above, NAME), parent))
            side = roster->rows[above].side;
    return side;
}

/* Where sides are written in row after row, one that is missing may be a slip. */
static void doubt_side(struct roster *roster, int row, const char *above)
{
    if (above && ump_roster_has_values(roster, row))
        ump_roster_notice(roster, row, "has no side, and is taken to be %s, as the row above is",
                          above);
    else
        roster->rows[row].side = NULL;
}

void ump_roster_read_sides(struct roster *roster)
{
    int selected = ump_roster_column(roster, SIDE);
    bool has_neutrals = has_two_other_sides(roster);
    const char *above = NULL;
    UMP_EACH_ROW(row, roster)
    {
        struct roster_row *own = &roster->rows[row];
        const char *side = side_written(roster, row);
        if (*side && has_neutrals && is_neutral(side))
            above = UMP_NEUTRAL_SIDE;
        else if (*side)
            above = note_side(roster, row, roster->sheet.columns[selected], side);
        own->side = above;
        own->is_neutral = above && has_neutrals && is_neutral(above);
        if (!*side && own->kind == UNIT && roster->repeats[selected])
            doubt_side(roster, row, above);
    }
}
