/* Moves and facing on the board: section 2, and 4.6. */
#include "game.h"

enum { CHAIN_OFF, CHAIN_ON };

/* A stride's tag: what the path has met, and above that a line unit's facing in quarters. */
enum { OFF_ROAD = 1, CLIMBED = 2, WOODED = 4, GROUND = 7, FACING_SHIFT = 3 };

/* A price that no move can pay. */
enum { NO_TURNS = 1000 };

struct march {
    const ump_position *position;
    const ump_unit *unit;
    bool nimble, attacks;
    bool beyond_allowance; /* to find the route that a refusal explains */
    int quarter_turn;
    int allowance[GROUND + 1]; /* only steers the search; the resolver rules on the route */
};

static struct march plan_march(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    struct march march = {.position = ump_position_of(turn),
                          .unit = unit,
                          .nimble = of_type(turn, rules->units_nimble, unit),
                          .attacks = !of_type(turn, rules->units_gun, unit),
                          .quarter_turn = NO_TURNS};
    for (int ground = 0; ground <= GROUND; ground++) {
        int squares = of_type(turn, rules->units_move, unit);
        squares += ground & OFF_ROAD ? 0 : ump_figure(turn, rules->move_road);
        squares += ground & CLIMBED ? ump_figure(turn, rules->move_hill) : 0;
        squares += ground & WOODED ? ump_figure(turn, rules->move_forest) : 0;
        march.allowance[ground] = ump_max(squares, ump_figure(turn, rules->move_least));
    }
    return march;
}

static int quarters(int from, int to)
{
    return ump_given(to) ? ump_angle(from, to) / QUARTER : 0;
}

static bool enter(const void *context, const ump_stride *from, ump_stride *to)
{
    const struct march *march = context;
    const ump_board *board = march->position->board;
    if (!march->nimble && to->facing % QUARTER) /* 2.3 */
        return false;

    unsigned terrain = ump_terrain(board, to->place);
    int ground = from->tag & GROUND;
    ground |= terrain & ROAD ? 0 : OFF_ROAD;
    ground |= terrain & FOREST ? WOODED : 0;
    if (ump_morschauser_height(board, from->place) != ump_morschauser_height(board, to->place))
        ground |= CLIMBED;
    to->tag = ground;
    to->cost++;
    if (!march->nimble) { /* it marches the way it faces, and pays to turn (2.4) */
        to->cost +=
            quarters((from->tag >> FACING_SHIFT) * QUARTER, to->facing) * march->quarter_turn;
        to->tag |= to->facing / QUARTER << FACING_SHIFT;
    }
    if ((to->cost > march->allowance[ground] && !march->beyond_allowance) ||
        !ump_morschauser_may_enter(board, from->place, to->place) ||
        ump_unit_at(march->position, to->place)) /* 2.6 */
        return false;

    /* Contact ends a move and must be fought (4.6), so guns keep out of it. */
    to->stops = ump_morschauser_contact(march->position, march->unit->side, to->place) != NULL;
    return !to->stops || march->attacks;
}

static void search(const struct march *march, struct routes *routes)
{
    const ump_unit *unit = march->unit;
    const ump_board *board = march->position->board;
    ump_stride start = {.place = unit->at, .facing = front(unit)};
    start.tag = ump_terrain(board, unit->at) & ROAD ? 0 : OFF_ROAD;
    start.tag |= march->nimble ? 0 : front(unit) / QUARTER << FACING_SHIFT;
    int budget = 0;
    for (int ground = 0; ground <= GROUND; ground++)
        budget = ump_max(budget, march->allowance[ground]);
    routes->count = ump_reach(board, start, budget, enter, march, routes->strides);
}

void ump_morschauser_find_routes(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                                 struct routes *routes)
{
    struct march march = plan_march(turn, rules, unit);
    march.quarter_turn = ump_figure(turn, rules->move_quarter_turn);
    search(&march, routes);
}

/* The route that leaves most of the move unspent, or -1. */
static int best_route(const struct march *march, struct routes *routes, ump_place to, int facing)
{
    search(march, routes);
    int best = -1;
    int most = march->beyond_allowance ? INT_MIN : -1;
    for (int i = 0; i < routes->count; i++) {
        const ump_stride *end = &routes->strides[i];
        int left = march->allowance[end->tag & GROUND] - end->cost;
        left -= march->nimble ? 0 : quarters(end->facing, facing) * march->quarter_turn;
        if (ump_same_place(end->place, to) && left > most) {
            most = left;
            best = i;
        }
    }
    return best;
}

static void check_cut_off(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                          int squares)
{
    if (!traits(unit)->cut_off)
        return;
    int most = ump_figure(turn, rules->command_cut_off_move);
    if (squares > most)
        ump_forbid(turn, ump_by_figure(turn, rules->command_cut_off_move),
                   "%s is outside the chain of command, and moves only %d {square|squares}",
                   unit->name, most);
}

static void give_route(ump_turn *turn, const struct rules *rules, const struct march *march,
                       const struct routes *routes, int last)
{
    const ump_stride *end = &routes->strides[last];
    int squares = 0;
    int turns = quarters(end->facing, ump_order_of(turn)->facing);
    bool diagonal = false;
    for (const ump_stride *at = end; at->previous >= 0; at = &routes->strides[at->previous]) {
        squares++;
        turns += quarters(routes->strides[at->previous].facing, at->facing);
        diagonal |= at->facing % QUARTER != 0;
    }
    check_cut_off(turn, rules, march->unit, squares);
    ump_give(turn, "distance", squares);
    ump_give(turn, "turns", march->nimble ? 0 : turns);
    ump_give(turn, "diagonal", diagonal);
    ump_give(turn, "road", !(end->tag & OFF_ROAD));
    ump_give(turn, "hill", (end->tag & CLIMBED) != 0);
    ump_give(turn, "forest", (end->tag & WOODED) != 0);
}

