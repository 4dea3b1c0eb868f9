/* Where a unit is making for, and how much it will risk to get there. The numbers are the player's
 * tastes, in percent of the unit's worth. */
#include "game/view.h"
#include "play/appraisal.h"

enum {
    STROLL = 4,       /* for a move towards its goal */
    HASTE = 60,       /* more, if the march to an objective will take all the time that is left */
    HASTE_AHEAD = 13, /* the same for a side that is winning */
    CLOSE = 10,       /* more, towards the enemy, for troops that can fight only in contact */
    LAST_THROW = 60,  /* more, late in a game that its side is not winning */
    SEARCH = 15,      /* if no enemy is in sight */
    FOLLOW = 15,      /* for a leader */
    MOODS = 40        /* by which percentage the sum may stray, either way */
};

/* The percentages of a game after which a side begins to lose patience, and has none left. */
enum { RESTLESS = 30, DESPERATE = 75, USUAL_TURNS = 12 };

/* An enemy who is within so many moves of an objective threatens it. */
enum { THREATENING_MOVES = 3 };

/* A game with no limit is played as if it had an ordinary one. */
static int turns_allowed(const ump_position *position)
{
    return position->scenario->turn_limit ? position->scenario->turn_limit : USUAL_TURNS;
}

/* It grows slowly at first, and reaches `most` when the part is the whole. */
static int by_square(int most, long long part, long long whole)
{
    return part >= whole ? most : (int)(most * part * part / (whole * whole));
}

static int stride_of(const ump_board *board, const ump_profile *profile)
{
    return ump_max(profile->abilities.pace, ump_step_of(board));
}

static int way_to(const ump_board *board, const ump_unit *unit, const ump_objective *objective)
{
    if (ump_is_at_objective(board, unit, objective))
        return 0;
    ump_place nearest = {
        ump_max(objective->north_west.x, ump_min(unit->at.x, objective->south_east.x)),
        ump_max(objective->north_west.y, ump_min(unit->at.y, objective->south_east.y))};
    return ump_max(ump_range(board, unit->at, nearest) - objective->within, 1);
}

/* Both of these are in quarters of a turn. */
static int time_left(const ump_position *position)
{
    return 4 * ump_max(turns_allowed(position) - position->turn + 1, 1);
}

static int time_to(const ump_board *board, const ump_profile *profile,
                   const ump_objective *objective)
{
    return (int)(4LL * way_to(board, profile->unit, objective) / stride_of(board, profile));
}

/* An objective calls for troops if it is near, or not yet ours, or the enemy is coming, and the
 * less for each friend that will be there sooner. */
static int call_of(const ump_appraisal *appraisal, const ump_objective *objective)
{
    const ump_position *position = appraisal->position;
    const ump_board *board = position->scenario->board;
    int time = time_to(board, appraisal->own, objective);
    int friends = 0;
    int enemies = 0;
    for (int i = 0; i < appraisal->profile_count; i++) {
        const ump_profile *other = &appraisal->profiles[i];
        if (other == appraisal->own || other->arm != UMP_TROOPS)
            continue;
        int its_time = time_to(board, other, objective);
        if (other->unit->side == appraisal->side)
            friends += its_time < time || (its_time == time && other < appraisal->own);
        else
            enemies += its_time <= 4 * THREATENING_MOVES;
    }
    bool is_ours = ump_holder_of(position, objective) == appraisal->side;
    if ((position->scenario->turn_limit && time > time_left(position)) ||
        (is_ours && !enemies && friends))
        return 0;
    int call = (int)(1000LL * objective->points * (1 + enemies) / (time + 8) /
                     (1 + ump_max(enemies, friends)));
    return is_ours && !enemies ? call / 3 : call;
}

/* A side that is ahead can wait to be attacked. One that is not grows bolder with every turn. */
static int impatience(const ump_appraisal *appraisal)
{
    const ump_position *position = appraisal->position;
    int turns = turns_allowed(position);
    if (ump_leader(position) == appraisal->side)
        return 0;
    long long gone = 100LL * position->turn / turns;
    return gone >= DESPERATE
               ? LAST_THROW
               : LAST_THROW * ump_max((int)gone - RESTLESS, 0) / (DESPERATE - RESTLESS);
}

static bool choose_objective(ump_appraisal *appraisal)
{
    const ump_position *position = appraisal->position;
    const ump_victory *victory = position->scenario->victory;
    int loudest = 0;
    for (int i = 0; victory && i < victory->objective_count; i++) {
        const ump_objective *objective = &victory->objectives[i];
        int call = ump_is_place(objective->north_west) ? call_of(appraisal, objective) : 0;
        if (call > loudest) {
            loudest = call;
            appraisal->objective = objective;
            appraisal->goal = (ump_place){(objective->north_west.x + objective->south_east.x) / 2,
                                          (objective->north_west.y + objective->south_east.y) / 2};
        }
    }
    if (!loudest)
        return false;
    int time = time_to(position->scenario->board, appraisal->own, appraisal->objective) + 4;
    int haste = ump_leader(position) == appraisal->side ? HASTE_AHEAD : HASTE;
    appraisal->eagerness =
        STROLL + by_square(haste, time, time_left(position)) + impatience(appraisal);
    return true;
}

