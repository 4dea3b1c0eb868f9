/* Shot along a line: section 5. */
#include "game.h"

UMP_RECORD(loading, shot);

/* The last square that a shot can reach before shelter (5.4) or the edge of the board. */
int ump_morschauser_open_to(const ump_board *board, ump_place from, int heading)
{
    for (int range = 0;; range++) {
        ump_place place = ump_ahead(board, from, heading, range + 1);
        if (!ump_on_board(board, place) || ump_morschauser_shelters(board, place))
            return range;
    }
}

/* Friend or foe, but not a prisoner. */
static ump_unit *in_line(const ump_position *position, const ump_unit *gun, int heading, int range)
{
    ump_unit *unit = ump_unit_at(position, ump_ahead(position->board, gun->at, heading, range));
    return unit && ump_in_play(unit) ? unit : NULL;
}

/* The resolver knows one target. Here any unit may be under the ball, so they share the throw. */
static void round_shot(ump_turn *turn, const struct rules *rules, const ump_unit *gun, int heading,
                       int aim)
{
    const ump_position *position = ump_position_of(turn);
    if (!ump_morschauser_may_aim(turn, rules, aim))
        return;
    UMP_SAY(turn, "5.3", "%s aims %d {square|squares} to the %s", gun->name, aim,
            ump_facing_name(turn, heading));
    struct ball ball = ump_morschauser_throw_ball(turn, rules, aim);
    int open = ump_morschauser_open_to(position->board, gun->at, heading);
    bool struck = false;
    for (int range = ump_max(ball.first, 1); range <= ump_min(ball.last, open); range++) {
        ump_unit *unit = in_line(position, gun, heading, range);
        if (!unit)
            continue;
        UMP_SAY(turn, "5.6", "It strikes %s on %s, and a hit kills", unit->name,
                ump_place_name(turn, unit->at));
        ump_announce(turn, "%s kills %s", gun->name, unit->name);
        ump_lose(unit, unit->strength);
        struck = true;
    }
    ump_place stop = ump_ahead(position->board, gun->at, heading, open + 1);
    if (ball.lands > open && ump_on_board(position->board, stop))
        UMP_SAY_READING(turn, "5.4", "The ground at %s stops it", ump_place_name(turn, stop));
    else if (ball.lands > open)
        UMP_SAY(turn, ump_our_reading(turn, "5.5"), "It leaves the board");
    if (!struck)
        ump_announce(turn, "%s hits nothing", gun->name);
}

/* The gunner is asked only if the range gives him a choice. */
static int choose_shot(ump_turn *turn, const struct rules *rules, const struct loading *loading,
                       int range)
{
    unsigned allowed = 1U << ROUND;
    if (ump_given(loading->shot))
        return loading->shot;
    if (ump_given(ump_passed(turn, "aim")))
        return ROUND;
    allowed |= range == ump_figure(turn, rules->gun_grape_range) ? 1U << GRAPE : 0;
    allowed |= range == ump_figure(turn, rules->gun_canister_range) ? 1U << CANISTER : 0;
    return allowed == 1U << ROUND ? ROUND : ump_choice(turn, &loading->shot, allowed);
}

static void strike(ump_turn *turn, ump_unit *target, ump_place back)
{
    ump_rule(turn);
    int state = ump_ruled(turn, "defender_state");
    if (state == UMP_ELIMINATED || ump_ruled(turn, "defender_losses")) {
        ump_lose(target, target->strength);
    } else if (state == UMP_RETREATS) {
        ump_morschauser_fall_back(turn, target, back);
    } else if (state == UMP_SURRENDERS) { /* there is no attacker to stand behind */
        target->state = UMP_SURRENDERS;
        target->at = UMP_NOWHERE;
    }
}

static ump_next close_shot(ump_turn *turn, const struct rules *rules, int shot, int heading,
                           int range)
{
    const ump_position *position = ump_position_of(turn);
    const ump_unit *gun = ump_order_of(turn)->units[0];
    const char *rule = shot == GRAPE ? "5.7" : "5.8";
    ump_unit *target = in_line(position, gun, heading, range);
    if (!target || target->side == gun->side)
        return ump_forbid(turn, ump_our_reading(turn, rule), "there is no enemy on that square");
    for (int nearer = 1; nearer < range; nearer++) {
        const ump_unit *screen = in_line(position, gun, heading, nearer);
        if (screen)
            return ump_forbid(turn, ump_our_reading(turn, rule), "%s is in the way", screen->name);
    }
    int open = ump_morschauser_open_to(position->board, gun->at, heading);
    ump_place back = ump_morschauser_way_back(position, target->at, heading,
                                              ump_figure(turn, rules->gun_grape_pushes));
    ump_ask(turn, "artillery", gun, target);
    ump_give(turn, "shot", shot);
    ump_give(turn, "range", range);
    ump_give(turn, "obstacle", open < range ? open + 1 : UMP_UNSET);
    ump_give(turn, "defender_blocked", shot == GRAPE && !ump_given(back.x));
    strike(turn, target, back);
    return UMP_DONE;
}

static ump_next shoot_on_board(ump_turn *turn, const struct rules *rules,
                               const struct loading *loading)
{
    const ump_board *board = ump_position_of(turn)->board;
    const ump_order *order = ump_order_of(turn);
    const ump_unit *gun = order->units[0];
    ump_place mark = order->target_count ? order->targets[0]->at : order->at;
    if (!ump_given(mark.x))
        return ump_malformed(turn, "needs a unit or a square to fire at");
    int heading = ump_straight_to(board, gun->at, mark);
    if (!ump_given(heading))
        return ump_forbid(turn, "5.1", "%s is on no rank, file or diagonal from %s",
                          ump_place_name(turn, mark), gun->name);

    int range = ump_range(board, gun->at, mark);
    int shot = choose_shot(turn, rules, loading, order->target_count ? range : UMP_UNSET);
    if (shot != ROUND)
        return close_shot(turn, rules, shot, heading, range);
    round_shot(turn, rules, gun, heading, ump_passed_or(turn, "aim", range));
    return UMP_DONE;
}

static ump_next shoot(ump_turn *turn, const struct rules *rules, const struct loading *loading)
{
    const ump_position *position = ump_position_of(turn);
    const ump_order *order = ump_order_of(turn);
    ump_unit *gun = order->units[0];
    if (!of_type(turn, rules->units_gun, gun))
        return ump_forbid(turn, ump_by_cell(turn, rules->units_gun, traits(gun)->type),
                          "%s is not a gun", gun->name);
    if (gun->side != position->active)
        ump_out_of_turn(turn, "5.2", "guns fire only at the end of their own side's move");
    if (traits(gun)->fired)
        ump_out_of_turn(turn, ump_our_reading(turn, "5.2"), "%s has fired already", gun->name);
    if (!ump_morschauser_require_fielded(turn))
        return UMP_DONE;
    traits(gun)->fired = true;
    if (position->board)
        return shoot_on_board(turn, rules, loading);

    if (!order->target_count || ump_passed(turn, "depth") > 1)
        return ump_malformed(turn,
                             "needs one target; enter any other unit that is hit with 'loss'");
    int range = ump_passed(turn, "range");
    int shot = choose_shot(turn, rules, loading, range);
    ump_ask(turn, "artillery", gun, order->targets[0]);
    ump_give(turn, "shot", shot);
    ump_give(turn, "aim", shot == ROUND ? range : UMP_UNSET);
    strike(turn, order->targets[0], UMP_NOWHERE);
    return UMP_DONE;
}

UMP_ORDER_WITH(ump_morschauser_order_shoot, "shoot", shoot, loading);