static ump_next refuse_route(ump_turn *turn, const struct march *march, ump_place to)
{
    const ump_position *position = march->position;
    const ump_unit *there = ump_unit_at(position, to);
    const char *name = ump_place_name(turn, to);
    if (there)
        return ump_forbid(turn, "2.6", "%s stands on %s", there->name, name);
    if (!ump_morschauser_may_enter(position->board, to, to))
        return ump_forbid(turn, ump_our_reading(turn, "6.2"), "%s is an obstacle", name);
    if (!march->attacks && ump_morschauser_contact(position, march->unit->side, to))
        return ump_forbid(turn, ump_our_reading(turn, "4.6"),
                          "guns cannot attack, so they do not move into contact");
    return ump_forbid(
        turn, ump_our_reading(turn, "2.3-2.6"),
        "%s has no way to %s within its move that keeps clear of units, obstacles and contact",
        march->unit->name, name);
}

static ump_next move_on_board(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    const ump_order *order = ump_order_of(turn);
    if (!ump_given(order->to.x) && !ump_given(order->facing))
        return ump_malformed(turn, "needs a square or a facing");
    ump_place to = ump_given(order->to.x) ? order->to : unit->at;
    const ump_unit *enemy = ump_morschauser_contact(position, unit->side, unit->at);
    if (enemy && !ump_same_place(to, unit->at))
        return ump_forbid(turn, "4.6", "%s cannot leave %s without a fight", unit->name,
                          enemy->name);

    /* The price of a turn is a house value, so a march straight ahead must not read it. */
    struct march march = plan_march(turn, rules, unit);
    struct routes routes;
    int last = best_route(&march, &routes, to, order->facing);
    if (last < 0 && !march.nimble) {
        march.quarter_turn = ump_figure(turn, rules->move_quarter_turn);
        last = best_route(&march, &routes, to, order->facing);
    }
    march.beyond_allowance = true;
    if (last < 0)
        last = best_route(&march, &routes, to, order->facing);
    if (last < 0)
        return refuse_route(turn, &march, to);

    give_route(turn, rules, &march, &routes, last);
    ump_consult(turn);
    int heading = routes.strides[last].facing;
    traits(unit)->turned &= ump_same_place(to, unit->at);
    unit->at = to;
    unit->facing = ump_given(order->facing) ? order->facing
                   : heading % QUARTER      ? front(unit)
                                            : heading;
    ump_announce(turn, "%s stands on %s, facing %s", unit->name, ump_place_name(turn, to),
                 ump_facing_name(turn, unit->facing));
    if (traits(unit)->turned && of_type(turn, rules->units_moves_or_fires, unit))
        UMP_SAY_READING(turn, "3.7", "To turn is to move, so it cannot fire");
    enemy = ump_morschauser_contact(position, unit->side, to);
    if (enemy)
        UMP_SAY(turn, "4.1", "It is in contact with %s", enemy->name);
    return UMP_DONE;
}

static ump_next move(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    ump_unit *unit = ump_order_of(turn)->units[0];
    if (unit->side != position->active)
        ump_out_of_turn(turn, "7.4", "it is the move of %s", position->sides[position->active]);
    if (traits(unit)->moved)
        ump_out_of_turn(turn, ump_our_reading(turn, "7.4"), "%s has moved already", unit->name);
    if (traits(unit)->pinned)
        ump_out_of_turn(turn, "4.7.c", "%s was charged in square, and misses this move",
                        unit->name);
    if (!ump_morschauser_require_fielded(turn) || !ump_morschauser_require_facing(turn))
        return UMP_DONE;

    traits(unit)->turned = position->board && (traits(unit)->turned || !traits(unit)->moved);
    traits(unit)->moved = true;
    ump_ask(turn, "move", unit, NULL);
    ump_give(turn, "unit", traits(unit)->type);
    if (position->board)
        return move_on_board(turn, rules, unit);
    check_cut_off(turn, rules, unit, ump_passed(turn, "distance"));
    ump_give(turn, "distance", 0);
    ump_rule(turn);
    return UMP_DONE;
}

/* With no board, any commander on the field is taken to reach everyone. */
static bool is_linked(const ump_position *position, const ump_unit *unit, int link)
{
    UMP_EACH_UNIT(other, position) {
        if (other->side == unit->side && is_fielded(position, other) && !traits(other)->cut_off &&
            (!position->board || ump_range(position->board, unit->at, other->at) <= link))
            return true;
    }
    return false;
}

/* Our stand-in for 2.1. It is traced as a move begins, since units then move one at a time. */
void ump_morschauser_trace_command(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    if (ump_figure(turn, rules->command_chain) == CHAIN_OFF)
        return;
    int link = ump_figure(turn, rules->command_link);
    UMP_EACH_UNIT(unit, position) {
        traits(unit)->cut_off = unit->side == position->active && is_fielded(position, unit) &&
                                !of_type(turn, rules->units_commands, unit);
    }
    for (bool grew = true; grew;) {
        grew = false;
        UMP_EACH_UNIT(unit, position) {
            if (traits(unit)->cut_off && is_linked(position, unit, link)) {
                traits(unit)->cut_off = false;
                grew = true;
            }
        }
    }
    UMP_EACH_UNIT(unit, position) {
        if (of_type(turn, rules->units_nimble, unit)) /* light troops act on their own */
            traits(unit)->cut_off = false;
        if (traits(unit)->cut_off)
            UMP_SAY(turn, ump_by_figure(turn, rules->command_link),
                    "%s is outside the chain of command", unit->name);
    }
}

UMP_ORDER(ump_morschauser_order_move, "move", move);
