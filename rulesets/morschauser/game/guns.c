/* Shot along a line: section 5. */
#include "game.h"

/* The last square that a shot can reach before shelter (5.4) or the edge of the board. */
int ump_morschauser_open_to(const ump_board *board, ump_place from, int heading)
{
    for (int range = 0;; range++) {
        ump_place place = ump_ahead(board, from, heading, range + 1);
        if (!ump_on_board(board, place) || ump_morschauser_shelters(board, place))
            return range;
    }
}

void ump_morschauser_shot_places(ump_play *play, ump_unit *unit)
{
    int longest =
        ump_on_map(unit) && OF_TYPE(play, gun, unit) ? UMP_FIGURE(play, gun_longest_aim) : 0;
    for (int heading = 0; heading < FULL_CIRCLE; heading += QUARTER / 2)
        for (int range = 1; range <= longest; range++)
            ump_consider(play, ump_ahead(play->board, unit->at, heading, range));
}

/* Friend or foe, but not a prisoner. */
static ump_unit *in_line(ump_play *play, int heading, int range)
{
    ump_unit *unit = ump_unit_at(play, ump_ahead(play->board, play->unit->at, heading, range));
    return unit && ump_in_play(unit) ? unit : NULL;
}

static ump_next strike(ump_play *play, ump_unit *target, ump_place back)
{
    struct effect effect = UMP_RULE(play, artillery);
    if (effect.defender_state == UMP_ELIMINATED || effect.defender_losses) {
        ump_lose(play, target, target->strength);
    } else if (effect.defender_state == UMP_RETREATS) {
        ump_morschauser_fall_back(play, target, back);
    } else if (effect.defender_state == UMP_SURRENDERS) { /* no attacker to stand behind */
        target->state = UMP_SURRENDERS;
        ump_put(play, target, UMP_NOWHERE);
    }
    return UMP_DONE;
}

static void ask_about_ball(ump_play *play, const ump_unit *target, int aim, int range, int open)
{
    struct shot *shot = UMP_ASK(play, artillery, play->unit, target);
    shot->shot = ROUND;
    shot->aim = aim;
    shot->range = range;
    shot->obstacle = open < range ? open + 1 : UMP_UNSET;
}

/* A script rules on the unit that is fired at, and on any other that is under the ball. */
static ump_next scripted_round_shot(ump_play *play, const ump_unit *gun, int heading, int aim)
{
    int open = ump_morschauser_open_to(play->board, gun->at, heading);
    int mark = ump_range(play->board, gun->at, play->target ? play->target->at : play->at);
    ask_about_ball(play, play->target, aim, mark, open);
    if (ump_is_forbidden(play))
        (void)UMP_RULE(play, artillery);
    struct ball ball = ump_morschauser_throw_ball(play->run, play->rules, aim);
    bool has_ruled = false;
    /* From the far end, so that a unit which is driven back is not met again. */
    for (int range = ump_max(mark, ump_min(ball.last, open)); range > 0; range--) {
        ump_unit *unit = in_line(play, heading, range);
        if (!unit || (range != mark && (range < ball.first || range > ump_min(ball.last, open))))
            continue;
        ump_place back =
            ump_morschauser_way_back(play, unit->at, heading, UMP_FIGURE(play, gun_grape_pushes));
        ask_about_ball(play, unit, aim, range, open);
        ump_share_throw(play, ball.die);
        ump_let_lapse(play);
        strike(play, unit, back);
        has_ruled = true;
    }
    if (!has_ruled)
        ump_announce(play, "%s hits nothing", gun->name);
    return UMP_DONE;
}

/* The resolver knows one target. Here any unit may be under the ball, so they share the throw. */
static ump_next round_shot(ump_play *play, const ump_unit *gun, int heading, int aim)
{
    if (!ump_morschauser_may_aim(play->run, play->rules, aim))
        return UMP_DONE;
    UMP_EXPLAIN(play, "5.3", "%s aims %d {square|squares} to the %s", gun->name, aim,
                ump_facing_name(play, heading));
    if (UMP_IS_SCRIPTED(play, artillery))
        return scripted_round_shot(play, gun, heading, aim);
    struct ball ball = ump_morschauser_throw_ball(play->run, play->rules, aim);
    int open = ump_morschauser_open_to(play->board, gun->at, heading);
    bool struck = false;
    for (int range = ump_max(ball.first, 1); range <= ump_min(ball.last, open); range++) {
        ump_unit *unit = in_line(play, heading, range);
        if (!unit)
            continue;
        UMP_EXPLAIN(play, "5.6", "It strikes %s on %s, and a hit kills", unit->name,
                    ump_place_name(play, unit->at));
        ump_announce(play, "%s kills %s", gun->name, unit->name);
        ump_lose(play, unit, unit->strength);
        struck = true;
    }
    ump_place stop = ump_ahead(play->board, gun->at, heading, open + 1);
    if (ball.lands > open && ump_on_board(play->board, stop))
        UMP_EXPLAIN(play, ump_reading(play, "5.4"), "The ground at %s stops it",
                    ump_place_name(play, stop));
    else if (ball.lands > open)
        UMP_EXPLAIN(play, ump_reading(play, "5.5"), "It leaves the board");
    if (!struck)
        ump_announce(play, "%s hits nothing", gun->name);
    return UMP_DONE;
}

