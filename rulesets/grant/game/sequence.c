/* The turn: moves, fire and melee. The text has no sequence, so all but the dice for first fire
 * is a house rule. */
#include "game.h"

UMP_RECORD(ending, follow);

enum { BOTH = 2 };

static void end_moves(ump_turn *turn, const struct rules *rules, const int *follow)
{
    ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        if (!ump_grant_in_field(turn, unit) || (position->board && unit->side != position->active))
            continue;
        if (traits(unit)->charge == DUE)
            ump_grant_second_move(turn, rules, unit, follow, (struct approach){0});
        else if (traits(unit)->fording)
            ump_grant_wade(turn, rules, unit);
    }
    if (position->board && position->active == 0) {
        position->active = 1;
        return;
    }
    UMP_SAY(turn, "Second draft", "The sides dice for first fire, %s as the attacker",
            position->sides[0]);
    ump_ask(turn, "first-fire", NULL, NULL);
    ump_consult(turn);
    int first = ump_ruled(turn, "first");
    position->phase = first == BOTH ? SIMULTANEOUS_FIRE : FIRST_FIRE;
    position->active = first == BOTH ? 0 : first;
    if (first == BOTH)
        ump_announce(turn, "Both sides fire at once");
    else
        ump_announce(turn, "%s fires first", position->sides[first]);
}

static void take_hits(ump_turn *turn, const struct rules *rules)
{
    UMP_EACH_UNIT(unit, ump_position_of(turn)) {
        if (!traits(unit)->hits)
            continue;
        ump_announce(turn, "%s loses %d", unit->name, traits(unit)->hits);
        ump_lose(unit, traits(unit)->hits);
        traits(unit)->hits = 0;
        ump_grant_count_losses(turn, rules, unit);
    }
}

static void end_turn(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    ump_grant_fight_all(turn, rules);
    UMP_EACH_UNIT(unit, position) {
        struct traits *own = traits(unit);
        /* A charger whose enemy left before the melee has yet to count what the volley cost. */
        if (own->charge == HOME)
            ump_grant_count_losses(turn, rules, unit);
        if (own->charge == BEGUN)
            own->charge = DUE;
        else
            ump_grant_end_charge(unit);
        if (!own->fought)
            ump_grant_part(unit);
        if (unit->state == UMP_DISORGANIZED)
            unit->state = UMP_HOLDS;
        own->moves_retired += unit->state == UMP_RETREATS && !own->just_retired;
        own->moved = own->fired = own->fought = own->just_retired = 0;
    }
    position->turn++;
    position->phase = MOVE;
    position->active = 0;
}

static ump_next next(ump_turn *turn, const struct rules *rules, const struct ending *given)
{
    ump_position *position = ump_position_of(turn);
    UMP_SAY(turn, ump_house_rule, "The turn is moves, then fire, then melee");
    take_hits(turn, rules);
    if (position->phase == MOVE) {
        end_moves(turn, rules, &given->follow);
    } else if (position->phase == FIRST_FIRE) {
        position->phase = RETURN_FIRE;
        position->active = !position->active;
    } else if (position->phase == MELEE) {
        end_turn(turn, rules);
    } else {
        position->phase = MELEE;
        position->active = 0;
    }
    return UMP_DONE;
}

UMP_ORDER_WITH(ump_grant_order_next, "next", next, ending);

static const ump_action *const orders[] = {&ump_grant_order_move,
                                           &ump_grant_order_form,
                                           &ump_grant_order_ford,
                                           &ump_grant_order_rally,
                                           &ump_grant_order_charge,
                                           &ump_grant_order_close,
                                           &ump_grant_order_fire,
                                           &ump_grant_order_bombard,
                                           &ump_grant_order_melee,
                                           &ump_grant_order_next,
                                           NULL};

const struct ump_game_hooks ump_grant_game = {.trait_names = traits_names,
                                              .orders = orders,
                                              .set_up = ump_grant_set_up,
                                              .check = ump_check_overlaps,
                                              .offer = ump_grant_offer,
                                              .after_losses = ump_grant_count_losses};
