/* Movement. A unit turns on its centre for nothing, and goes in a straight line. */
#include "game.h"

/* What stops a straight move, or NULL. Friends may be passed through, but not stood on. */
static const ump_unit *in_the_way(ump_play *play, const ump_unit *unit, ump_footprint end)
{
    ump_footprint start = end;
    start.centre = unit->at;
    bool leaves = !ump_on_board(play->board, end.centre);
    int distance = ump_range(play->board, unit->at, end.centre);
    int heading = ump_bearing(play->board, unit->at, end.centre, 1);
    UMP_EACH_UNIT(other, play) {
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

static void check_way(ump_play *play, const ump_unit *unit, ump_footprint end)
{
    const ump_unit *other = in_the_way(play, unit, end);
    if (other)
        ump_refuse(play, ump_house_rule, "%s would %s %s", unit->name,
                   ump_overlap(end, ump_footprint_of(other)) ? "overlap" : "run into", other->name);
    if (!ump_on_board(play->board, end.centre))
        ump_refuse(play, ump_house_rule, "%s would leave the table", unit->name);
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

static ump_footprint into_contact(ump_play *play, ump_footprint mover, const ump_unit *target)
{
    int heading = ump_bearing(play->board, mover.centre, target->at, 1);
    if (!ump_given(play->facing))
        mover.facing = facing_for_contact(mover, heading, target);
    int distance = ump_closing(mover, heading, ump_footprint_of(target));
    if (ump_given(distance))
        mover.centre = ump_ahead(play->board, mover.centre, heading, distance);
    else
        ump_refuse(play, ump_house_rule, "no straight move reaches %s", target->name);
    return mover;
}

/* Refuses a `distance` that is more than that. */
static int allowance(ump_play *play, const ump_unit *unit, bool combined, int distance)
{
    *UMP_ASK(play, move, unit, NULL) = (struct move){.unit = traits(unit)->type,
                                                     .distance = distance,
                                                     .combined = combined,
                                                     .state = condition_of(unit)};
    int most = UMP_RULE(play, move).allowance;
    distance = ump_given_or(UMP_PASSED(play, move)->distance, distance);
    if (distance > most && UMP_IS_SCRIPTED(play, move))
        ump_refuse(play, ump_by_script(play), "%g {inch|inches} is more than its move of %g",
                   ump_inches(distance), ump_inches(most));
    return most;
}

/* A full move straight away from the enemy, or as nearly so as there is room for. */
static ump_place refuge(ump_play *play, const ump_unit *unit, ump_footprint end,
                        const ump_unit *enemy, int distance)
{
    static const int veers[] = {0, 15, -15, 30, -30, 45, -45, 60, -60, 75, -75};
    int away = ump_bearing(play->board, enemy->at, unit->at, 1);
    for (size_t i = 0; i < sizeof veers / sizeof *veers; i++) {
        end.centre = ump_ahead(play->board, unit->at, ump_turned(away, veers[i]), distance);
        if (!in_the_way(play, unit, end))
            return end.centre;
    }
    return UMP_NOWHERE;
}

static void flee(ump_play *play, ump_unit *unit, ump_footprint shape, const ump_unit *enemy)
{
    ump_place end = refuge(play, unit, shape, enemy, allowance(play, unit, false, UMP_UNSET));
    UMP_EXPLAIN(play, ump_house_rule,
                "It runs from the nearest enemy, and veers round what is in its way");
    if (!ump_is_place(end)) {
        ump_announce(play, "%s is hemmed in, and stays where it is", unit->name);
    } else if (!ump_on_board(play->board, end)) {
        ump_announce(play, "%s runs off the table, and is lost", unit->name);
        ump_lose(play, unit, unit->strength);
        traits(unit)->owes_test = false;
    } else {
        ump_put(play, unit, end);
        unit->facing = shape.facing;
        ump_announce(play, "%s runs from %s to %s", unit->name, enemy->name,
                     ump_place_name(play, unit->at));
    }
}

static void move_on_table(ump_play *play, ump_unit *unit, ump_footprint end, bool deploys)
{
    bool runs = !fights(play, unit);
    const ump_unit *enemy = runs ? ump_nearest_enemy(play, unit) : NULL;
    bool has_goal = ump_is_place(play->to) || play->target;
    end.facing = ump_given_or(play->facing, end.facing);
    if (enemy && !has_goal && !deploys && !ump_is_place(play->at)) {
        flee(play, unit, end, enemy);
        return;
    }
    if (ump_is_place(play->at) || (ump_is_place(play->to) && play->target) ||
        (!has_goal && !deploys && !ump_given(play->facing)))
        ump_malformed(play, "needs either a place to go to or a unit to go at");
    if (play->target)
        ump_tucker_refuse_if_routed(play, unit, "charge");
    if (!runs && is_engaged(play, unit))
        ump_out_of_turn(play, ump_house_rule, "%s is held in a melee", unit->name);

    end.centre = ump_is_place(play->to) ? play->to : end.centre;
    if (play->target)
        end = into_contact(play, end, play->target);
    if (enemy && ump_range(play->board, end.centre, enemy->at) <=
                     ump_range(play->board, unit->at, enemy->at))
        ump_refuse(play, UMP_BY_CELL(play, conditions_fights, condition_of(unit)),
                   "%s is routed, and may only move away from %s", unit->name, enemy->name);
    ump_reaches(play, allowance(play, unit, deploys, ump_range(play->board, unit->at, end.centre)));
    check_way(play, unit, end);
    ump_put(play, unit, end.centre);
    unit->facing = end.facing;
    unit->width = end.width;
    unit->depth = end.depth;
    ump_announce(play, "It %s %s%s", deploys ? "deploys at" : "moves to",
                 ump_place_name(play, unit->at), is_engaged(play, unit) ? ", in contact" : "");
}

static ump_next carry_out(ump_play *play, ump_footprint shape, bool deploys)
{
    ump_unit *unit = play->unit;
    ump_tucker_may_move(play, unit);
    if (deploys)
        ump_tucker_refuse_if_routed(play, unit, "deploy");
    if (!ump_require_placed(play, unit))
        return UMP_DONE;
    if (play->board)
        move_on_table(play, unit, shape, deploys);
    else
        allowance(play, unit, deploys, UMP_UNSET);
    traits(unit)->moved = true;
    traits(unit)->full_move = !ump_given_or(UMP_PASSED(play, move)->combined, deploys);
    if (traits(unit)->full_move || traits(unit)->ordered == TO_MOVE || !ump_in_play(unit))
        ump_tucker_finish(play, unit);
    return UMP_DONE;
}

ump_next ump_tucker_order_move(ump_play *play)
{
    return carry_out(play, ump_footprint_of(play->unit), false);
}

ump_next ump_tucker_order_deploy(ump_play *play)
{
    const struct formation *formation = play->params;
    ump_unit *unit = play->unit;
    const ump_board *board = play->board;
    ump_footprint shape = ump_footprint_of(unit);
    if (!ump_given(formation->ranks))
        return carry_out(play, shape, true);

    int stands = stands_of(play, unit);
    if (formation->ranks > stands)
        return ump_refuse(play, NULL, "%s has only %d {stand|stands}", unit->name, stands);
    if (board) {
        /* Each stand keeps the size that it had at full strength. */
        int full = ump_pieces(unit->full, figures_per_stand(play, unit));
        int old_files = ump_pieces(full, traits(unit)->ranks);
        int files = ump_pieces(full, formation->ranks);
        long long width = (long long)unit->width * files / old_files;
        long long depth =
            (long long)unit->depth * ump_pieces(full, files) / ump_pieces(full, old_files);
        if (width > board->width || depth > board->height)
            return ump_refuse(play, NULL, "%s would be too large for the table", unit->name);
        shape.width = ump_max((int)width, UMP_INCH / 10);
        shape.depth = ump_max((int)depth, UMP_INCH / 10);
    }
    traits(unit)->ranks = formation->ranks;
    return carry_out(play, shape, true);
}
