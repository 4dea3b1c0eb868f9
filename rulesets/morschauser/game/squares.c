/* Squares, and the horsemen who charge them: 4.7. */
#include "game.h"

static ump_unit *in_block(const ump_position *position, int side, ump_place corner, int size,
                          int index)
{
    return ump_morschauser_troops_at(
        position, (ump_place){corner.x + index % size, corner.y + index / size}, side);
}

static bool is_solid(ump_turn *turn, const struct rules *rules, int side, ump_place corner,
                     int size)
{
    for (int i = 0; i < size * size; i++) {
        const ump_unit *unit = in_block(ump_position_of(turn), side, corner, size, i);
        if (!unit || !of_type(turn, rules->units_forms_square, unit))
            return false;
    }
    return true;
}

/* Whether a filled block holds the unit (4.7). With `pin`, all in such blocks miss a move. */
bool ump_morschauser_in_square(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                               bool pin)
{
    bool found = false;
    int most = ump_figure(turn, rules->square_most_side);
    for (int size = ump_figure(turn, rules->square_least_side); size <= most; size++) {
        for (int i = 0; i < size * size; i++) {
            ump_place corner = {unit->at.x - i % size, unit->at.y - i / size};
            if (!is_solid(turn, rules, unit->side, corner, size))
                continue;
            if (!pin)
                return true;
            found = true;
            for (int j = 0; j < size * size; j++)
                traits(in_block(ump_position_of(turn), unit->side, corner, size, j))->pinned = true;
        }
    }
    return found;
}

/* Whether the order's target stands in a square, whose units then miss their next move (4.7.c).
 * Where the umpire says so himself, the square is the targets that he names. */
static bool pin_square(ump_turn *turn, const struct rules *rules)
{
    const ump_order *order = ump_order_of(turn);
    int told = ump_passed(turn, "square");
    if (told == 0)
        return false;
    if (ump_position_of(turn)->board &&
        ump_morschauser_in_square(turn, rules, order->targets[0], true))
        return true;
    for (int i = 0; ump_given(told) && i < order->target_count; i++)
        traits(order->targets[i])->pinned = true;
    return ump_given(told);
}

/* Whether any horsemen of the order's attack are charging a square. Those among the supports die
 * before any throw, and leave the group. The resolver rules on the attacker himself. */
bool ump_morschauser_charge_square(ump_turn *turn, const struct rules *rules, ump_group *supports)
{
    bool horse_leads = of_type(turn, rules->units_horse, ump_order_of(turn)->units[0]);
    ump_group horse = {0};
    ump_group foot = {0};
    UMP_EACH_OF(unit, supports)
        ump_join(of_type(turn, rules->units_horse, unit) ? &horse : &foot, unit);
    if ((!horse_leads && !horse.count) || !pin_square(turn, rules))
        return false;
    UMP_EACH_OF(unit, &horse) {
        UMP_SAY(turn, ump_by_cell(turn, rules->units_horse, traits(unit)->type),
                "%s charges the square in support, and dies without a throw", unit->name);
        ump_announce(turn, "%s dies on the square", unit->name);
        ump_lose(unit, unit->strength);
    }
    if (!horse_leads)
        UMP_SAY(turn, "4.7.c", "The square cannot move on its next move");
    *supports = foot;
    return true;
}
