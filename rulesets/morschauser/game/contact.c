/* Supports, charges, retreats and prisoners: sections 4 and 6. */
#include "game.h"

static bool is_free_to_fight(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    return !traits(unit)->fought && ump_given(of_type(turn, rules->units_kills_on, unit));
}

/* Contact must be fought (4.6). */
bool ump_morschauser_owes_attack(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    return position->board && unit->side == position->active && is_fielded(position, unit) &&
           ump_morschauser_contact(position, unit->side, unit->at) &&
           is_free_to_fight(turn, rules, unit);
}

static bool has_ridden(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    return traits(unit)->moved && !traits(unit)->turned &&
           of_type(turn, rules->units_charges, unit);
}

static int riders_beside(ump_turn *turn, const struct rules *rules, const ump_unit *unit, int hand)
{
    int count = 0;
    while ((unit = ump_morschauser_beside(ump_position_of(turn), unit, hand)) &&
           has_ridden(turn, rules, unit))
        count++;
    return count;
}

/* Lines are judged before any melee, since the first results would break them up. */
void ump_morschauser_mark_charges(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        if (!position->board || unit->side != position->active || !is_fielded(position, unit) ||
            !has_ridden(turn, rules, unit))
            continue;
        int line = 1 + riders_beside(turn, rules, unit, QUARTER) +
                   riders_beside(turn, rules, unit, -QUARTER);
        traits(unit)->charging = line >= ump_figure(turn, rules->melee_charge_units);
    }
}

/* The friends of `unit` that touch its opponent (4.2), and are free to fight. */
static ump_group supports_on_board(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                                   const ump_unit *opponent)
{
    const ump_position *position = ump_position_of(turn);
    ump_group supports = {0};
    for (int heading = 0; heading < FULL_CIRCLE; heading += QUARTER) {
        ump_place place = ump_ahead(position->board, opponent->at, heading, 1);
        ump_unit *friend = ump_morschauser_troops_at(position, place, unit->side);
        if (friend && friend != unit && is_free_to_fight(turn, rules, friend))
            ump_join(&supports, friend);
    }
    return supports;
}

/* With no board, the supports are the units named after the first. */
static ump_group supports_named(ump_turn *turn, const struct rules *rules, ump_unit *const *units,
                                int count)
{
    for (int i = 1; i < count; i++)
        if (!is_free_to_fight(turn, rules, units[i]))
            ump_out_of_turn(turn, ump_our_reading(turn, "4.2"),
                            "%s has no support to give in this move", units[i]->name);
    return ump_group_of(units + 1, count - 1);
}

/* Each support fights once in a move. The game itself brings no more than the rules allow. */
static void lend_support(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                         ump_group supports)
{
    bool attacks = unit == ump_order_of(turn)->units[0];
    if (supports.count && ump_position_of(turn)->board)
        supports.count = ump_min(supports.count, ump_figure(turn, rules->melee_most_supports));
    UMP_EACH_OF(support, &supports)
        traits(support)->fought = true;
    if (supports.count)
        UMP_SAY(turn, attacks ? "4.2" : ump_our_reading(turn, "4.5"),
                "%s has %d {support|supports}: %s", unit->name, supports.count,
                ump_quoted_group(turn, &supports));
    ump_give(turn, attacks ? "attacker_supports" : "defender_supports", supports.count);
}

static void give_supports(ump_turn *turn, const struct rules *rules)
{
    const ump_board *board = ump_position_of(turn)->board;
    const ump_order *order = ump_order_of(turn);
    const ump_unit *attacker = order->units[0];
    const ump_unit *defender = order->targets[0];
    ump_group supports = board ? supports_on_board(turn, rules, attacker, defender)
                               : supports_named(turn, rules, order->units, order->unit_count);
    bool square = ump_morschauser_charge_square(turn, rules, &supports);
    ump_give(turn, "square", square);
    /* There is no throw to support, so men on foot have their own attack still to make. */
    if (square && of_type(turn, rules->units_horse, attacker))
        return;
    lend_support(turn, rules, attacker, supports);
    if (board)
        lend_support(turn, rules, defender, supports_on_board(turn, rules, defender, attacker));
    else if (!square) /* the other targets are then the rest of the square */
        lend_support(turn, rules, defender,
                     supports_named(turn, rules, order->targets, order->target_count));
}

