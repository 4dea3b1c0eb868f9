/* Movement. A unit turns on its centre for nothing, and goes in a straight line. */
#include "game.h"

UMP_RECORD(formation, ranks);

/* What stops a straight move, or NULL. Friends may be passed through, but not stood on. */
static const ump_unit *in_the_way(const ump_position *position, const ump_unit *unit,
                                  ump_footprint end)
{
    ump_footprint start = end;
    start.centre = unit->at;
    bool leaves = !ump_on_board(position->board, end.centre);
    int distance = ump_range(position->board, unit->at, end.centre);
    int heading = ump_bearing(position->board, unit->at, end.centre, 1);
    UMP_EACH_UNIT(other, position) {
        if (other == unit || !ump_on_map(other))
            continue;
        ump_footprint there = ump_footprint_of(other);
        int contact = other->side == unit->side ? UMP_UNSET : ump_closing(start, heading, there);
        /* The heading is in whole degrees, which may put a contact a little early. */
        if ((!leaves && ump_overlap(end, there)) ||
            (ump_given(contact) && contact + UMP_INCH / 10 < distance))
            return other;
    }
    return NULL;
}

static void check_way(ump_turn *turn, const ump_unit *unit, ump_footprint end)
{
    const ump_position *position = ump_position_of(turn);
    const ump_unit *other = in_the_way(position, unit, end);
    if (other)
        ump_forbid(turn, ump_house_rule, "%s would %s %s", unit->name,
                   ump_overlap(end, ump_footprint_of(other)) ? "overlap" : "run into", other->name);
    if (!ump_on_board(position->board, end.centre))
        ump_forbid(turn, ump_house_rule, "%s would leave the table", unit->name);
}

static int squared_to(const ump_unit *target, int facing)
{
    return ump_turned(target->facing, (ump_turned(facing, -target->facing) + 45) / 90 * 90);
}

/* It squares up to the side that it comes at, so that stands meet face to face. If it is too close
 * to turn so far, it turns as little as it can. */
static int facing_for_contact(ump_footprint mover, int heading, const ump_unit *target)
{
    const int facings[] = {squared_to(target, heading), squared_to(target, mover.facing)};
    for (int i = 0; i < 2; i++) {
        ump_footprint turned = mover;
        turned.facing = facings[i];
        if (!ump_overlap(turned, ump_footprint_of(target)))
            return turned.facing;
    }
    return mover.facing;
}

static ump_footprint into_contact(ump_turn *turn, ump_footprint mover, const ump_unit *target)
{
    const ump_board *board = ump_position_of(turn)->board;
    int heading = ump_bearing(board, mover.centre, target->at, 1);
    if (!ump_given(ump_order_of(turn)->facing))
        mover.facing = facing_for_contact(mover, heading, target);
    int distance = ump_closing(mover, heading, ump_footprint_of(target));
    if (ump_given(distance))
        mover.centre = ump_ahead(board, mover.centre, heading, distance);
    else
        ump_forbid(turn, ump_house_rule, "no straight move reaches %s", target->name);
    return mover;
}

static void ask_allowance(ump_turn *turn, ump_unit *unit, bool combined, int distance)
{
    ump_ask(turn, "move", unit, NULL);
    ump_give(turn, "unit", traits(unit)->type);
    ump_give(turn, "distance", distance);
    ump_give(turn, "combined", combined);
    ump_give(turn, "state", ump_tucker_condition_of(unit));
    ump_rule(turn);
}

/* A full move straight away from the enemy, or as nearly so as there is room for. */
static ump_place refuge(const ump_position *position, const ump_unit *unit, ump_footprint end,
                        const ump_unit *enemy, int distance)
{
    static const int veers[] = {0, 15, -15, 30, -30, 45, -45, 60, -60, 75, -75};
    int away = ump_bearing(position->board, enemy->at, unit->at, 1);
    for (size_t i = 0; i < sizeof veers / sizeof *veers; i++) {
        end.centre = ump_ahead(position->board, unit->at, ump_turned(away, veers[i]), distance);
        if (!in_the_way(position, unit, end))
            return end.centre;
    }
    return UMP_NOWHERE;
}

static void flee(ump_turn *turn, ump_unit *unit, ump_footprint shape, const ump_unit *enemy)
{
    const ump_position *position = ump_position_of(turn);
    ask_allowance(turn, unit, false, UMP_UNSET);
    ump_place end = refuge(position, unit, shape, enemy, ump_ruled(turn, "allowance"));
    UMP_SAY(turn, ump_house_rule,
            "It runs from the nearest enemy, and veers round what is in its way");
    if (!ump_given(end.x)) {
        ump_announce(turn, "%s is hemmed in, and stays where it is", unit->name);
    } else if (!ump_on_board(position->board, end)) {
        ump_announce(turn, "%s runs off the table, and is lost", unit->name);
        ump_lose(unit, unit->strength);
        traits(unit)->owes_test = false;
    } else {
        unit->at = end;
        unit->facing = shape.facing;
        ump_announce(turn, "%s runs from %s to %s", unit->name, enemy->name,
                     ump_place_name(turn, unit->at));
    }
}