/* The gunner is asked only if the range gives him a choice. */
static int choose_shot(ump_play *play, int range)
{
    const struct loading *loading = play->params;
    if (ump_given(loading->shot) || ump_given(UMP_PASSED(play, artillery)->aim))
        return ump_given_or(loading->shot, ROUND);
    unsigned allowed = 1U << ROUND;
    allowed |= range == UMP_FIGURE(play, gun_grape_range) ? 1U << GRAPE : 0;
    allowed |= range == UMP_FIGURE(play, gun_canister_range) ? 1U << CANISTER : 0;
    return allowed == 1U << ROUND ? ROUND : ump_choice(play->run, &loading->shot, allowed);
}

static ump_next close_shot(ump_play *play, const ump_unit *gun, int load, int heading, int range)
{
    const char *rule = load == GRAPE ? "5.7" : "5.8";
    ump_unit *target = in_line(play, heading, range);
    if (!target || target->side == gun->side)
        return ump_refuse(play, ump_reading(play, rule), "there is no enemy on that square");
    for (int nearer = 1; nearer < range; nearer++) {
        const ump_unit *screen = in_line(play, heading, nearer);
        if (screen)
            return ump_refuse(play, ump_reading(play, rule), "%s is in the way", screen->name);
    }
    int open = ump_morschauser_open_to(play->board, gun->at, heading);
    ump_place back =
        ump_morschauser_way_back(play, target->at, heading, UMP_FIGURE(play, gun_grape_pushes));
    struct shot *shot = UMP_ASK(play, artillery, gun, target);
    shot->shot = load;
    shot->range = range;
    shot->obstacle = open < range ? open + 1 : UMP_UNSET;
    shot->defender_blocked = load == GRAPE && !ump_is_place(back);
    return strike(play, target, back);
}

static ump_next shoot_on_board(ump_play *play, const ump_unit *gun)
{
    ump_place mark = play->target ? play->target->at : play->at;
    if (!ump_is_place(mark))
        return ump_malformed(play, "needs a unit or a square to fire at");
    int heading = ump_straight_to(play->board, gun->at, mark);
    if (!ump_given(heading))
        return ump_refuse(play, "5.1", "%s is on no rank, file or diagonal from %s",
                          ump_place_name(play, mark), gun->name);

    int range = ump_range(play->board, gun->at, mark);
    int load = choose_shot(play, play->target ? range : UMP_UNSET);
    if (load != ROUND)
        return close_shot(play, gun, load, heading, range);
    return round_shot(play, gun, heading, ump_given_or(UMP_PASSED(play, artillery)->aim, range));
}

ump_next ump_morschauser_order_shoot(ump_play *play)
{
    ump_unit *gun = play->unit;
    if (!OF_TYPE(play, gun, gun))
        return ump_refuse(play, UMP_BY_CELL(play, units_gun, traits(gun)->type), "%s is not a gun",
                          gun->name);
    if (!ump_is_active(play, gun))
        ump_out_of_turn(play, "5.2", "guns fire only at the end of their own side's move");
    if (traits(gun)->fired)
        ump_out_of_turn(play, ump_reading(play, "5.2"), "%s has fired already", gun->name);
    if (!ump_morschauser_require_fielded(play))
        return UMP_DONE;
    traits(gun)->fired = true;
    if (play->board)
        return shoot_on_board(play, gun);

    const struct shot *told = UMP_PASSED(play, artillery);
    if (!play->target || told->depth > 1)
        return ump_malformed(play,
                             "needs one target; enter any other unit that is hit with 'loss'");
    struct shot *shot = UMP_ASK(play, artillery, gun, play->target);
    shot->shot = choose_shot(play, told->range);
    shot->aim = shot->shot == ROUND ? told->range : UMP_UNSET;
    return strike(play, play->target, UMP_NOWHERE);
}
