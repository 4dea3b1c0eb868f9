/* A whole game under the Short Rules. */
#include "../tucker.h"

#include <umpire/internal/game.h>

enum { MOVE, DEFENSIVE_FIRE };

UMP_RECORD(traits, type, stands, weapon, moved, stands_fired, owes_test);

static struct traits *traits(ump_unit *unit)
{
    return (struct traits *)unit->traits;
}

static void set_up(ump_turn *turn, const void *figures)
{
    const struct rules *rules = figures;
    UMP_EACH_UNIT(unit, ump_position_of(turn))
    {
        if (!ump_given(unit->full))
            unit->full = traits(unit)->stands * ump_figure(turn, rules->stand_figures);
    }
}

static void owe_test(ump_turn *turn, const void *figures, ump_unit *unit)
{
    (void)turn, (void)figures;
    traits(unit)->owes_test = ump_in_play(unit);
}

static ump_next move(ump_turn *turn, const struct rules *rules)
{
    (void)rules;
    const ump_position *position = ump_position_of(turn);
    const ump_order *order = ump_order_of(turn);
    ump_unit *unit = order->units[0];
    if (unit->side != position->active || traits(unit)->moved)
        ump_out_of_turn(turn, "Turn sequence", "%s has no move now", unit->name);
    if (position->board && !ump_given(order->to.x))
        return ump_malformed(turn, "needs a place");
    ump_ask(turn, "move", unit, NULL);
    ump_give(turn, "unit", traits(unit)->type);
    if (position->board)
        ump_give(turn, "distance", ump_range(position->board, unit->at, order->to));
    ump_rule(turn);
    unit->at = order->to;
    traits(unit)->moved = true;
    return UMP_DONE;
}

static ump_next fire(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    ump_unit *firer = ump_order_of(turn)->units[0];
    ump_unit *target = ump_order_of(turn)->targets[0];
    int stands = ump_pieces(firer->strength, ump_figure(turn, rules->stand_figures)) -
                 traits(firer)->stands_fired;
    if ((firer->side == position->active) == (position->phase == DEFENSIVE_FIRE) || stands <= 0)
        ump_out_of_turn(turn, "Turn sequence", "%s has no fire now", firer->name);

    ump_ask(turn, "fire", firer, target);
    ump_give(turn, "weapon", traits(firer)->weapon);
    ump_give(turn, "attackers", ump_max(stands, 0));
    ump_give(turn, "defender_strength", target->strength);
    if (position->board)
        ump_give(turn, "range", ump_gap(ump_footprint_of(firer), ump_footprint_of(target)));
    ump_rule(turn);
    traits(firer)->stands_fired += stands;
    ump_lose(target, ump_ruled(turn, "defender_losses"));
    if (ump_ruled(turn, "defender_losses"))
        owe_test(turn, rules, target);
    return UMP_DONE;
}

static void test_morale(ump_turn *turn, ump_unit *unit)
{
    ump_ask(turn, "morale", unit, NULL);
    ump_rule(turn);
    unit->state = ump_max(unit->state, ump_ruled(turn, "state"));
    traits(unit)->owes_test = false;
}

static ump_next morale(ump_turn *turn, const struct rules *rules)
{
    (void)rules;
    ump_unit *unit = ump_order_of(turn)->units[0];
    if (!traits(unit)->owes_test)
        ump_out_of_turn(turn, "Morale", "%s owes no test", unit->name);
    test_morale(turn, unit);
    return UMP_DONE;
}

static ump_next next(ump_turn *turn, const struct rules *rules)
{
    (void)rules;
    ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position)
    if (traits(unit)->owes_test)
        test_morale(turn, unit);
    if (position->phase++ < DEFENSIVE_FIRE)
        return UMP_DONE;
    position->phase = MOVE;
    position->turn += position->active;
    position->active = !position->active;
    UMP_EACH_UNIT(unit, position)
    traits(unit)->moved = traits(unit)->stands_fired = 0;
    return UMP_DONE;
}

static void offer(ump_turn *turn, const void *figures)
{
    (void)figures;
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position)
    {
        if (traits(unit)->owes_test)
            ump_offer(turn, UMP_DUE, "morale %s", ump_quoted(turn, unit));
        UMP_EACH_UNIT(target, position)
        if (target->side != unit->side)
            ump_offer(turn, 100, "fire %s at %s", ump_quoted(turn, unit), ump_quoted(turn, target));
        const ump_unit *enemy = position->board && ump_is_placed(unit)
                                    ? ump_nearest_enemy(position, unit->side, unit->at)
                                    : NULL;
        if (enemy) {
            ump_place to =
                ump_ahead(position->board, unit->at,
                          ump_bearing(position->board, unit->at, enemy->at, 1), 3 * UMP_INCH);
            ump_offer(turn, 10, "move %s to %s", ump_quoted(turn, unit), ump_place_name(turn, to));
        }
    }
}

UMP_ORDER(ump_tucker_order_move, "move", move);
UMP_ORDER(ump_tucker_order_fire, "fire", fire);
UMP_ORDER(ump_tucker_order_morale, "morale", morale);
UMP_ORDER(ump_tucker_order_next, "next", next);

static const ump_action *const orders[] = {&ump_tucker_order_move, &ump_tucker_order_fire,
                                           &ump_tucker_order_morale, &ump_tucker_order_next, NULL};

const struct ump_game_hooks ump_tucker_game = {.trait_names = traits_names,
                                               .orders = orders,
                                               .set_up = set_up,
                                               .offer = offer,
                                               .after_losses = owe_test};
