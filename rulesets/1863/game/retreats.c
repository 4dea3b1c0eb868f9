/* Retreats (8.51) and routs (8.74). */
#include "game.h"

/* Leaders go with the last unit that gives up their hex. */
static void fall_back(ump_play *play, ump_unit *unit, ump_place hex, int facing)
{
    ump_place from = unit->at;
    ump_1863_arrive(play, unit, hex, facing);
    if (ump_1863_troops_in(play, unit->side, from).count)
        return;
    UMP_EACH_UNIT(leader, play)
        if (leader->side == unit->side && ump_stands_at(leader, from))
            ump_put(play, leader, hex);
}

static ump_next cut_off(ump_play *play, ump_unit *unit)
{
    ump_place hex = unit->at;
    UMP_EXPLAIN(play, ump_house_rule, "A unit that cannot give ground as it must is lost");
    ump_announce(play, "%s has no way back, and is eliminated", unit->name);
    ump_lose(play, unit, unit->strength);
    ump_1863_overrun(play, unit->side, hex);
    return UMP_DONE;
}

static bool has_way_back(struct march *march)
{
    for (int facing = 0; facing < 360; facing += 60)
        if (ump_1863_can_step(march, ump_ahead(march->play->board, march->unit->at, facing, 1)))
            return true;
    return false;
}

bool ump_1863_can_retreat(ump_play *play, ump_unit *unit)
{
    struct march march;
    ump_1863_survey(&march, play, unit, FALLING_BACK);
    return has_way_back(&march);
}

ump_next ump_1863_order_retreat(ump_play *play)
{
    ump_unit *unit = play->unit;
    UMP_FIGURE(play, game_sequence);
    if (unit->state != UMP_RETREATS)
        ump_out_of_turn(play, ump_house_rule, "%s owes no retreat", unit->name);
    else
        unit->state = traits(unit)->disordered ? UMP_DISORGANIZED : UMP_HOLDS;
    traits(unit)->disordered = false;
    if (!play->board || !ump_is_placed(unit))
        return UMP_DONE;
    struct march march;
    ump_1863_survey(&march, play, unit, FALLING_BACK);
    if (!has_way_back(&march))
        return cut_off(play, unit);
    if (!ump_is_place(play->to))
        return ump_malformed(play, "needs a hex");
    if (!ump_1863_can_step(&march, play->to))
        return ump_refuse(play, ump_house_rule,
                          "a retreat is to an adjacent hex with room, no enemy, and no enemy zone "
                          "of control unless a friend is there");
    fall_back(play, unit, play->to, ump_straight_to(play->board, unit->at, play->to));
    UMP_EXPLAIN(play, "8.51", "It faces the way it went, until it can next move");
    ump_announce(play, "%s retreats to %s, facing %s", unit->name, ump_place_name(play, play->to),
                 ump_facing_name(play, unit->facing));
    return UMP_DONE;
}

/* Every adjacent hex, with a preference for those that are clear of enemy zones of control. */
void ump_1863_owe_retreat(ump_play *play, ump_unit *unit)
{
    struct march march;
    ump_1863_survey(&march, play, unit, FALLING_BACK);
    if (!has_way_back(&march)) {
        ump_owe(play, 0, ORDER_RETREAT, unit, NULL);
        return;
    }
    for (int facing = 0; facing < 360; facing += 60) {
        ump_place hex = ump_ahead(play->board, unit->at, facing, 1);
        if (ump_on_board(play->board, hex))
            ump_owe(play, !(meets_in(&march, hex) & ZONES), ORDER_RETREAT, unit, NULL)->to = hex;
    }
}

/* Of the Entrance Hexes that are nearest the unit, the one nearest `hex`, if it has any. */
static ump_place entrance_for(const ump_board *board, const ump_unit *unit, ump_place hex)
{
    ump_place best = UMP_NOWHERE;
    for (int i = 0; i < board->site_count; i++) {
        ump_site site = board->sites[i];
        if (site.kind != ENTRANCE || site.side != unit->side)
            continue;
        int further = ump_is_place(best) ? ump_range(board, unit->at, site.place) -
                                               ump_range(board, unit->at, best)
                                         : -1;
        if (further < 0 ||
            (further == 0 && ump_range(board, hex, site.place) < ump_range(board, hex, best)))
            best = site.place;
    }
    return best;
}