static void move_on_table(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                          ump_footprint end, bool deploys)
{
    const ump_position *position = ump_position_of(turn);
    const ump_order *order = ump_order_of(turn);
    const ump_unit *enemy = ump_nearest_enemy(position, unit->side, unit->at);
    bool runs = !ump_tucker_fights(turn, rules, unit);
    bool has_goal = ump_given(order->to.x) || order->target_count;
    end.facing = ump_given(order->facing) ? order->facing : end.facing;
    if (runs && enemy && !has_goal && !deploys && !ump_given(order->at.x)) {
        flee(turn, unit, end, enemy);
        return;
    }
    if (ump_given(order->at.x) || (ump_given(order->to.x) && order->target_count) ||
        (!has_goal && !deploys && !ump_given(order->facing)))
        ump_malformed(turn, "needs either a place to go to or a unit to go at");
    if (runs && order->target_count)
        ump_forbid(turn, ump_tucker_rout_rule(turn, rules, unit), "%s is routed, and cannot charge",
                   unit->name);
    if (!runs && ump_tucker_engaged(position, unit))
        ump_out_of_turn(turn, ump_house_rule, "%s is held in a melee", unit->name);

    end.centre = ump_given(order->to.x) ? order->to : end.centre;
    if (order->target_count)
        end = into_contact(turn, end, order->targets[0]);
    if (runs && enemy &&
        ump_range(position->board, end.centre, enemy->at) <=
            ump_range(position->board, unit->at, enemy->at))
        ump_forbid(turn, ump_tucker_rout_rule(turn, rules, unit),
                   "%s is routed, and may only move away from %s", unit->name, enemy->name);
    ask_allowance(turn, unit, deploys, ump_range(position->board, unit->at, end.centre));
    check_way(turn, unit, end);
    unit->at = end.centre;
    unit->facing = end.facing;
    unit->width = end.width;
    unit->depth = end.depth;
    ump_announce(turn, "It %s %s%s", deploys ? "deploys at" : "moves to",
                 ump_place_name(turn, unit->at),
                 ump_tucker_engaged(position, unit) ? ", in contact" : "");
}

static ump_next carry_out(ump_turn *turn, const struct rules *rules, ump_footprint shape,
                          bool deploys)
{
    ump_unit *unit = ump_order_of(turn)->units[0];
    ump_tucker_may_move(turn, rules, unit);
    if (deploys && !ump_tucker_fights(turn, rules, unit))
        ump_forbid(turn, ump_tucker_rout_rule(turn, rules, unit), "%s is routed, and cannot deploy",
                   unit->name);
    if (!ump_require_placed(turn, unit))
        return UMP_DONE;
    if (ump_position_of(turn)->board)
        move_on_table(turn, rules, unit, shape, deploys);
    else
        ask_allowance(turn, unit, deploys, UMP_UNSET);
    traits(unit)->moved = true;
    traits(unit)->full_move = !ump_passed_or(turn, "combined", deploys);
    if (traits(unit)->full_move || traits(unit)->ordered == TO_MOVE || !ump_in_play(unit))
        ump_tucker_finish(turn, unit);
    return UMP_DONE;
}

static ump_next move(ump_turn *turn, const struct rules *rules)
{
    return carry_out(turn, rules, ump_footprint_of(ump_order_of(turn)->units[0]), false);
}

static ump_next deploy(ump_turn *turn, const struct rules *rules, const struct formation *formation)
{
    ump_unit *unit = ump_order_of(turn)->units[0];
    const ump_board *board = ump_position_of(turn)->board;
    ump_footprint shape = ump_footprint_of(unit);
    if (!ump_given(formation->ranks))
        return carry_out(turn, rules, shape, true);

    int stands = ump_tucker_stands(turn, rules, unit);
    if (formation->ranks > stands)
        return ump_forbid(turn, NULL, "%s has only %d {stand|stands}", unit->name, stands);
    if (board) {
        /* Each stand keeps the size that it had at full strength. */
        int full = ump_pieces(unit->full, ump_tucker_per_stand(turn, rules, unit));
        int old_files = ump_pieces(full, traits(unit)->ranks);
        int files = ump_pieces(full, formation->ranks);
        long long width = (long long)unit->width * files / old_files;
        long long depth =
            (long long)unit->depth * ump_pieces(full, files) / ump_pieces(full, old_files);
        if (width > board->width || depth > board->height)
            return ump_forbid(turn, NULL, "%s would be too large for the table", unit->name);
        shape.width = ump_max((int)width, UMP_INCH / 10);
        shape.depth = ump_max((int)depth, UMP_INCH / 10);
    }
    traits(unit)->ranks = formation->ranks;
    return carry_out(turn, rules, shape, true);
}

UMP_ORDER(ump_tucker_order_move, "move", move);
UMP_ORDER_WITH(ump_tucker_order_deploy, "deploy", deploy, formation);
