/* Moves (7.21), screens (3.0), retreats (8.51), advances (8.54) and routs (8.74). */
#include "game.h"

UMP_RECORD(flight, off);

static void arrive(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_place hex,
                   int facing)
{
    unit->at = hex;
    unit->facing = facing;
    if (is_combat_unit(unit))
        ump_1863_overrun(turn, rules, !unit->side, hex);
}

void ump_1863_mark_moved(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    traits(unit)->moved = true;
    if (type_of(rules, unit) == ARTILLERY) {
        traits(unit)->marker = ARTY_MOVED;
        UMP_SAY(turn, "5.32", "%s is marked ARTY MOVED", unit->name);
    }
    ump_1863_leave_reserve(turn, rules, unit);
}

static bool reaches(struct march march, ump_place hex, ump_stride *strides)
{
    return ump_cheapest(strides, ump_1863_paths(march, strides), hex) >= 0;
}

static ump_next refuse_move(struct march march, ump_place hex, ump_stride *strides)
{
    ump_turn *turn = march.turn;
    const char *name = march.unit->name;
    if (ump_1863_units_in(ump_position_of(turn), !march.unit->side, hex))
        return ump_forbid(turn, ump_house_rule, "the enemy holds %s", ump_place_name(turn, hex));
    march.ignores_friends = true;
    if (reaches(march, hex, strides))
        return ump_forbid(turn, "7.21", "%s must stop on the way, in a hex that a friend holds",
                          name);
    march.ignores_zones = true;
    if (reaches(march, hex, strides))
        return ump_forbid(turn, ump_house_rule,
                          "%s must stop on the way, in an enemy zone of control", name);
    int row = ump_1863_moves_as(turn, march.unit);
    return ump_forbid(turn, ump_by_cell(turn, march.rules->units_mp, row),
                      "%s has too few MP to reach %s", name, ump_place_name(turn, hex));
}

/* Describes a path to the `move` action, and takes the unit along it. */
static void follow(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                   const ump_stride *strides, int last)
{
    const ump_position *position = ump_position_of(turn);
    const ump_board *board = position->board;
    int path[UMP_MOST_STRIDES];
    int length = 0;
    for (int at = last; strides[at].previous >= 0; at = strides[at].previous)
        path[length++] = at;

    unsigned zones = length && ump_1863_pays_to_leave(turn, rules, unit)
                         ? ump_1863_zones(rules, position, unit->side, unit->at)
                         : 0;
    if (zones >> CAVALRY & 1)
        ump_give_name(turn, "leaves", "enemy-cavalry");
    if (zones >> INFANTRY & 1)
        ump_give_name(turn, "leaves", "enemy-infantry");
    if (zones >> ARTILLERY & 1)
        ump_give_name(turn, "leaves", "enemy-artillery");

    int steepest = 0;
    int friends_at = UMP_UNSET;
    for (int i = length - 1; i >= 0; i--) {
        ump_place hex = strides[path[i]].place;
        ump_place from = strides[strides[path[i]].previous].place;
        int climb = ump_1863_climb(board, from, hex);
        if (ump_edge_between(board, from, hex) & STREAM)
            ump_give_name(turn, "path", "stream");
        if (ump_1863_slope_counts(turn, rules, climb)) {
            ump_give_name(turn, "path", "slope");
            steepest = ump_max(steepest, climb);
        }
        ump_give_name(turn, "path", ground_name(board, hex));
        if (!ump_given(friends_at) && is_combat_unit(unit) &&
            ump_1863_units_in(position, unit->side, hex))
            friends_at = length - i;
    }
    ump_give(turn, "levels", steepest);
    ump_give(turn, "friends_at", friends_at);
    /* The search passes a friend only along a road. */
    ump_give(turn, "road", ump_given(friends_at) && friends_at < length);
    ump_rule(turn);
    for (int i = length - 1; i >= 0; i--)
        arrive(turn, rules, unit, strides[path[i]].place, strides[path[i]].facing);
}

