/* The two turn sequences. */
#include "game.h"

UMP_RECORD(orders, task);

static const char rule[] = "Turn sequence";

/* Losses in a new step or action call for a new test. */
static void forget_tests(const ump_position *position)
{
    UMP_EACH_UNIT(unit, position)
        traits(unit)->tested = false;
}

/* ---- The optional sequence ---- */

static bool has_units_waiting(const ump_position *position, int side)
{
    UMP_EACH_UNIT(unit, position) {
        if (unit->side == side && ump_in_field(position, unit) && !traits(unit)->acted)
            return true;
    }
    return false;
}

static void begin_action(ump_turn *turn, ump_unit *unit, enum task task)
{
    const ump_position *position = ump_position_of(turn);
    if (traits(unit)->acted)
        ump_out_of_turn(turn, rule, "%s has had its action", unit->name);
    else if (unit->side != position->active && has_units_waiting(position, position->active))
        ump_out_of_turn(turn, rule, "the next unit to act is one of %s",
                        position->sides[position->active]);
    UMP_EACH_UNIT(other, position) {
        if (other != unit && traits(other)->acting && ump_in_field(position, other))
            ump_out_of_turn(turn, rule, "%s is still acting, until 'done'", other->name);
    }
    /* A unit that has routed runs, whatever it was told. */
    if (ump_given(traits(unit)->ordered) && (task & ~traits(unit)->ordered) &&
        unit->state != UMP_ROUTED)
        ump_out_of_turn(turn, ump_our_reading(turn, rule), "%s has no order to %s", unit->name,
                        task == TO_MOVE ? "move" : "fire");
    if (!traits(unit)->acting)
        forget_tests(position);
    traits(unit)->acting = true;
}

void ump_tucker_finish(ump_turn *turn, ump_unit *unit)
{
    ump_position *position = ump_position_of(turn);
    if (position->phase != ACTIONS)
        return;
    traits(unit)->acting = false;
    traits(unit)->acted = true;
    position->active = has_units_waiting(position, !unit->side) ? !unit->side : unit->side;
}

static ump_next give_orders(ump_turn *turn, const struct rules *rules, const struct orders *orders)
{
    (void)rules;
    const ump_order *order = ump_order_of(turn);
    int task = ump_choice(turn, &orders->task, UMP_ANY_OPTION);
    for (int i = 0; i < order->unit_count; i++) {
        traits(order->units[i])->ordered = task;
        ump_announce(turn, "%s has its order", order->units[i]->name);
    }
    return UMP_DONE;
}

static ump_next done(ump_turn *turn, const struct rules *rules)
{
    ump_unit *unit = ump_order_of(turn)->units[0];
    if (ump_position_of(turn)->phase == ACTIONS)
        begin_action(turn, unit, TO_HOLD);
    ump_tucker_test_before_acting(turn, rules, unit);
    ump_tucker_finish(turn, unit);
    ump_announce(turn, "%s ends its action", unit->name);
    return UMP_DONE;
}

static void throw_for_first(ump_turn *turn)
{
    ump_position *position = ump_position_of(turn);
    UMP_SAY(turn, NULL, "%s throw as the attacker, and %s as the defender", position->sides[0],
            position->sides[1]);
    ump_ask(turn, "initiative", NULL, NULL);
    ump_consult(turn);
    position->active = ump_ruled(turn, "first");
    ump_announce(turn, "The first action goes to %s", position->sides[position->active]);
}

/* ---- Who may move and fire ---- */

void ump_tucker_may_move(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    if (position->phase == ACTIONS)
        begin_action(turn, unit, TO_MOVE);
    else if (unit->side != position->active)
        ump_out_of_turn(turn, rule, "only the active side moves");
    if (traits(unit)->moved)
        ump_out_of_turn(turn, rule, "%s has moved already", unit->name);
    UMP_EACH_UNIT(other, position) {
        if (traits(other)->stands_fired && (position->phase == MOVE || other == unit)) {
            ump_out_of_turn(turn, ump_our_reading(turn, rule),
                            "moves come before fire, and %s has fired", other->name);
            break;
        }
    }
    ump_tucker_test_before_acting(turn, rules, unit);
}

void ump_tucker_may_fire(ump_turn *turn, const struct rules *rules, ump_unit *unit, bool moved)
{
    const ump_position *position = ump_position_of(turn);
    bool active = unit->side == position->active;
    if (position->phase == ACTIONS && moved)
        begin_action(turn, unit, TO_MOVE);
    traits(unit)->moved |= moved;
    if (position->phase == ACTIONS)
        begin_action(turn, unit, TO_FIRE);
    else if (active == (position->phase == DEFENSIVE_FIRE))
        ump_out_of_turn(turn, rule, "only the %s side fires in this step",
                        active ? "passive" : "active");
    else if (position->phase == MOVE && traits(unit)->moved)
        ump_out_of_turn(turn, rule, "%s moved, so it fires after the defensive fire", unit->name);
    else if (position->phase == MOVING_FIRE && !traits(unit)->moved)
        ump_out_of_turn(turn, rule, "this step is for units that moved or deployed%s",
                        position->board ? "" : ": say 'moved' if it did");
    if (traits(unit)->full_move)
        ump_out_of_turn(turn, ump_our_reading(turn, "Movement"),
                        "%s did not shorten its move with 'fires'", unit->name);
    ump_tucker_test_before_acting(turn, rules, unit);
}

/* ---- The end of a step ---- */

static void end_turn(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    bool basic = ump_figure(turn, rules->turn_sequence) == BASIC_SEQUENCE;
    position->phase = basic ? MOVE : ORDERS;
    position->turn += !basic || position->active;
    position->active = basic && !position->active;
    UMP_EACH_UNIT(unit, position) {
        struct traits *markers = traits(unit);
        markers->moved = markers->full_move = markers->acting = markers->acted = false;
        markers->stands_fired = markers->stands_fought = 0;
        markers->ordered = UMP_UNSET;
    }
}

static ump_next next(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    if (position->phase == MELEE)
        ump_tucker_fight_all(turn, rules);
    ump_tucker_take_tests(turn);
    forget_tests(position);
    if (position->phase == ORDERS)
        throw_for_first(turn);
    if (position->phase == MELEE)
        end_turn(turn, rules);
    else
        position->phase = position->phase == ACTIONS ? MELEE : position->phase + 1;
    return UMP_DONE;
}

UMP_ORDER_WITH(ump_tucker_order_order, "order", give_orders, orders);
UMP_ORDER(ump_tucker_order_done, "done", done);
UMP_ORDER(ump_tucker_order_next, "next", next);

static const ump_action *const verbs[] = {&ump_tucker_order_move,  &ump_tucker_order_deploy,
                                          &ump_tucker_order_fire,  &ump_tucker_order_artillery,
                                          &ump_tucker_order_melee, &ump_tucker_order_morale,
                                          &ump_tucker_order_order, &ump_tucker_order_done,
                                          &ump_tucker_order_next,  NULL};

const struct ump_game_hooks ump_tucker_game = {.trait_names = traits_names,
                                               .orders = verbs,
                                               .set_up = ump_tucker_set_up,
                                               .check = ump_check_overlaps,
                                               .offer = ump_tucker_offer,
                                               .after_losses = ump_tucker_after_umpires_loss};
