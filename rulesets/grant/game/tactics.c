/* A player who closes with the nearest enemy and fights. No rule depends on these numbers. */
#include "game.h"

enum { LISTED = 0, ADVANCE = 100, CROSS = 200, ATTACK = 1000 };

/* A line stops to fire at this range. */
enum { FIRING_RANGE = 7 * UMP_INCH };

static bool stays(ump_play *play, const ump_unit *unit, const ump_unit *enemy)
{
    int arm = arm_of(play, unit);
    if (arm == CAVALRY || (arm == INFANTRY && !ump_within(play, unit, enemy, FIRING_RANGE)))
        return false;
    return arm > ARTILLERY || !ump_grant_holds_fire(play, unit, enemy);
}

static void suggest_advance(ump_play *play, const ump_unit *unit, const ump_unit *enemy)
{
    static const int swerves[] = {0, 35, -35, 80, -80};
    const int modes[] = {is_formed(play, unit, LINE) ? AT_FIRING : AT_COLUMN, AT_NORMAL, AT_DRAWN,
                         AT_NONE};
    bool advances = !stays(play, unit, enemy);
    if (!advances && !ump_is_listing(play))
        return;
    int arm = arm_of(play, unit);
    int bearing = ump_bearing(play->board, unit->at, enemy->at, 1);
    int pace = UMP_INCH;
    if (arm <= WAGON)
        pace = ump_grant_rate(play, unit, modes[arm]);
    /* A script may forbid even a quarter of the move. */
    int least_share = UMP_IS_SCRIPTED(play, move) ? 16 : 4;
    for (int i = 0; pace > 0 && i < (int)(sizeof swerves / sizeof *swerves); i++) {
        for (int share = 1; share <= least_share; share *= 2) {
            int heading = ump_turned(bearing, swerves[i]);
            ump_place to = ump_ahead(play->board, unit->at, heading, pace / share);
            if (!ump_on_board(play->board, to))
                continue;
            ump_order *move =
                ump_suggest(play, advances ? ADVANCE - 10 * i - share : LISTED, MOVE, unit, NULL);
            move->to = to;
            move->facing = bearing;
            if (arm == BARGE)
                UMP_WITH_PASSED(move, move, mode, AT_UPRIVER);
        }
    }
    ump_suggest(play, advances, MOVE, unit, NULL)->facing = bearing;
    ump_suggest(play, advances ? CROSS : LISTED, FORD, unit, NULL)->facing =
        ump_bearing(play->board, unit->at, enemy->at, 90);
}

static int attack_score(const ump_unit *unit, const ump_unit *target)
{
    return ump_max(ATTACK - ump_gap_between(unit, target) / UMP_INCH, CROSS + 1);
}

static void suggest_moves(ump_play *play, const ump_unit *unit)
{
    if (ump_is_large_game(play) && (traits(unit)->fording || ump_grant_engaged(play, unit)))
        return;
    const ump_unit *nearest = ump_nearest_enemy(play, unit);
    if (nearest)
        suggest_advance(play, unit, nearest);
    if (arm_of(play, unit) != CAVALRY && !is_formed(play, unit, COLUMN))
        return;
    int reach = ump_max(ump_grant_rate(play, unit, AT_CHARGE), 0);
    if (arm_of(play, unit) == CAVALRY)
        reach += UMP_FIGURE(play, charge_reach);
    UMP_EACH_ENEMY(enemy, play, unit, ump_is_large_game(play) ? reach : UMP_NO_CAP) {
        if (has_retired(enemy))
            continue;
        ump_suggest(play, attack_score(unit, enemy), CHARGE, unit, enemy);
        ump_suggest(play, CROSS, MOVE, unit, enemy);
    }
}

static int longest_range(ump_play *play, const ump_unit *unit)
{
    if (arm_of(play, unit) == ARTILLERY)
        return UMP_CELL(play, shots_farthest, traits(unit)->howitzers ? SHELL : BALL);
    return ump_given(traits(unit)->weapon) ? UMP_CELL(play, weapons_range, traits(unit)->weapon)
                                           : 0;
}

static void suggest_fire(ump_play *play, const ump_unit *unit)
{
    UMP_EACH_ENEMY(enemy, play, unit,
                   ump_is_large_game(play) ? longest_range(play, unit) : UMP_NO_CAP) {
        if (has_retired(enemy) ||
            (ump_is_large_game(play) && ump_grant_holds_fire(play, unit, enemy)))
            continue;
        int score = attack_score(unit, enemy);
        if (arm_of(play, unit) != ARTILLERY) {
            ump_suggest(play, score, FIRE, unit, enemy);
        } else if (traits(unit)->howitzers) {
            ump_suggest(play, score, BOMBARD, unit, enemy);
        } else {
            UMP_WITH(ump_suggest(play, score, BOMBARD, unit, enemy), loading, shot, CANISTER);
            UMP_WITH(ump_suggest(play, score / 2, BOMBARD, unit, enemy), loading, shot, BALL);
        }
    }
}

/* At the middle of the edge behind it. */
static void suggest_rally(ump_play *play, const ump_unit *unit)
{
    if (ump_is_large_game(play) &&
        unit->strength < ump_percent(unit->full, UMP_FIGURE(play, rally_percent)))
        return;
    int edge = ump_angle(unit->facing, 0) < 90 ? play->board->height : 0;
    ump_suggest(play, ADVANCE, RALLY, unit, NULL)->to = (ump_place){play->board->width / 2, edge};
}

void ump_grant_suggest(ump_play *play, ump_unit *unit)
{
    int phase = play->now.phase;
    if (!play->board || phase == MELEE_PHASE ||
        (phase != SIMULTANEOUS_FIRE_PHASE && !ump_is_active(play, unit)))
        return;
    if (phase == MOVE_PHASE && unit->state == UMP_RETREATS)
        suggest_rally(play, unit);
    if (!is_fighting(play, unit))
        return;
    if (phase == MOVE_PHASE && !traits(unit)->moved && traits(unit)->charge != CHARGE_DUE)
        suggest_moves(play, unit);
    else if (phase != MOVE_PHASE && !traits(unit)->fired)
        suggest_fire(play, unit);
}