static ump_next move(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    const ump_order *order = ump_order_of(turn);
    ump_unit *unit = order->units[0];
    if (order->unit_count > 1)
        return ump_forbid(turn, "7.21", "units move one at a time, and never as a stack");
    if (!ump_1863_begin(turn, rules))
        return UMP_DONE;
    ump_1863_require_active(turn, unit);
    if (traits(unit)->moved || unit->state == UMP_ROUTED)
        ump_out_of_turn(turn, ump_house_rule, "%s %s", unit->name,
                        traits(unit)->moved ? "has moved" : "is routed");
    if (game_clock(position)->screens_announced)
        ump_out_of_turn(turn, "3.0",
                        "screens come at the end of movement, and one has been announced");

    ump_ask(turn, "move", unit, NULL);
    ump_give(turn, "unit", ump_1863_moves_as(turn, unit));
    if (!position->board) {
        ump_rule(turn);
        ump_1863_mark_moved(turn, rules, unit);
        return UMP_DONE;
    }
    if (!ump_given(order->to.x) && !ump_given(order->facing))
        return ump_malformed(turn, "needs a hex or a facing");
    ump_place hex = ump_given(order->to.x) ? order->to : unit->at;
    struct march march = {.turn = turn, .rules = rules, .unit = unit, .going = MOVING};
    ump_stride strides[UMP_MOST_STRIDES];
    int last = ump_cheapest(strides, ump_1863_paths(march, strides), hex);
    if (last < 0)
        return refuse_move(march, hex, strides);
    if (!ump_1863_has_room(turn, rules, unit, hex))
        return ump_forbid(turn, ump_by_figure(turn, rules->game_stacking),
                          "%s would be over the stacking limit", ump_place_name(turn, hex));
    follow(turn, rules, unit, strides, last);
    if (ump_given(order->facing))
        unit->facing = order->facing;
    ump_1863_mark_moved(turn, rules, unit);
    return UMP_DONE;
}

static ump_next screen(ump_turn *turn, const struct rules *rules)
{
    const ump_order *order = ump_order_of(turn);
    ump_1863_begin(turn, rules);
    UMP_SAY(turn, "3.0", "Screens are announced at the end of movement");
    for (int i = 0; i < order->unit_count; i++) {
        ump_unit *unit = order->units[i];
        ump_1863_require_active(turn, unit);
        if (type_of(rules, unit) != CAVALRY || unit->state != UMP_HOLDS)
            return ump_forbid(turn, ump_house_rule, "only cavalry in good order can screen");
        if (traits(unit)->marker == SCREEN)
            ump_out_of_turn(turn, NULL, "%s is a screen already", unit->name);
        traits(unit)->marker = SCREEN;
        ump_announce(turn, "%s forms a screen", unit->name);
    }
    game_clock(ump_position_of(turn))->screens_announced = true;
    return UMP_DONE;
}

bool ump_1863_can_retreat(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    const ump_board *board = ump_position_of(turn)->board;
    struct march march = {.turn = turn, .rules = rules, .unit = unit, .going = FALLING_BACK};
    for (int facing = 0; facing < 360; facing += ump_facing_step(board))
        if (ump_1863_can_step(march, ump_ahead(board, unit->at, facing, 1)))
            return true;
    return false;
}

/* Leaders go with the last unit that gives up their hex. */
static void fall_back(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_place hex,
                      int facing)
{
    const ump_position *position = ump_position_of(turn);
    ump_place from = unit->at;
    arrive(turn, rules, unit, hex, facing);
    if (ump_1863_units_in(position, unit->side, from))
        return;
    UMP_EACH_UNIT(leader, position)
        if (leader->side == unit->side && ump_stands_at(leader, from))
            leader->at = hex;
}

static void cut_off(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    ump_place hex = unit->at;
    UMP_SAY(turn, ump_house_rule, "A unit that cannot give ground as it must is lost");
    ump_announce(turn, "%s has no way back, and is eliminated", unit->name);
    ump_lose(unit, unit->strength);
    ump_1863_overrun(turn, rules, unit->side, hex);
}