/* With no enemy in sight, it looks where one was last seen, or else in the middle of the board. */
static void search(ump_appraisal *appraisal)
{
    const ump_position *position = appraisal->position;
    const ump_board *board = position->scenario->board;
    int latest = 0;
    appraisal->goal = (ump_place){(board->width + 1) / 2, (board->height + 1) / 2};
    for (const ump_unit *unit = position->units; unit < position->units + position->unit_count;
         unit++) {
        if (ump_is_mark(position, unit) && unit->side != appraisal->side &&
            unit->last_seen_turn > latest) {
            latest = unit->last_seen_turn;
            appraisal->goal = unit->at;
        }
    }
    appraisal->near_enough =
        appraisal->own->arm == UMP_GUNS ? appraisal->own->abilities.reach / 2 : 0;
    appraisal->eagerness = SEARCH;
}

static void seek_enemy(ump_appraisal *appraisal)
{
    const ump_profile *own = appraisal->own;
    const ump_unit *enemy = ump_nearest_foe(appraisal, own->unit->at);
    if (!enemy) {
        search(appraisal);
        return;
    }
    appraisal->goal = enemy->at;
    appraisal->near_enough = own->abilities.reach / 2;
    bool must_close =
        own->abilities.reach <= ump_contact_range(appraisal->position->scenario->board);
    appraisal->eagerness =
        STROLL + (must_close ? CLOSE : 0) + (own->arm == UMP_TROOPS ? impatience(appraisal) : 0);
}

/* UMP_NOWHERE if the side has none in sight. */
static ump_place middle_of_troops(const ump_appraisal *appraisal, int side)
{
    long long x = 0;
    long long y = 0;
    int count = 0;
    for (int i = 0; i < appraisal->profile_count; i++) {
        const ump_profile *other = &appraisal->profiles[i];
        if (other->unit->side == side && other->arm == UMP_TROOPS) {
            x += other->unit->at.x;
            y += other->unit->at.y;
            count++;
        }
    }
    return count ? (ump_place){(int)((x + count / 2) / count), (int)((y + count / 2) / count)}
                 : UMP_NOWHERE;
}

/* A leader's place is a little behind the middle of his troops. */
static void follow_troops(ump_appraisal *appraisal)
{
    const ump_board *board = appraisal->position->scenario->board;
    ump_place friends = middle_of_troops(appraisal, appraisal->side);
    ump_place enemies = middle_of_troops(appraisal, !appraisal->side);
    int step = board->kind == UMP_TABLE ? 2 * UMP_INCH : 1;
    appraisal->goal = ump_is_place(friends) ? friends : appraisal->own->unit->at;
    if (ump_is_place(enemies) && !ump_same_place(enemies, appraisal->goal)) {
        int away = ump_bearing(board, enemies, appraisal->goal,
                               board->kind == UMP_TABLE ? 1 : ump_facing_step(board));
        appraisal->goal = ump_ahead(board, appraisal->goal, away, 2 * step);
    }
    appraisal->near_enough = step;
    /* A fugitive cares only for safety. */
    appraisal->eagerness = ump_is_fugitive(appraisal->own) ? 0 : FOLLOW;
}

void ump_choose_goal(ump_appraisal *appraisal)
{
    const ump_profile *own = appraisal->own;
    appraisal->objective = NULL;
    if (own->arm == UMP_LEADER)
        follow_troops(appraisal);
    else if (own->arm == UMP_GUNS || !choose_objective(appraisal))
        seek_enemy(appraisal);
    int mood = 100 - MOODS + ump_generator_below(&appraisal->whims, 2 * MOODS + 1);
    appraisal->eagerness = (int)((long long)own->worth * appraisal->eagerness * mood / 10000);
}

/* To arrive at an objective counts as half a move more. */
int ump_cost_of_way(const ump_appraisal *appraisal, const ump_unit *unit)
{
    const ump_board *board = appraisal->position->scenario->board;
    int stride = stride_of(board, appraisal->own);
    long long way =
        appraisal->objective
            ? way_to(board, unit, appraisal->objective)
            : ump_max(ump_range(board, unit->at, appraisal->goal) - appraisal->near_enough, 0);
    return (int)(way * appraisal->eagerness / stride) +
           (appraisal->objective && way ? appraisal->eagerness / 2 : 0);
}
