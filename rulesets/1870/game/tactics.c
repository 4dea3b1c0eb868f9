/* The orders that the automatic player likes, scored so that it closes and fights.
 * The numbers here are its tastes, and no part of the rules. */
#include "game.h"

/* The nearest enemy troops, or for a general the nearest of his own infantry. */
static const ump_unit *goal_of(const ump_play *play, const ump_unit *unit)
{
    const ump_unit *goal = NULL;
    UMP_EACH_UNIT(other, play) {
        bool wanted = is_a(unit, GENERAL) ? other->side == unit->side && is_a(other, INFANTRY)
                                          : other->side != unit->side && !is_a(other, GENERAL);
        if (wanted && ump_on_map(other) &&
            (!goal || ump_blocks_apart(unit->at, other->at) < ump_blocks_apart(unit->at, goal->at)))
            goal = other;
    }
    return goal;
}

static void suggest_changes(ump_play *play, const ump_unit *unit, const ump_unit *goal)
{
    int range = goal ? ump_distance(play, unit, goal) : 0;
    if (is_column(unit) && range <= 3)
        UMP_WITH(ump_suggest(play, 8, MOVE, unit, NULL), march, formation, LINE);
    if (is_a(unit, ARTILLERY) && !has_gun(unit, DEPLOYED) && range <= 4)
        UMP_WITH(ump_suggest(play, 500, MOVE, unit, NULL), march, gun, DEPLOYED);
    if (is_a(unit, ARTILLERY) && !has_gun(unit, LIMBERED) && range > 6)
        UMP_WITH(ump_suggest(play, 5, MOVE, unit, NULL), march, gun, LIMBERED);
    int front = goal ? ump_bearing(play->board, unit->at, goal->at, 90) : unit->facing;
    if (front != unit->facing && !is_a(unit, GENERAL))
        ump_suggest(play, 7, MOVE, unit, NULL)->facing = front;
}

/* `gain` is how much nearer the move takes the unit to `goal`. */
static void suggest_march(ump_play *play, const ump_unit *unit, ump_place to, ump_place goal,
                          int gain)
{
    int score =
        gain > 0 && !has_gun(unit, ABANDONED) ? 10 * gain + (ump_terrain(play->board, to) != 0) : 0;
    if (is_a(unit, GENERAL) || ump_1870_troops_at(play, to)) {
        ump_suggest(play, is_a(unit, GENERAL) ? ump_min(gain, 6) : score / 2, MOVE, unit, NULL)
            ->to = to;
        return;
    }
    ump_order *order = ump_suggest(play, score, MOVE, unit, NULL);
    order->to = to;
    order->facing = ump_bearing(play->board, to, goal, 90);
    if (is_column(unit) && ump_range(play->board, to, goal) <= 2)
        UMP_WITH(order, march, formation, LINE);
}

struct survey {
    struct entrants entrants;
    int speed;
    bool (*is_seen)[UMP_WIDEST_GRID + 1];
};

/* Every step costs 1, so the first way to a sector is the shortest. */
static bool enter_once(const void *context, const ump_stride *from, ump_stride *to)
{
    const struct survey *survey = context;
    if (survey->is_seen[to->place.y][to->place.x])
        return false;
    survey->is_seen[to->place.y][to->place.x] = true;
    to->cost = from->cost + 1;
    to->stops = to->cost == survey->speed;
    return ump_1870_may_enter(&survey->entrants, to->place);
}