static ump_next retreat(ump_turn *turn, const struct rules *rules)
{
    const ump_board *board = ump_position_of(turn)->board;
    ump_unit *unit = ump_order_of(turn)->units[0];
    ump_place hex = ump_order_of(turn)->to;
    ump_figure(turn, rules->game_sequence);
    if (unit->state != UMP_RETREATS)
        ump_out_of_turn(turn, ump_house_rule, "%s owes no retreat", unit->name);
    else
        unit->state = traits(unit)->disordered ? UMP_DISORGANIZED : UMP_HOLDS;
    traits(unit)->disordered = false;
    if (!board || !ump_is_placed(unit))
        return UMP_DONE;
    if (!ump_1863_can_retreat(turn, rules, unit)) {
        cut_off(turn, rules, unit);
        return UMP_DONE;
    }
    if (!ump_given(hex.x))
        return ump_malformed(turn, "needs a hex");
    if (!ump_1863_can_step(
            (struct march){.turn = turn, .rules = rules, .unit = unit, .going = FALLING_BACK}, hex))
        return ump_forbid(turn, ump_house_rule,
                          "a retreat is to an adjacent hex with room, no enemy, and no enemy zone "
                          "of control unless a friend is there");
    fall_back(turn, rules, unit, hex, ump_straight_to(board, unit->at, hex));
    UMP_SAY(turn, "8.51", "It faces the way it went, until it can next move");
    ump_announce(turn, "%s retreats to %s, facing %s", unit->name, ump_place_name(turn, hex),
                 ump_facing_name(turn, unit->facing));
    return UMP_DONE;
}

static bool is_entrance(const ump_site *site, int side)
{
    return site->kind == ENTRANCE && site->side == side;
}

/* Of the Entrance Hexes that are nearest the unit, the one nearest `hex`. NULL if there is none. */
static const ump_site *entrance_for(const ump_board *board, const ump_unit *unit, ump_place hex)
{
    const ump_site *best = NULL;
    for (int i = 0; i < board->site_count; i++) {
        const ump_site *site = &board->sites[i];
        if (!is_entrance(site, unit->side))
            continue;
        int further =
            best ? ump_range(board, unit->at, site->place) - ump_range(board, unit->at, best->place)
                 : -1;
        if (further < 0 || (further == 0 && ump_range(board, hex, site->place) <
                                                ump_range(board, hex, best->place)))
            best = site;
    }
    return best;
}

static int way_to_go(const ump_board *board, const ump_unit *unit, ump_place hex)
{
    const ump_site *entrance = entrance_for(board, unit, hex);
    return entrance ? ump_range(board, hex, entrance->place) : 0;
}

/* The stride that ends nearest the entrance, and then the cheapest (Berg's ruling). The owner's
 * hex wins a tie. It may go sideways, but never ends further off than it began (8.74). The start
 * counts only if there is nowhere else, or the unit is there already. */
static int end_of_rout(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                       const ump_stride *strides, int count, ump_place chosen)
{
    const ump_board *board = ump_position_of(turn)->board;
    int best = 0;
    int at_first = way_to_go(board, unit, unit->at);
    for (int i = 1; at_first && i < count; i++) {
        int left = way_to_go(board, unit, strides[i].place);
        if (left > at_first || (left && !ump_1863_has_room(turn, rules, unit, strides[i].place)))
            continue;
        int worse = best ? left - way_to_go(board, unit, strides[best].place) : -1;
        if (worse == 0)
            worse = strides[i].cost - strides[best].cost;
        if (worse < 0 || (worse == 0 && ump_same_place(strides[i].place, chosen)))
            best = i;
    }
    return best;
}

static void leave_map(ump_turn *turn, ump_unit *unit)
{
    UMP_SAY(turn, "Berg's rulings", "A unit can rout off the map");
    ump_announce(turn, "%s routs off the map", unit->name);
    ump_lose(unit, unit->strength);
}

