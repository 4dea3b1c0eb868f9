/* What a ruleset's hooks ask about units, and do to them. */
#include <umpire/internal/game.h>

ump_unit *ump_unit_at(const ump_position *position, ump_place place)
{
    UMP_EACH_UNIT(unit, position)
        if (ump_is_placed(unit) && ump_same_place(unit->at, place))
            return unit;
    return NULL;
}

ump_unit *ump_nearest_enemy(const ump_position *position, int side, ump_place from)
{
    ump_unit *nearest = NULL;
    int least = INT_MAX;
    UMP_EACH_UNIT(unit, position) {
        int range = unit->side != side && ump_on_map(unit)
                        ? ump_range(position->board, from, unit->at)
                        : INT_MAX;
        if (range < least) {
            least = range;
            nearest = unit;
        }
    }
    return nearest;
}

void ump_lose(ump_unit *unit, int losses)
{
    unit->strength -= ump_min(ump_max(losses, 0), unit->strength);
    if (unit->strength == 0) {
        unit->state = UMP_ELIMINATED;
        unit->at = UMP_NOWHERE;
    }
}

int ump_number_of(const ump_position *position, const ump_unit *unit)
{
    return (int)(unit - position->units) + 1;
}

ump_unit *ump_numbered(const ump_position *position, int number)
{
    return number >= 1 && number <= position->unit_count ? &position->units[number - 1] : NULL;
}

bool ump_in_group(const ump_group *group, const ump_unit *unit)
{
    UMP_EACH_OF(member, group)
        if (member == unit)
            return true;
    return false;
}

void ump_join(ump_group *group, ump_unit *unit)
{
    if (group->count < UMP_MOST_NAMED && !ump_in_group(group, unit))
        group->units[group->count++] = unit;
}

ump_group ump_group_of(ump_unit *const *units, int count)
{
    ump_group group = {0};
    for (int i = 0; i < count; i++)
        ump_join(&group, units[i]);
    return group;
}

bool ump_require_placed(ump_turn *turn, const ump_unit *unit)
{
    const ump_board *board = ump_position_of(turn)->board;
    if (board && !ump_is_placed(unit))
        ump_forbid(turn, NULL, "%s is not on the %s", unit->name,
                   board->kind == UMP_TABLE ? "table" : "board");
    return !ump_stopped(turn);
}

void ump_check_overlaps(ump_turn *turn, const void *figures)
{
    (void)figures;
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position)
        for (const ump_unit *other = position->units; ump_on_map(unit) && other < unit; other++)
            if (ump_on_map(other) && ump_overlap(ump_footprint_of(unit), ump_footprint_of(other))) {
                ump_blame(turn, unit);
                ump_forbid(turn, NULL, "%s and %s overlap", other->name, unit->name);
            }
}