static void suggest_moves(ump_play *play, ump_unit *unit)
{
    const ump_unit *goal = goal_of(play, unit);
    suggest_changes(play, unit, goal);
    /* A garrison waits a few turns to be attacked, but not for ever. */
    bool waits = play->now.turn <= 5 && ump_ground(play, unit) & (TOWN | BUILDING);
    if (has_gun(unit, DEPLOYED) || (waits && !ump_is_listing(play)))
        return;

    ump_group body = {{unit}, 1};
    bool is_seen[UMP_WIDEST_GRID + 1][UMP_WIDEST_GRID + 1] = {{false}};
    struct survey survey = {ump_1870_entrants(play, &body), ump_1870_best_speed(play, unit),
                            is_seen};
    if (is_a(unit, INFANTRY) && !is_column(unit) && ump_is_large_game(play))
        survey.speed = ump_1870_line_speed(play);
    ump_stride strides[UMP_MOST_STRIDES];
    int count = ump_reach(play->board, (ump_stride){.place = unit->at}, survey.speed, enter_once,
                          &survey, strides);
    ump_place towards = goal ? goal->at : unit->at;
    for (int i = 1; i < count; i++) {
        ump_place to = strides[i].place;
        int gain = waits ? 0 : ump_blocks_apart(unit->at, towards) - ump_blocks_apart(to, towards);
        if (!ump_same_place(to, unit->at) && (gain > 0 || ump_is_listing(play)))
            suggest_march(play, unit, to, towards, gain);
    }
}

static void suggest_aims(ump_play *play, ump_unit *unit)
{
    bool is_armed = is_a(unit, play->now.phase == ARTILLERY_FIRE_STEP ? ARTILLERY : INFANTRY);
    int dice = is_armed ? ump_1870_free_dice(play, unit) : 0;
    if (!dice)
        return;
    UMP_EACH_ENEMY(enemy, play, unit, UMP_NO_CAP) {
        int range = ump_distance(play, unit, enemy);
        if (is_a(enemy, GENERAL) ||
            (ump_is_large_game(play) &&
             !(ump_1870_reaches(play, unit, range) && ump_1870_sees(play, unit, enemy))))
            continue;
        ump_suggest(play, 200 - range, AIM, unit, enemy);
        for (int troops = 1; troops < dice && ump_is_listing(play); troops++) {
            UMP_WITH(ump_suggest(play, 0, AIM, unit, enemy), aim, troops, troops);
            UMP_WITH_PASSED(ump_suggest(play, 0, FIRE, unit, enemy), fire, attackers, troops);
        }
    }
}

/* The core finds only the order that passes on one man. */
static void list_shares(ump_play *play, const ump_unit *unit)
{
    for (int men = 2; men <= traits(unit)->killed; men++)
        UMP_EACH_AT(other, play, unit->at)
            if (other != unit)
                UMP_WITH(ump_suggest(play, 0, ASSIGN, unit, other), share, men, men);
}

static bool leads(const ump_unit *general, const ump_group *body)
{
    UMP_EACH_OF(unit, body)
        if (ump_stands_at(general, unit->at))
            return true;
    return false;
}

/* Each unit alone, and then all that can reach the target together. */
static void suggest_melees(ump_play *play, const ump_unit *target)
{
    ump_group all = {0};
    int men = 0;
    UMP_EACH_ENEMY(unit, play, target, 1) {
        if (traits(unit)->attacked || unit->state == UMP_ROUTED ||
            !ump_1870_confronts(play, unit, target) ||
            !ump_1870_in_ranks(play, unit, UMP_FIGURE(play, melee_ranks)))
            continue;
        if (2 * unit->strength > target->strength && !is_a(unit, ARTILLERY))
            ump_suggest(play, 10, MELEE, unit, target);
        ump_join(&all, unit);
        men += unit->strength;
    }
    if (!all.count)
        return;
    UMP_EACH_ENEMY(unit, play, target, 1)
        if (is_a(unit, GENERAL) && !traits(unit)->attacked && leads(unit, &all))
            ump_join(&all, unit);
    if (all.count == 1)
        return;
    ump_order *order =
        ump_suggest(play, 2 * men > target->strength ? 20 + men : 0, MELEE, NULL, target);
    UMP_EACH_OF(unit, &all)
        ump_enlist(play, order, unit);
}

void ump_1870_suggest(ump_play *play, ump_unit *unit)
{
    if (!ump_on_map(unit))
        return;
    if (play->now.phase == MOVE_STEP) {
        if (!traits(unit)->moved && ump_is_active(play, unit))
            suggest_moves(play, unit);
    } else if (play->now.phase != MELEE_STEP) {
        suggest_aims(play, unit);
        list_shares(play, unit);
    } else if (!ump_is_active(play, unit) && !is_a(unit, GENERAL)) {
        suggest_melees(play, unit);
    }
}