void ump_1863_rout(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_place chosen)
{
    const ump_board *board = ump_position_of(turn)->board;
    traits(unit)->must_rout = false;
    if (!board || !ump_on_map(unit))
        return;
    ump_stride strides[UMP_MOST_STRIDES];
    int count = ump_1863_paths(
        (struct march){.turn = turn, .rules = rules, .unit = unit, .going = FALLING_BACK}, strides);
    int last = end_of_rout(turn, rules, unit, strides, count, chosen);
    ump_place hex = strides[last].place;
    const ump_site *entrance = entrance_for(board, unit, hex);
    if (!entrance) {
        UMP_SAY(turn, ump_house_rule,
                "Its side has no Entrance Hex on this map, so it goes at once");
        leave_map(turn, unit);
        return;
    }
    UMP_SAY_READING(turn, "8.74", "The nearest Entrance Hex is %s, counted in hexes",
                    ump_place_name(turn, entrance->place));
    bool trapped = last == 0 && !ump_same_place(hex, entrance->place);
    if (trapped && ump_given(chosen.x)) {
        ump_forbid(turn, "8.74", "%s must go towards that hex, and every way is barred",
                   unit->name);
    } else if (ump_given(chosen.x) && !ump_same_place(chosen, hex)) {
        ump_forbid(turn, ump_our_reading(turn, "8.74"),
                   "%s makes for its nearest Entrance Hex by the easiest way, as to %s", unit->name,
                   ump_place_name(turn, hex));
    } else if (ump_same_place(hex, entrance->place)) {
        leave_map(turn, unit);
    } else if (trapped) {
        UMP_SAY(turn, "8.74", "It must go towards that hex, and cannot");
        cut_off(turn, rules, unit);
    } else {
        fall_back(turn, rules, unit, hex,
                  ump_bearing(board, hex, entrance->place, ump_facing_step(board)));
        ump_announce(turn, "%s routs to %s", unit->name, ump_place_name(turn, hex));
    }
}

static ump_next rout(ump_turn *turn, const struct rules *rules, const struct flight *flight)
{
    ump_unit *unit = ump_order_of(turn)->units[0];
    bool has_board = ump_position_of(turn)->board;
    ump_figure(turn, rules->game_sequence);
    if (!is_foot_or_horse(rules, unit))
        return ump_forbid(
            turn, is_combat_unit(unit) ? ump_our_reading(turn, "Unit morale") : ump_house_rule,
            "only infantry and cavalry rout");
    if (has_board && flight->off)
        return ump_malformed(turn, "takes 'off' only in a game with no board");
    if (unit->state != UMP_ROUTED || (has_board && !traits(unit)->must_rout))
        ump_out_of_turn(turn, ump_house_rule, "%s owes no rout move", unit->name);
    unit->state = UMP_ROUTED;
    ump_1863_rout(turn, rules, unit, ump_order_of(turn)->to);
    if (flight->off)
        leave_map(turn, unit);
    return UMP_DONE;
}

static ump_next advance(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    const ump_unit *named = ump_order_of(turn)->units[0];
    int won = game_clock(position)->won_hex;
    if (!ump_1863_begin(turn, rules))
        return UMP_DONE;
    if (!position->board)
        return ump_forbid(turn, NULL, "with no board, an advance needs no order");
    if (!traits(named)->may_advance || !ump_given(won))
        return ump_forbid(turn, ump_our_reading(turn, "8.54"), "%s has not just won a hex",
                          named->name);
    ump_place from = named->at;
    ump_place hex = {won / 100, won % 100};
    UMP_SAY(turn, "8.54", "All the attackers from one hex advance");
    UMP_EACH_UNIT(unit, position) {
        bool goes = traits(unit)->may_advance && ump_stands_at(unit, from);
        traits(unit)->may_advance = false;
        if (!goes)
            continue;
        if (!ump_1863_can_step(
                (struct march){.turn = turn, .rules = rules, .unit = unit, .going = ADVANCING},
                hex))
            return ump_forbid(turn, ump_house_rule, "%s cannot enter %s", unit->name,
                              ump_place_name(turn, hex));
        ump_announce(turn, "%s advances to %s", unit->name, ump_place_name(turn, hex));
        arrive(turn, rules, unit, hex, ump_straight_to(position->board, from, hex));
    }
    game_clock(position)->won_hex = UMP_UNSET;
    return UMP_DONE;
}

UMP_ORDER(ump_1863_order_move, "move", move);
UMP_ORDER(ump_1863_order_screen, "screen", screen);
UMP_ORDER(ump_1863_order_retreat, "retreat", retreat);
UMP_ORDER_WITH(ump_1863_order_rout, "rout", rout, flight);
UMP_ORDER(ump_1863_order_advance, "advance", advance);
