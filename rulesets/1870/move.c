/* Who moves first, how far, and what a sector can hold. */
#include "1870.h"

static bool keeps_column(ump_turn *turn, const struct rules *rules, const struct move *move)
{
    if (move->formation != COLUMN)
        return false;
    int fewest = ump_figure(turn, rules->column_fewest);
    int most = ump_figure(turn, rules->column_most);
    if (move->reforms)
        UMP_SAY(turn, ump_as_printed(turn, "Marching formation"),
                "A change of formation means line speed");
    else if (ump_given(move->troops) && (move->troops < fewest || move->troops > most))
        UMP_SAY(turn, "Marching formation", "Column speed takes %d to %d trays in file", fewest,
                most);
    else if (!ump_given(ump_cell(turn, rules->movers_column, move->unit)))
        UMP_SAY(turn, "Marching formation", "%s has no column speed", ump_name(turn, &move->unit));
    else
        return true;
    return false;
}

static ump_next move(ump_turn *turn, const struct rules *rules, const struct move *move,
                     struct allowed *out)
{
    bool column = keeps_column(turn, rules, move);
    int sectors = ump_cell(turn, column ? rules->movers_column : rules->movers_line, move->unit);
    UMP_SAY(turn, NULL, "%s moves %d {sector|sectors}%s", ump_name(turn, &move->unit), sectors,
            column ? " in column" : "");
    if (move->rough) {
        sectors = ump_max(sectors + ump_figure(turn, rules->move_rough), ump_min(sectors, 1));
        UMP_SAY(turn, NULL, "Woods, hills or a town leave it %d", sectors);
    }
    if (move->distance > sectors && !ump_is_measured_later(turn))
        return ump_forbid(turn, NULL, "%d {sector is|sectors are} more than its move of %d",
                          move->distance, sectors);
    out->allowance = sectors;
    return UMP_DONE;
}

static int horses_and_guns(const struct contents *has)
{
    return has->cavalry + has->teams + has->guns + has->limbers;
}

static int count_items(const struct contents *has)
{
    return has->infantry + has->crews + horses_and_guns(has);
}

enum crowding ump_1870_crowding(ump_turn *turn, const struct rules *rules,
                                const struct contents *has)
{
    if (horses_and_guns(has) && !ump_cell(turn, rules->places_admits_horses, has->place))
        return NO_HORSES;
    if (has->cavalry && (has->infantry || has->crews))
        return CAVALRY_MIXED;
    if (has->generals > ump_figure(turn, rules->sector_generals))
        return EXTRA_GENERAL;
    return count_items(has) > ump_cell(turn, rules->places_items, has->place) ? OVER_FULL : FITS;
}

static ump_next capacity(ump_turn *turn, const struct rules *rules, const struct contents *has,
                         struct filled *out)
{
    const char *place = ump_name(turn, &has->place);
    int items = count_items(has);
    int room = ump_cell(turn, rules->places_items, has->place);
    int generals = ump_figure(turn, rules->sector_generals);
    switch (ump_1870_crowding(turn, rules, has)) {
    case NO_HORSES:
        return ump_forbid(turn, ump_by_cell(turn, rules->places_admits_horses, has->place),
                          "a %s admits no horses, limbers or guns", place);
    case CAVALRY_MIXED:
        return ump_forbid(turn, ump_as_printed(turn, "Sector capacity"),
                          "cavalry cannot share a sector with infantry or a crew");
    case EXTRA_GENERAL:
        return ump_forbid(turn, ump_by_figure(turn, rules->sector_generals),
                          "a sector takes %d {general|generals}, not %d", generals, has->generals);
    case OVER_FULL:
        return ump_forbid(turn, ump_by_cell(turn, rules->places_items, has->place),
                          "this sector (%s) holds %d {item|items}, not %d", place, room, items);
    case FITS:
        break;
    }
    UMP_SAY(turn, ump_by_cell(turn, rules->places_items, has->place),
            "This sector (%s) holds %d {item|items}, and a general takes no room", place, room);
    out->items = items;
    return UMP_DONE;
}

static ump_next initiative(ump_turn *turn, const struct rules *rules,
                           const struct initiative *initiative, struct precedence *out)
{
    (void)rules;
    const char *rule = "Sequence of a turn";
    if (initiative->turn == 1) {
        UMP_SAY(turn, rule, "The Prussians move first in turn 1");
    } else {
        const ump_throw prussians = {.name = "Initiative", .by = "the Prussians"};
        const ump_throw french = {.name = "Initiative", .by = "the French"};
        UMP_SAY_READING(turn, rule, "The higher throw moves first");
        bool prussians_win = ump_contest(turn, &prussians, &french, UMP_TIES_RETHROWN) > 0;
        out->moves_first = prussians_win ? PRUSSIANS : FRENCH;
    }
    UMP_SAY(turn, rule, "The side that moves last has the first option to charge");
    out->charges_first = out->moves_first == FRENCH ? PRUSSIANS : FRENCH;
    return UMP_DONE;
}

UMP_ACTION(ump_1870_move, "move", move, move, allowed);
UMP_ACTION(ump_1870_capacity, "capacity", capacity, contents, filled);
UMP_ACTION(ump_1870_initiative, "initiative", initiative, initiative, precedence);
