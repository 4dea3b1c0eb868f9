/* A player who closes to short range and fights. These are tactics, not rules. */
#include "game.h"

/* Moves outrank fire, since no unit moves once its side has fired. */
enum score { LISTED = 0, LAST_RESORT = 1, SHOOT = 1000, ADVANCE = 2000, CHARGE = 3000 };

/* How far its small arms carry, or UMP_UNSET if it has none. */
static int musket_reach(ump_play *play, const ump_unit *unit)
{
    int weapon = traits(unit)->weapon;
    return ump_given(weapon) ? UMP_CELL(play, weapons_long, weapon) : UMP_UNSET;
}

static int longest_shot(ump_play *play, const ump_unit *unit)
{
    return gun_reach(play, traits(unit)->gun, traits(unit)->howitzer ? SHELL : SOLID);
}

/* With no board, only the word `moved` says that a unit did. */
static void suggest_shooting(ump_play *play, int score, const ump_unit *unit, const ump_unit *enemy,
                             int shot, int pick)
{
    int verb = ump_given(shot) ? ARTILLERY : FIRE;
    ump_order *order = play->now.phase == MOVE_STEP
                           ? ump_suggest_last(play, score, verb, unit, enemy)
                           : ump_suggest(play, score, verb, unit, enemy);
    if (ump_given(shot))
        UMP_WITH(order, salvo, shot, shot);
    if (ump_given(pick))
        UMP_WITH(order, volley, pick, pick);
    /* It comes first in both records. */
    if (!play->board && play->now.phase == MOVING_FIRE_STEP)
        UMP_WITH(order, volley, moved, true);
}

static void suggest_shot(ump_play *play, const ump_unit *unit, const ump_unit *enemy, int shot,
                         int range)
{
    bool reaches = range <= gun_reach(play, traits(unit)->gun, shot) &&
                   (shot != SHELL || range >= UMP_FIGURE(play, howitzer_nearest));
    int score = reaches ? SHOOT - range / UMP_INCH + (shot == GRAPE) : LISTED;
    suggest_shooting(play, score, unit, enemy, shot, UMP_UNSET);
}

static void suggest_fire(ump_play *play, const ump_unit *unit)
{
    bool guns = has_guns(play, unit);
    int muskets = musket_reach(play, unit);
    int cannon = guns ? ump_max(longest_shot(play, unit), gun_reach(play, traits(unit)->gun, GRAPE))
                      : UMP_UNSET;
    if (!guns && !ump_given(muskets))
        return;
    UMP_EACH_ENEMY(enemy, play, unit, ump_max(muskets, cannon)) {
        int range = ump_given_or(ump_distance(play, unit, enemy), 0);
        if (guns && !traits(unit)->howitzer)
            suggest_shot(play, unit, enemy, GRAPE, range);
        if (guns)
            suggest_shot(play, unit, enemy, traits(unit)->howitzer ? SHELL : SOLID, range);
        if (range > muskets)
            continue;
        suggest_shooting(play, SHOOT - range / UMP_INCH, unit, enemy, UMP_UNSET, UMP_UNSET);
        if (ump_is_listing(play) && ump_tucker_picks_stands(play, unit))
            suggest_shooting(play, LISTED, unit, enemy, UMP_UNSET, 1);
    }
}

/* What a script lets the unit move, or else `by_figures`. */
static int pace(ump_play *play, const ump_unit *unit, bool combined, int by_figures)
{
    if (!UMP_IS_SCRIPTED(play, move))
        return by_figures;
    *UMP_ASK(play, move, unit, NULL) = (struct move){
        .unit = traits(unit)->type, .combined = combined, .state = condition_of(unit)};
    const struct allowed *allowed = UMP_FORESEE(play, move);
    return allowed ? allowed->allowance : by_figures;
}

static void suggest_advance(ump_play *play, const ump_unit *unit, const ump_unit *enemy)
{
    static const int veers[] = {0, 40, -40};
    enum { VEERS = sizeof veers / sizeof *veers };
    bool guns = has_guns(play, unit);
    int reach = guns ? longest_shot(play, unit) : ump_given_or(musket_reach(play, unit), 0);
    int gap = ump_distance(play, unit, enemy);
    int bearing = ump_bearing(play->board, unit->at, enemy->at, 1);
    bool turns = gap <= reach && !ump_faces(play, unit, enemy);
    ump_suggest(play, turns ? ADVANCE : LISTED, DEPLOY, unit, NULL)->facing = bearing;

    int full = ump_percent(UMP_CELL(play, units_move, traits(unit)->type),
                           UMP_CELL(play, conditions_move_percent, condition_of(unit)));
    int reduced =
        pace(play, unit, true, ump_percent(full, UMP_FIGURE(play, move_combined_percent)));
    full = pace(play, unit, false, full);
    bool fires = reach && gap - reduced <= reach;
    int distance = ump_min(fires ? reduced : full, gap - UMP_INCH);
    bool wanted = gap > (guns ? reach : reach / 2);
    if (distance <= 0 || (!wanted && !ump_is_listing(play)))
        return;
    /* A script may forbid the whole distance, or throw for less, so halves of it are tried next. */
    int lengths = UMP_IS_SCRIPTED(play, move) ? 5 : 1;
    for (int i = 0; i < lengths * VEERS; i++) {
        ump_place to = ump_ahead(play->board, unit->at, ump_turned(bearing, veers[i % VEERS]),
                                 distance >> i / VEERS);
        if (!ump_on_board(play->board, to))
            continue;
        ump_order *order = ump_suggest(play, wanted ? ADVANCE - 1 - i : LISTED, MOVE, unit, NULL);
        order->to = to;
        order->facing = bearing;
        if (fires)
            UMP_WITH_PASSED(order, move, combined, true);
    }
}

static void suggest_moves(ump_play *play, const ump_unit *unit)
{
    const ump_unit *nearest = ump_nearest_enemy(play, unit);
    if (!nearest)
        return;
    if (!fights(play, unit)) {
        ump_suggest(play, CHARGE, MOVE, unit, NULL);
        return;
    }
    /* A unit that rides farther than it shoots does better to charge. */
    int move = pace(play, unit, false, UMP_CELL(play, units_move, traits(unit)->type));
    if (!has_guns(play, unit) && musket_reach(play, unit) < move)
        UMP_EACH_ENEMY(enemy, play, unit, move)
            ump_suggest(play, CHARGE, MOVE, unit, enemy);
    suggest_advance(play, unit, nearest);
}

void ump_tucker_suggest(ump_play *play, ump_unit *unit)
{
    const struct traits *its = traits(unit);
    int phase = play->now.phase;
    if (phase == MELEE_STEP || !ump_in_field(play, unit))
        return;
    if (phase == ORDERS_STEP) {
        if (!ump_given(its->ordered))
            UMP_WITH(ump_suggest(play, LAST_RESORT, ORDER, unit, NULL), orders, task,
                     TO_MOVE_AND_FIRE);
        return;
    }
    if (phase == ACTIONS_STEP ? its->acted
                              : ump_is_active(play, unit) == (phase == DEFENSIVE_FIRE_STEP))
        return;
    if (phase == ACTIONS_STEP)
        ump_suggest(play, LAST_RESORT, DONE, unit, NULL);
    if ((phase == MOVE_STEP || phase == ACTIONS_STEP) && !its->moved)
        suggest_moves(play, unit);
    if (!its->full_move && its->stands_fired < stands_of(play, unit))
        suggest_fire(play, unit);
}
