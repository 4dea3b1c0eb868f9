/* Suggestions for a player who closes with the enemy and fights. No score is a rule. */
#include "game.h"

enum { LISTED = 0, LAST = 1, MARCH = 100, ATTACK = 1000, FIRST = 10000 };

static bool is_target(const ump_unit *unit, const ump_unit *other)
{
    return other->side != unit->side && is_combat_unit(other);
}

/* Less is better. Troops close, guns stand off, and leaders keep with their men. */
static int misplacement(ump_play *play, const ump_unit *unit, int range, int friends)
{
    if (type_of(play, unit) == ARTILLERY)
        return 2 * ump_max(range - UMP_FIGURE(play, game_artillery_range) + 2, 0);
    return is_combat_unit(unit) ? 2 * range + friends : range + (friends ? 0 : 4);
}

static int friends_in(ump_play *play, const ump_unit *unit, ump_place hex)
{
    ump_group troops = ump_1863_troops_in(play, unit->side, hex);
    return troops.count - ump_in_group(&troops, unit);
}

static bool rests(ump_play *play, const ump_unit *unit)
{
    return is_foot_or_horse(play, unit) && ump_1863_is_broken(play, unit);
}

static void suggest_move(ump_play *play, int score, const ump_unit *unit, ump_place hex,
                         const ump_unit *enemy)
{
    ump_order *order = ump_suggest(play, score, ORDER_MOVE, unit, NULL);
    order->to = hex;
    order->facing = ump_bearing(play->board, hex, enemy->at, 60);
}

/* A hex is passed over if it is worse than one before it. Finding its nearest enemy is slow, and is
 * seldom needed to know that, since a step brings him at most one hex nearer. */
static void suggest_paths(ump_play *play, ump_unit *unit, int range, int now)
{
    int best = LISTED;
    bool listing = ump_is_listing(play);
    int urge = is_combat_unit(unit) ? MARCH : LAST;
    struct march march;
    ump_1863_survey(&march, play, unit, MOVING);
    ump_1863_find_paths(&march);
    int least_range[UMP_MOST_STRIDES];
    least_range[0] = range;
    for (int i = 1; i < march.stride_count; i++) {
        ump_place hex = march.strides[i].place;
        int previous = march.strides[i].previous;
        int friends = meets_in(&march, hex) & FRIEND ? friends_in(play, unit, hex) : 0;
        least_range[i] = previous < i ? least_range[previous] - 1 : 1;
        int gain = now - misplacement(play, unit, least_range[i], friends);
        if (!listing && (gain <= 0 || gain + urge < best))
            continue;
        const ump_unit *enemy = ump_nearest(play, unit, hex, is_target);
        least_range[i] = ump_range(play->board, hex, enemy->at);
        gain = now - misplacement(play, unit, least_range[i], friends);
        if ((listing || (gain > 0 && gain + urge >= best)) && ump_1863_has_room(play, unit, hex)) {
            best = gain > 0 && !rests(play, unit) ? gain + urge : LISTED;
            suggest_move(play, best, unit, hex, enemy);
        }
    }
}

static void suggest_moves(ump_play *play, ump_unit *unit)
{
    bool listing = ump_is_listing(play);
    const ump_unit *enemy = ump_nearest(play, unit, unit->at, is_target);
    if (!enemy || (!listing && rests(play, unit)))
        return;
    bool turns = is_combat_unit(unit) && !ump_faces(play, unit, enemy) && !rests(play, unit);
    if (listing || turns)
        suggest_move(play, turns ? MARCH : LISTED, unit, unit->at, enemy);
    int range = ump_distance(play, unit, enemy);
    int now = misplacement(play, unit, range, friends_in(play, unit, unit->at));
    int ideal = misplacement(play, unit, 1, !is_combat_unit(unit));
    if (listing || now > ideal)
        suggest_paths(play, unit, range, now);
}

static int reach_of(ump_play *play, const ump_unit *unit)
{
    return play->now.phase == FIRE_PHASE ? ump_figure(play->run, range_of(play, unit)) : 1;
}

static bool is_ready(const ump_unit *unit)
{
    return is_combat_unit(unit) && !traits(unit)->acted && unit->state == UMP_HOLDS;
}

static ump_order *suggest_attack(ump_play *play, const ump_unit *unit, const ump_unit *target,
                                 int lead)
{
    bool melee = play->now.phase == MELEE_PHASE;
    int score = melee && lead < 0 ? LISTED : ATTACK + ump_min(ump_max(lead, 1 - ATTACK), ATTACK);
    return ump_suggest(play, score, melee ? ORDER_MELEE : ORDER_FIRE, unit, target);
}

/* Each unit alone and, on a board, with each other that bears on the same hex. */
static void suggest_attacks(ump_play *play, const ump_unit *unit)
{
    int reach = reach_of(play, unit);
    int longest =
        ump_max(UMP_FIGURE(play, game_artillery_range), UMP_FIGURE(play, game_small_arms_range));
    UMP_EACH_ENEMY(target, play, unit, reach) {
        if (!is_combat_unit(target) || !ump_faces(play, unit, target))
            continue;
        int lead = unit->strength - target->strength;
        ump_group stack = ump_1863_troops_in(play, target->side, target->at);
        UMP_EACH_OF(other, &stack)
            lead -= other == target ? 0 : other->strength;
        suggest_attack(play, unit, target, lead);
        UMP_EACH_ENEMY(other, play, target, longest)
            if (play->board && other > unit && is_ready(other) &&
                ump_within(play, other, target, reach_of(play, other)) &&
                ump_faces(play, other, target))
                ump_enlist(play, suggest_attack(play, unit, target, lead + other->strength), other);
    }
}

void ump_1863_suggest(ump_play *play, ump_unit *unit)
{
    int phase = play->now.phase;
    bool active = ump_is_active(play, unit);
    if (owes_retreat(unit) || owes_rout(play, unit))
        return;
    if (active && phase == MOVEMENT_PHASE) {
        if (may_move(play, unit) && traits(unit)->marker != SCREEN)
            suggest_moves(play, unit);
        if (2 * unit->strength <= unit->full && type_of(play, unit) == CAVALRY)
            ump_suggest_last(play, LAST, ORDER_SCREEN, unit, NULL);
        if (traits(unit)->type == LEADER && ump_1863_is_broken(play, unit))
            ump_suggest(play, FIRST, ORDER_RESERVE, unit, NULL);
    }
    if (is_ready(unit) && (active ? phase == FIRE_PHASE || phase == MELEE_PHASE
                                  : phase == DEFENSIVE_FIRE_PHASE || traits(unit)->fired_on))
        suggest_attacks(play, unit);
    if (active && traits(unit)->may_advance)
        ump_suggest(play, FIRST, ORDER_ADVANCE, unit, NULL);
    if (active && phase == RECOVERY_PHASE && unit->state == UMP_ROUTED)
        ump_suggest(play, FIRST, ORDER_RALLY, unit, NULL);
}
