/* Moves, changes of formation, fords, and the return of retired units. */
#include "game.h"

UMP_RECORD(forming, formation, ranks);

/* The mode "none" of the action "move". */
enum { AT_ONLY_PACE = AT_CANAL + 1 };

static void check_move_is_due(ump_turn *turn, ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    if (position->board && unit->side != position->active)
        ump_out_of_turn(turn, ump_house_rule, "it is not the move of %s's side", unit->name);
    if (traits(unit)->moved)
        ump_out_of_turn(turn, ump_house_rule, "%s has moved this turn", unit->name);
    if (ump_given(ump_order_of(turn)->facing))
        unit->facing = ump_order_of(turn)->facing;
}

bool ump_grant_start_move(ump_turn *turn)
{
    ump_unit *unit = ump_order_of(turn)->units[0];
    if (!ump_grant_all_in_field(turn))
        return false;
    if (traits(unit)->fording)
        ump_out_of_turn(turn, ump_our_reading(turn, "Modifiers"),
                        "%s is fording, for %d more {move|moves}", unit->name,
                        traits(unit)->fording);
    if (traits(unit)->charge == DUE)
        ump_out_of_turn(turn, ump_our_reading(turn, "Charging"),
                        "%s owes the second move of its charge", unit->name);
    if (ump_grant_engaged(turn, unit))
        ump_out_of_turn(turn, ump_house_rule, "%s is held in a melee", unit->name);
    check_move_is_due(turn, unit);
    traits(unit)->fording = 0;
    ump_grant_part(unit);
    ump_grant_end_charge(unit);
    return !ump_stopped(turn);
}

static int usual_mode(ump_turn *turn, const struct rules *rules, ump_unit *unit, int distance)
{
    static const int by_formation[] = {AT_LINE, AT_COLUMN, AT_SKIRMISH};
    const struct traits *own = traits(unit);
    if (arm_of(rules, unit) == FOOT)
        return own->formation == LINE && own->fired ? AT_FIRING : by_formation[own->formation];
    if (arm_of(rules, unit) == GUNS)
        return ump_given(distance) &&
                       distance <= ump_cell(turn, rules->units_manhandled, traits(unit)->type)
                   ? AT_MANHANDLED
                   : AT_DRAWN;
    return arm_of(rules, unit) == HORSE ? AT_BATTLE : AT_ONLY_PACE;
}

static int choose_mode(ump_turn *turn, const struct rules *rules, ump_unit *unit, int distance)
{
    int usual = usual_mode(turn, rules, unit, distance);
    int mode = ump_passed(turn, "mode");
    if (!ump_given(mode) && arm_of(rules, unit) == BARGE)
        ump_malformed(turn, "needs mode=upriver, downriver or canal for a barge");
    if (!ump_given(mode))
        return usual;
    if (mode == AT_CHARGE)
        ump_out_of_turn(turn, ump_our_reading(turn, "Charging"),
                        "that pace is only for the order 'charge'");
    else if (arm_of(rules, unit) == FOOT && mode != usual &&
             (mode != AT_FIRING || usual != AT_LINE))
        ump_out_of_turn(turn, "Movement", "%s is not formed to move so, or has fired", unit->name);
    return mode;
}

/* Whether a move leaves time to fire. A line that keeps within its firing move may. */
static bool leaves_time(ump_turn *turn, const struct rules *rules, const ump_unit *unit, int mode,
                        long long spent)
{
    if (mode != AT_LINE)
        return mode == AT_FIRING || mode == AT_SKIRMISH || mode == AT_MANHANDLED || spent == 0;
    long long line = ump_cell(turn, rules->units_line, traits(unit)->type);
    return spent * line <=
           (long long)ump_cell(turn, rules->units_firing, traits(unit)->type) * WHOLE_MOVE;
}

static long long move_by_word(ump_turn *turn, ump_unit *unit, int mode)
{
    ump_ask(turn, "move", unit, NULL);
    ump_give(turn, "unit", traits(unit)->type);
    ump_give(turn, "mode", mode);
    ump_rule(turn);
    int distance = ump_passed(turn, "distance");
    int allowance = ump_ruled(turn, "allowance");
    return distance >= 0 && distance < allowance ? (long long)distance * WHOLE_MOVE / allowance
                                                 : WHOLE_MOVE;
}

