/* Squares, and the horsemen who charge them: 4.7. */
#include "game.h"

static ump_unit *in_block(ump_play *play, int side, ump_place corner, int size, int index)
{
    ump_place place = {corner.x + index % size, corner.y + index / size};
    return ump_morschauser_troops_at(play, place, side);
}

static bool is_solid(ump_play *play, int side, ump_place corner, int size)
{
    for (int i = 0; i < size * size; i++) {
        const ump_unit *unit = in_block(play, side, corner, size, i);
        if (!unit || !OF_TYPE(play, forms_square, unit))
            return false;
    }
    return true;
}

/* Whether a filled block holds the unit (4.7). With `pin`, all in such blocks miss a move. */
bool ump_morschauser_in_square(ump_play *play, const ump_unit *unit, bool pin)
{
    bool found = false;
    int most = UMP_FIGURE(play, square_most_side);
    for (int size = UMP_FIGURE(play, square_least_side); size <= most; size++) {
        for (int i = 0; i < size * size; i++) {
            ump_place corner = {unit->at.x - i % size, unit->at.y - i / size};
            if (!is_solid(play, unit->side, corner, size))
                continue;
            found = true;
            for (int j = 0; pin && j < size * size; j++)
                traits(in_block(play, unit->side, corner, size, j))->pinned = true;
        }
        if (!pin) /* any larger block has one of the smallest in it */
            break;
    }
    return found;
}

/* Whether the order's target stands in a square, whose units then miss their next move (4.7.c).
 * Where the umpire says so himself, the square is the targets that he names. */
static bool pin_square(ump_play *play)
{
    int told = UMP_PASSED(play, melee)->square;
    if (told != 0 && play->board && ump_morschauser_in_square(play, play->target, true))
        return true;
    UMP_EACH_OF(target, &play->targets)
        traits(target)->pinned |= told == 1;
    return told == 1;
}

/* Whether any horsemen of the order's attack are charging a square. Those among the supports die
 * before any throw, and leave the group. The resolver rules on the attacker himself. */
bool ump_morschauser_charge_square(ump_play *play, ump_group *supports)
{
    bool horse_leads = OF_TYPE(play, horse, play->unit);
    ump_group horse = {0};
    ump_group foot = {0};
    UMP_EACH_OF(unit, supports)
        ump_join(OF_TYPE(play, horse, unit) ? &horse : &foot, unit);
    if ((!horse_leads && !horse.count) || !pin_square(play))
        return false;
    UMP_EACH_OF(unit, &horse) {
        UMP_EXPLAIN(play, UMP_BY_CELL(play, units_horse, traits(unit)->type),
                    "%s charges the square in support, and dies without a throw", unit->name);
        ump_announce(play, "%s dies on the square", unit->name);
        ump_lose(play, unit, unit->strength);
    }
    if (!horse_leads)
        UMP_EXPLAIN(play, "4.7.c", "The square cannot move on its next move");
    *supports = foot;
    return true;
}
