/* The four steps of a turn. */
#include "game.h"

static void start_turn(ump_turn *turn)
{
    ump_position *position = ump_position_of(turn);
    position->turn++;
    position->phase = MOVE_STEP;
    UMP_EACH_UNIT(unit, position) {
        if (ump_in_play(unit) && unit->state != UMP_HOLDS) {
            UMP_SAY(turn, ump_house_rule, "No rule for rallying survives, so %s is in hand again",
                    unit->name);
            unit->state = UMP_HOLDS;
        }
        struct traits *its = traits(unit);
        its->moved = its->slowed = its->keeps_file = its->attacked = its->goes_back = its->threats =
            0;
    }
    ump_ask(turn, "initiative", NULL, NULL);
    ump_give(turn, "turn", ump_min(position->turn, 2)); /* every later turn is like the second */
    ump_consult(turn);
    game_clock(position)->moves_first = ump_ruled(turn, "moves_first");
    position->active = first_mover(position);
    ump_announce(turn, "The first move goes to %s, and the first charge to %s",
                 position->sides[position->active], position->sides[!position->active]);
}

static ump_next next(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    int first = first_mover(position);
    /* Fire that the umpire allowed out of its step is settled too. */
    ump_1870_end_fire(turn, rules);
    ump_1870_end_retreats(turn);
    switch (position->phase) {
    case MOVE_STEP:
        /* With no board, moves need no orders, and one 'next' covers both sides. */
        if (position->board && position->active == first) {
            position->active = !first;
            break;
        }
        UMP_EACH_UNIT(unit, position)
            traits(unit)->moved = traits(unit)->slowed = traits(unit)->keeps_file = false;
        position->phase = RIFLE_STEP;
        position->active = first;
        break;
    case RIFLE_STEP:
        position->phase = ARTILLERY_STEP;
        break;
    case ARTILLERY_STEP:
        UMP_SAY(turn, "Sequence of a turn", "%s moved last, and may charge first",
                position->sides[!first]);
        position->phase = MELEE_STEP;
        position->active = !first;
        break;
    default:
        if (position->active == first)
            start_turn(turn);
        else
            position->active = first;
    }
    return UMP_DONE;
}

UMP_ORDER(ump_1870_order_next, "next", next);

static const ump_action *const orders[] = {
    &ump_1870_order_move,    &ump_1870_order_aim,    &ump_1870_order_fire,
    &ump_1870_order_bombard, &ump_1870_order_assign, &ump_1870_order_melee,
    &ump_1870_order_retreat, &ump_1870_order_next,   NULL};

const struct ump_game_hooks ump_1870_game = {.trait_names = traits_names,
                                             .clock_names = game_clock_names,
                                             .orders = orders,
                                             .set_up = ump_1870_set_up,
                                             .check = ump_1870_check,
                                             .offer = ump_1870_offer};