static void reach_contact(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                          ump_unit *enemy)
{
    if (!ump_position_of(turn)->board && is_horse_against_foot(rules, unit, enemy))
        ump_grant_demand_charge(turn, unit, enemy);
    UMP_SAY(turn, arm_of(rules, unit) == FOOT ? "Charging" : ump_house_rule,
            "It reaches %s by a normal move, without impetus", enemy->name);
    ump_grant_meet(rules, unit, enemy);
}

static ump_next move(ump_turn *turn, const struct rules *rules)
{
    const ump_board *board = ump_position_of(turn)->board;
    const ump_order *order = ump_order_of(turn);
    ump_unit *unit = order->units[0];
    if (!ump_grant_start_move(turn))
        return UMP_DONE;
    ump_place to = ump_given(order->to.x) ? order->to : unit->at;
    if (board && order->target_count) {
        to = ump_grant_contact_place(board, unit, order->targets[0]);
    } else if (board && !ump_given(order->facing)) {
        if (ump_same_place(to, unit->at))
            return ump_malformed(turn, "needs a new place, a facing or an enemy");
        unit->facing = ump_bearing(board, unit->at, to, 1);
    }
    int distance = board ? ump_range(board, unit->at, to) : ump_passed(turn, "distance");
    int mode = choose_mode(turn, rules, unit, distance);
    long long spent =
        board ? ump_grant_go(turn, rules, unit, mode, to).spent : move_by_word(turn, unit, mode);
    if (distance == 0)
        ump_announce(turn, "%s faces %s", unit->name, ump_facing_name(turn, unit->facing));
    traits(unit)->moved = leaves_time(turn, rules, unit, mode, spent) ? SLOWLY : FULLY;
    if (order->target_count) {
        reach_contact(turn, rules, unit, order->targets[0]);
        return UMP_DONE;
    }
    bool is_listed = mode == AT_LINE || mode == AT_FIRING || mode == AT_SKIRMISH;
    UMP_SAY(turn, is_listed ? ump_our_reading(turn, "Movement") : ump_house_rule,
            "It %s fire after this move", traits(unit)->moved == SLOWLY ? "may" : "may not");
    return UMP_DONE;
}

static ump_next form(ump_turn *turn, const struct rules *rules, const struct forming *given)
{
    static const char *const names[] = {"line", "column", "open order"};
    ump_unit *unit = ump_order_of(turn)->units[0];
    if (!ump_grant_start_move(turn))
        return UMP_DONE;
    if (arm_of(rules, unit) != FOOT)
        return ump_forbid(turn, ump_our_reading(turn, "Movement"), "only infantry has formations");
    if (traits(unit)->fired)
        ump_out_of_turn(turn, ump_house_rule, "%s has fired, and has no whole move left",
                        unit->name);
    int formation = ump_choice(turn, &given->formation, UMP_ANY_OPTION);
    if (ump_stopped(turn))
        return UMP_DONE;
    traits(unit)->formation = formation;
    if (ump_given(given->ranks))
        traits(unit)->ranks = given->ranks;
    traits(unit)->moved = FULLY;
    UMP_SAY(turn, ump_house_rule, "A change of formation takes the whole move");
    ump_announce(turn, "%s forms %s", unit->name, names[formation]);
    if (!ump_position_of(turn)->board)
        return UMP_DONE;
    ump_grant_dress(turn, rules, unit);
    ump_grant_go(turn, rules, unit, UMP_UNSET, unit->at);
    return UMP_DONE;
}

/* Cavalry may not come out against infantry, any more than it may walk up to it. */
static struct barrier way_across(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                                 ump_place bank)
{
    struct barrier barrier = ump_grant_march(turn, rules, unit, UMP_UNSET, bank).barrier;
    ump_unit across = *unit;
    across.at = bank;
    const ump_unit *infantry = ump_grant_foot_touched(turn, rules, &across);
    return infantry && !barrier.name ? (struct barrier){infantry->name, .heading = "Charging"}
                                     : barrier;
}

