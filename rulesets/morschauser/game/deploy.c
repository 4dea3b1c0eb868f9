/* Deployment and reserves: section 7. */
#include "game.h"

int ump_morschauser_waiting(const ump_position *position, int side)
{
    int count = 0;
    UMP_EACH_UNIT(unit, position)
        count += unit->side == side && is_waiting(position, unit);
    return count;
}

/* The first side's edge is the south. Row 1 is the edge itself. */
static int own_row(const ump_board *board, int side, int y)
{
    return side ? y : board->height + 1 - y;
}

/* An open square of the side's zone, as far forward and as central as may be, or UMP_NOWHERE. */
ump_place ump_morschauser_entry(ump_turn *turn, const struct rules *rules, int side)
{
    const ump_position *position = ump_position_of(turn);
    const ump_board *board = position->board;
    for (int row = ump_figure(turn, rules->deployment_rows); row > 0; row--) {
        for (int i = 0; i <= board->width; i++) {
            ump_place place = {(board->width + 1) / 2 + (i % 2 ? (i + 1) / 2 : -i / 2),
                               own_row(board, side, row)};
            if (ump_morschauser_may_enter(board, place, place) && !ump_unit_at(position, place))
                return place;
        }
    }
    return UMP_NOWHERE;
}

static bool can_place(ump_turn *turn, const struct rules *rules, int side)
{
    const ump_position *position = ump_position_of(turn);
    return ump_morschauser_waiting(position, side) &&
           (!position->board || ump_given(ump_morschauser_entry(turn, rules, side).x));
}

bool ump_morschauser_owes_placing(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    return game_clock(position)->to_place > 0 && can_place(turn, rules, position->active);
}

bool ump_morschauser_owes_muster(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    if (position->phase == DEPLOY) /* 7.3 */
        return !ump_morschauser_owes_placing(turn, rules) && can_place(turn, rules, 0) &&
               can_place(turn, rules, 1);
    return position->phase == MOVE && !game_clock(position)->mustered &&
           can_place(turn, rules, position->active); /* 7.4 */
}

static ump_next muster(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    struct game_clock *now = game_clock(position);
    if (!ump_morschauser_owes_muster(turn, rules))
        ump_out_of_turn(turn, position->phase == DEPLOY ? "7.3" : "7.4",
                        "no throw for units is due");
    if (position->phase == DEPLOY) {
        UMP_SAY(turn, NULL, "%s throws as the attacker", position->sides[0]);
        ump_ask(turn, "deployment", NULL, NULL);
        ump_give(turn, "attackers", ump_morschauser_waiting(position, 0));
        ump_give(turn, "defenders", ump_morschauser_waiting(position, 1));
        ump_consult(turn);
        position->active = ump_ruled(turn, "defender_places") > 0;
        now->to_place = ump_ruled(turn, position->active ? "defender_places" : "attacker_places");
    } else {
        ump_ask(turn, "reinforcements", NULL, NULL);
        ump_give(turn, "units", ump_morschauser_waiting(position, position->active));
        ump_consult(turn);
        now->to_place = ump_ruled(turn, "arrive");
        now->mustered = true;
    }
    ump_announce(turn, "%s is to place %d", position->sides[position->active], now->to_place);
    return UMP_DONE;
}

static void place_on_board(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    const ump_order *order = ump_order_of(turn);
    int rows = ump_figure(turn, rules->deployment_rows);
    if (own_row(position->board, unit->side, order->to.y) > rows)
        ump_out_of_turn(turn, ump_by_figure(turn, rules->deployment_rows),
                        "%s comes on within %d {row|rows} of the %s edge",
                        position->sides[unit->side], rows, unit->side ? "north" : "south");
    bool taken = ump_unit_at(position, order->to);
    if (taken || !ump_morschauser_may_enter(position->board, order->to, order->to))
        ump_forbid(turn, taken ? "2.6" : ump_our_reading(turn, "6.2"), "%s is not an open square",
                   ump_place_name(turn, order->to));
    unit->at = order->to;
    unit->facing = ump_given(order->facing) ? order->facing : unit->side * ABOUT;
    ump_announce(turn, "%s comes on at %s", unit->name, ump_place_name(turn, unit->at));
}

static ump_next place(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    ump_unit *unit = ump_order_of(turn)->units[0];
    if (!is_waiting(position, unit))
        return ump_forbid(turn, NULL, "%s has come on already", unit->name);
    if (position->board && !ump_given(ump_order_of(turn)->to.x))
        return ump_malformed(turn, "needs a square");
    if (unit->side != position->active || game_clock(position)->to_place < 1)
        ump_out_of_turn(turn, position->phase == DEPLOY ? "7.2" : "7.4",
                        "no throw lets %s place a unit now", position->sides[unit->side]);
    else
        game_clock(position)->to_place--;
    if (!ump_morschauser_require_facing(turn))
        return UMP_DONE;
    if (position->board)
        place_on_board(turn, rules, unit);
    else
        ump_announce(turn, "%s comes on", unit->name);
    traits(unit)->reserve = false;
    traits(unit)->moved = position->phase != DEPLOY;
    return UMP_DONE;
}

UMP_ORDER(ump_morschauser_order_muster, "muster", muster);
UMP_ORDER(ump_morschauser_order_place, "place", place);