/* One side of a melee. Its rear is straight away from its opponent. */
struct fighter {
    ump_unit *unit;
    ump_place stood, back;
    int rear;
};

/* A prisoner goes behind his captor, to the first open square (4.4.b), or else off the board. */
static void take_prisoner(ump_turn *turn, ump_unit *unit, const struct fighter *captor, int squares)
{
    const ump_position *position = ump_position_of(turn);
    unit->state = UMP_SURRENDERS;
    unit->at = UMP_NOWHERE;
    for (int behind = squares; position->board && behind < UMP_WIDEST_GRID; behind++) {
        ump_place place = ump_ahead(position->board, captor->stood, captor->rear, behind);
        if (ump_morschauser_may_enter(position->board, place, place) &&
            !ump_unit_at(position, place)) {
            unit->at = place;
            ump_announce(turn, "%s is held on %s", unit->name, ump_place_name(turn, place));
            return;
        }
    }
}

static void suffer(ump_turn *turn, int state, const struct fighter *fighter,
                   const struct fighter *opponent, int squares)
{
    ump_unit *unit = fighter->unit;
    if (state == UMP_ELIMINATED) {
        ump_lose(unit, unit->strength);
    } else if (state == UMP_SURRENDERS) {
        take_prisoner(turn, unit, opponent, squares);
    } else if (state == UMP_RETREATS) {
        ump_morschauser_fall_back(turn, unit, fighter->back);
        if (ump_position_of(turn)->board)
            unit->facing = fighter->rear;
    }
}

static void give_board(ump_turn *turn, struct fighter *attacker, struct fighter *defender,
                       int squares)
{
    const ump_position *position = ump_position_of(turn);
    int heading = ump_straight_to(position->board, attacker->stood, defender->stood);
    if (ump_order_of(turn)->unit_count > 1 || ump_order_of(turn)->target_count > 1) {
        ump_malformed(turn, "names one unit a side on a board, where the game finds the supports");
        return;
    }
    if (ump_range(position->board, attacker->stood, defender->stood) != 1 || heading % QUARTER) {
        ump_forbid(turn, "4.1", "%s does not touch %s on a rank or file", attacker->unit->name,
                   defender->unit->name);
        return;
    }
    defender->rear = heading;
    attacker->rear = ump_turned(heading, ABOUT);
    attacker->back = ump_morschauser_way_back(position, attacker->stood, attacker->rear, squares);
    defender->back = ump_morschauser_way_back(position, defender->stood, defender->rear, squares);
    ump_give(turn, "charging",
             traits(attacker->unit)->charging && heading == front(attacker->unit));
    ump_give(turn, "attacker_blocked", !ump_given(attacker->back.x));
    ump_give(turn, "defender_blocked", !ump_given(defender->back.x));
}

static ump_next melee(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    const ump_order *order = ump_order_of(turn);
    struct fighter attacker = {order->units[0], order->units[0]->at, UMP_NOWHERE, 0};
    struct fighter defender = {order->targets[0], order->targets[0]->at, UMP_NOWHERE, 0};
    if (attacker.unit->side != position->active)
        ump_out_of_turn(turn, ump_our_reading(turn, "7.4"), "it is for %s to attack",
                        position->sides[position->active]);
    if (traits(attacker.unit)->fought)
        ump_out_of_turn(turn, ump_our_reading(turn, "4.2"), "%s has fought in this move",
                        attacker.unit->name);
    if (!ump_morschauser_require_fielded(turn))
        return UMP_DONE;

    int squares = ump_figure(turn, rules->melee_falls_back);
    ump_ask(turn, "melee", attacker.unit, defender.unit);
    ump_give(turn, "attacker", traits(attacker.unit)->type);
    ump_give(turn, "defender", traits(defender.unit)->type);
    if (position->board)
        give_board(turn, &attacker, &defender, squares);
    give_supports(turn, rules);
    ump_rule(turn);
    traits(attacker.unit)->fought = true;
    suffer(turn, ump_ruled(turn, "attacker_state"), &attacker, &defender, squares);
    suffer(turn, ump_ruled(turn, "defender_state"), &defender, &attacker, squares);
    return UMP_DONE;
}

UMP_ORDER(ump_morschauser_order_melee, "melee", melee);