static ump_next ford(ump_turn *turn, const struct rules *rules)
{
    ump_unit *unit = ump_order_of(turn)->units[0];
    if (!ump_grant_start_move(turn))
        return UMP_DONE;
    if (traits(unit)->fired)
        ump_out_of_turn(turn, ump_our_reading(turn, "Modifiers"),
                        "%s has fired, and has no whole move left", unit->name);
    ump_ask(turn, "ford", unit, NULL);
    ump_give(turn, "unit", traits(unit)->type);
    ump_rule(turn);
    traits(unit)->fording = ump_ruled(turn, "moves");
    traits(unit)->moved = FULLY;
    if (!ump_position_of(turn)->board)
        return UMP_DONE;
    ump_place bank = ump_grant_far_bank(turn, rules, unit);
    if (!ump_given(bank.x))
        return ump_forbid(turn, ump_by_figure(turn, rules->ford_bank),
                          "%s is not at a bank, facing across", unit->name);
    struct barrier barrier = way_across(turn, rules, unit, bank);
    if (barrier.name)
        return ump_forbid(turn, ump_grant_by_barrier(turn, barrier),
                          "the way across is barred by %s", barrier.name);
    UMP_SAY(turn, NULL, "It will come out at %s", ump_place_name(turn, bank));
    /* It may have turned to face the water. */
    ump_grant_go(turn, rules, unit, UMP_UNSET, unit->at);
    return UMP_DONE;
}

/* Counts off one move of a ford. The unit stays on the near bank until the last. */
void ump_grant_wade(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    struct traits *own = traits(unit);
    own->moved = FULLY;
    if (ump_grant_engaged(turn, unit)) {
        ump_announce(turn, "%s is attacked, and gives up the ford", unit->name);
        own->fording = 0;
        return;
    }
    const ump_board *board = ump_position_of(turn)->board;
    ump_place bank = board ? ump_grant_far_bank(turn, rules, unit) : UMP_NOWHERE;
    if (board && !ump_given(bank.x)) {
        ump_announce(turn, "%s is not at a bank, and gives up the ford", unit->name);
        own->fording = 0;
        return;
    }
    if (--own->fording) {
        ump_announce(turn, "%s fords for %d more {move|moves}", unit->name, own->fording);
        return;
    }
    const char *barrier = board ? way_across(turn, rules, unit, bank).name : NULL;
    if (barrier) {
        ump_announce(turn, "%s is kept from the far bank by %s", unit->name, barrier);
        own->fording = 1;
        return;
    }
    unit->at = bank;
    ump_announce(turn, "%s reaches the far bank", unit->name);
}

static ump_next rally(ump_turn *turn, const struct rules *rules)
{
    const ump_board *board = ump_position_of(turn)->board;
    const ump_order *order = ump_order_of(turn);
    ump_unit *unit = order->units[0];
    if (unit->state != UMP_RETREATS)
        return ump_forbid(turn, "Horne's report", "%s has not retired", unit->name);
    check_move_is_due(turn, unit);
    ump_ask(turn, "rally", unit, NULL);
    ump_give(turn, "men", unit->full);
    ump_give(turn, "lost", unit->full - unit->strength);
    ump_give(turn, "moves", traits(unit)->moves_retired);
    ump_rule(turn);
    bool too_soon = traits(unit)->moves_retired < ump_figure(turn, rules->rally_moves);
    if (!ump_ruled(turn, "returns"))
        return ump_forbid(turn,
                          ump_by_figure(turn, too_soon ? rules->rally_moves : rules->rally_percent),
                          "%s may not return after %d {move|moves}, with %d of its %d men",
                          unit->name, traits(unit)->moves_retired, unit->strength, unit->full);
    unit->state = UMP_HOLDS;
    traits(unit)->moves_retired = 0;
    traits(unit)->moved = FULLY;
    if (!board)
        return UMP_DONE;
    if (!ump_given(order->to.x))
        return ump_malformed(turn, "needs a place");
    unit->at = order->to;
    ump_grant_go(turn, rules, unit, UMP_UNSET, unit->at);
    return UMP_DONE;
}

UMP_ORDER(ump_grant_order_move, "move", move);
UMP_ORDER_WITH(ump_grant_order_form, "form", form, forming);
UMP_ORDER(ump_grant_order_ford, "ford", ford);
UMP_ORDER(ump_grant_order_rally, "rally", rally);