static int way_to_go(const ump_board *board, const ump_unit *unit, ump_place hex)
{
    ump_place entrance = entrance_for(board, unit, hex);
    return ump_is_place(entrance) ? ump_range(board, hex, entrance) : 0;
}

/* The stride that ends nearest the entrance, and then the cheapest (Berg's ruling). The owner's
 * hex wins a tie. It may go sideways, but never ends further off than it began (8.74). The start
 * counts only if there is nowhere else, or the unit is there already. */
static ump_stride end_of_rout(ump_play *play, ump_unit *unit, ump_place chosen)
{
    struct march march;
    ump_1863_survey(&march, play, unit, FALLING_BACK);
    ump_1863_find_paths(&march);
    ump_stride best = march.strides[0];
    int at_first = way_to_go(play->board, unit, unit->at);
    int least = INT_MAX;
    for (int i = 1; at_first && i < march.stride_count; i++) {
        ump_stride stride = march.strides[i];
        int left = way_to_go(play->board, unit, stride.place);
        if (left > at_first || (left && !ump_1863_has_room(play, unit, stride.place)))
            continue;
        int worse = left != least ? left - least : stride.cost - best.cost;
        if (worse < 0 || (worse == 0 && ump_same_place(stride.place, chosen))) {
            best = stride;
            least = left;
        }
    }
    return best;
}

static void leave_map(ump_play *play, ump_unit *unit)
{
    UMP_EXPLAIN(play, "Berg's rulings", "A unit can rout off the map");
    ump_announce(play, "%s routs off the map", unit->name);
    ump_lose(play, unit, unit->strength);
}

void ump_1863_rout(ump_play *play, ump_unit *unit, ump_place chosen)
{
    traits(unit)->must_rout = false;
    if (!play->board || !ump_on_map(unit))
        return;
    ump_stride end = end_of_rout(play, unit, chosen);
    ump_place entrance = entrance_for(play->board, unit, end.place);
    if (!ump_is_place(entrance)) {
        UMP_EXPLAIN(play, ump_house_rule,
                    "Its side has no Entrance Hex on this map, so it goes at once");
        leave_map(play, unit);
        return;
    }
    UMP_SAY_READING(play->run, "8.74", "The nearest Entrance Hex is %s, counted in hexes",
                    ump_place_name(play, entrance));
    bool trapped = end.previous < 0 && !ump_same_place(end.place, entrance);
    if (trapped && ump_is_place(chosen)) {
        ump_refuse(play, "8.74", "%s must go towards that hex, and every way is barred",
                   unit->name);
    } else if (ump_is_place(chosen) && !ump_same_place(chosen, end.place)) {
        ump_refuse(play, ump_reading(play, "8.74"),
                   "%s makes for its nearest Entrance Hex by the easiest way, as to %s", unit->name,
                   ump_place_name(play, end.place));
    } else if (ump_same_place(end.place, entrance)) {
        leave_map(play, unit);
    } else if (trapped) {
        UMP_EXPLAIN(play, "8.74", "It must go towards that hex, and cannot");
        cut_off(play, unit);
    } else {
        fall_back(play, unit, end.place, ump_bearing(play->board, end.place, entrance, 60));
        ump_announce(play, "%s routs to %s", unit->name, ump_place_name(play, end.place));
    }
}

ump_next ump_1863_order_rout(ump_play *play)
{
    const struct rout_order *order = play->params;
    ump_unit *unit = play->unit;
    UMP_FIGURE(play, game_sequence);
    if (!is_foot_or_horse(play, unit))
        return ump_refuse(play,
                          is_combat_unit(unit) ? ump_reading(play, "Unit morale") : ump_house_rule,
                          "only infantry and cavalry rout");
    if (play->board && order->off)
        return ump_malformed(play, "takes 'off' only in a game with no board");
    if (unit->state != UMP_ROUTED || (play->board && !traits(unit)->must_rout))
        ump_out_of_turn(play, ump_house_rule, "%s owes no rout move", unit->name);
    unit->state = UMP_ROUTED;
    ump_1863_rout(play, unit, play->to);
    if (order->off)
        leave_map(play, unit);
    return UMP_DONE;
}
