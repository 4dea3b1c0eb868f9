/* The order of play. The sides alternate (7.4), each with a move, guns, muskets and melee. */
#include "game.h"

enum { EACH_MOVE, EACH_TURN };

static void set_up(ump_turn *turn, const void *figures)
{
    ump_position *position = ump_position_of(turn);
    bool any_fielded = false;
    UMP_EACH_UNIT(unit, position) {
        ump_blame(turn, unit);
        if (!ump_given(unit->full))
            unit->full = 1;
        if (!ump_given(unit->strength))
            unit->strength = unit->state != UMP_ELIMINATED;
        if (position->board)
            traits(unit)->reserve = is_waiting(position, unit);
        if (ump_is_placed(unit) && unit->facing % QUARTER)
            ump_forbid(turn, ump_our_reading(turn, "2.3"), "%s must face along a rank or file",
                       unit->name);
        any_fielded |= is_fielded(position, unit);
    }
    if (!any_fielded) /* 7.1 */
        position->phase = DEPLOY;
    else if (position->phase == MOVE)
        ump_morschauser_trace_command(turn, figures);
}

static void check(ump_turn *turn, const void *figures)
{
    (void)figures;
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        const ump_unit *first = ump_is_placed(unit) ? ump_unit_at(position, unit->at) : unit;
        ump_blame(turn, unit);
        if (unit->full != 1)
            ump_forbid(turn, NULL, "%s must have a strength of 1, as every unit does", unit->name);
        if (first && first != unit)
            ump_forbid(turn, "2.6", "%s and %s share a square", first->name, unit->name);
    }
}

static void begin_move(ump_turn *turn, const struct rules *rules, int side)
{
    ump_position *position = ump_position_of(turn);
    /* A move counts against light horse (3.7) until the muskets have next fired. */
    bool muskets_fired = side == 0 || ump_figure(turn, rules->musket_timing) == EACH_MOVE;
    position->phase = MOVE;
    position->active = side;
    game_clock(position)->mustered = false;
    UMP_EACH_UNIT(unit, position) {
        struct traits *marks = traits(unit);
        marks->moved = marks->moved && !muskets_fired;
        marks->turned = marks->turned && marks->moved;
        marks->fired = marks->fought = marks->charging = false;
        if (marks->pinned && unit->side == side && ump_in_play(unit))
            UMP_SAY(turn, "4.7.c", "%s was charged in square, and cannot move", unit->name);
    }
    ump_morschauser_trace_command(turn, rules);
}

static void end_placing(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    const char *rule = position->phase == DEPLOY ? "7.3" : "7.4";
    if (ump_morschauser_owes_muster(turn, rules))
        ump_out_of_turn(turn, rule, "a throw for units is due: give 'muster'");
    if (ump_morschauser_owes_placing(turn, rules))
        ump_out_of_turn(turn, rule, "%s has %d more to place", position->sides[position->active],
                        game_clock(position)->to_place);
    game_clock(position)->to_place = 0;
}

static void end_movement(ump_position *position)
{
    UMP_EACH_UNIT(unit, position) {
        if (unit->side != position->active)
            continue;
        traits(unit)->pinned = traits(unit)->cut_off = false;
        if (unit->state == UMP_RETREATS)
            unit->state = UMP_HOLDS;
    }
}

/* Both sides' losses to muskets fall together (3.1). */
static void begin_melee(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        if (traits(unit)->hit && ump_in_play(unit)) {
            ump_announce(turn, "%s falls to musket fire", unit->name);
            ump_lose(unit, unit->strength);
        }
        traits(unit)->hit = false;
    }
    position->phase = MELEE;
    ump_morschauser_mark_charges(turn, rules);
}

static void end_melee(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        if (ump_morschauser_owes_attack(turn, rules, unit))
            ump_out_of_turn(turn, ump_our_reading(turn, "4.6"), "%s is in contact, and must attack",
                            unit->name);
    }
    ump_morschauser_check_objectives(turn);
    if (ump_given(position->winner))
        return;
    position->turn += position->active;
    begin_move(turn, rules, !position->active);
}

static ump_next next(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    switch (position->phase) {
    case DEPLOY:
        end_placing(turn, rules);
        begin_move(turn, rules, 0);
        break;
    case MOVE:
        end_placing(turn, rules);
        end_movement(position);
        position->phase = GUNS;
        break;
    case GUNS:
        if (position->active == 1 || ump_figure(turn, rules->musket_timing) == EACH_MOVE)
            position->phase = MUSKETS;
        else
            begin_melee(turn, rules);
        break;
    case MUSKETS:
        begin_melee(turn, rules);
        break;
    default:
        end_melee(turn, rules);
    }
    return UMP_DONE;
}

UMP_ORDER(ump_morschauser_order_next, "next", next);

static const ump_action *const orders[] = {
    &ump_morschauser_order_muster, &ump_morschauser_order_place,
    &ump_morschauser_order_move,   &ump_morschauser_order_shoot,
    &ump_morschauser_order_volley, &ump_morschauser_order_fire,
    &ump_morschauser_order_melee,  &ump_morschauser_order_challenge,
    &ump_morschauser_order_next,   NULL};

const struct ump_game_hooks ump_morschauser_game = {.trait_names = traits_names,
                                                    .clock_names = game_clock_names,
                                                    .orders = orders,
                                                    .set_up = set_up,
                                                    .check = check,
                                                    .offer = ump_morschauser_offer,
                                                    .judge = ump_morschauser_judge};
