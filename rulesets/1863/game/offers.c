/* The orders on offer, scored for a player who closes with the enemy and fights. No score is a
 * rule. */
#include "game.h"

enum { LISTED = 0, LAST = 1, MARCH = 100, ATTACK = 1000, FIRST = 10000 };

static bool is_target(const ump_unit *unit, const ump_unit *other)
{
    return other->side != unit->side && is_combat_unit(other) && ump_in_play(other);
}

static const ump_unit *nearest_target(const ump_position *position, const ump_unit *unit,
                                      ump_place from)
{
    const ump_unit *nearest = NULL;
    UMP_EACH_UNIT(other, position)
        if (is_target(unit, other) && ump_on_map(other) &&
            (!nearest || ump_range(position->board, from, other->at) <
                             ump_range(position->board, from, nearest->at)))
            nearest = other;
    return nearest;
}

/* Less is better. Troops close, guns stand off, and leaders keep with their men. */
static int misplacement(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                        ump_place hex, const ump_unit *enemy)
{
    const ump_position *position = ump_position_of(turn);
    int range = ump_range(position->board, hex, enemy->at);
    int friends = ump_1863_units_in(position, unit->side, hex);
    if (type_of(rules, unit) == ARTILLERY)
        return 2 * ump_max(range - ump_1863_weapon_range(turn, rules, unit) + 2, 0);
    if (is_combat_unit(unit))
        return 2 * range + friends - ump_stands_at(unit, hex);
    return range + (friends ? 0 : 4);
}

static void offer_moves(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    const ump_board *board = position->board;
    const ump_unit *nearest = ump_on_map(unit) ? nearest_target(position, unit, unit->at) : NULL;
    if (!nearest || traits(unit)->moved || unit->state == UMP_ROUTED ||
        traits(unit)->marker == SCREEN)
        return;
    int now = misplacement(turn, rules, unit, unit->at, nearest);
    bool rests = is_foot_or_horse(rules, unit) && ump_1863_is_broken(turn, rules, unit);
    ump_stride strides[UMP_MOST_STRIDES];
    int count = ump_1863_paths(
        (struct march){.turn = turn, .rules = rules, .unit = unit, .going = MOVING}, strides);
    for (int i = 0; i < count; i++) {
        ump_place hex = strides[i].place;
        const ump_unit *enemy = nearest_target(position, unit, hex);
        if (!enemy || !ump_1863_has_room(turn, rules, unit, hex))
            continue;
        int gain = now - misplacement(turn, rules, unit, hex, enemy);
        int score = gain > 0 ? gain + (is_combat_unit(unit) ? MARCH : LAST) : LISTED;
        if (i == 0 && is_combat_unit(unit) && !ump_in_arc(board, hex, unit->facing, enemy->at))
            score = MARCH;
        ump_offer(
            turn, rests ? LISTED : score, "move %s to %s facing=%s", ump_quoted(turn, unit),
            ump_place_name(turn, hex),
            ump_facing_name(turn, ump_bearing(board, hex, enemy->at, ump_facing_step(board))));
    }
}

static bool can_attack(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                       const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    if (!ump_in_play(unit) || !is_combat_unit(unit) || !is_target(unit, target) ||
        traits(unit)->acted || unit->state != UMP_HOLDS)
        return false;
    if (!position->board)
        return true;
    int reach = position->phase == FIRE ? ump_1863_weapon_range(turn, rules, unit) : 1;
    return ump_on_map(unit) && ump_on_map(target) &&
           ump_range(position->board, unit->at, target->at) <= reach &&
           ump_in_arc(position->board, unit->at, unit->facing, target->at);
}

static int score_attack(const ump_position *position, int steps, const ump_unit *target)
{
    int defence = ump_is_placed(target) ? 0 : target->strength;
    UMP_EACH_UNIT(unit, position)
        defence += is_combat_unit(unit) && ump_stands_at(unit, target->at) ? unit->strength : 0;
    if (position->phase == MELEE && steps < defence)
        return LISTED;
    return ATTACK + ump_min(ump_max(steps - defence, 1 - ATTACK), ATTACK);
}

/* Each unit alone and, on a board, with each other that bears on the same hex. */
static void offer_attacks(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    const char *verb = position->phase == MELEE ? "melee" : "fire";
    UMP_EACH_UNIT(target, position) {
        if (!can_attack(turn, rules, unit, target))
            continue;
        ump_offer(turn, score_attack(position, unit->strength, target), "%s %s at %s", verb,
                  ump_quoted(turn, unit), ump_quoted(turn, target));
        UMP_EACH_UNIT(other, position)
            if (position->board && other > unit && can_attack(turn, rules, other, target))
                ump_offer(turn, score_attack(position, unit->strength + other->strength, target),
                          "%s %s %s at %s", verb, ump_quoted(turn, unit), ump_quoted(turn, other),
                          ump_quoted(turn, target));
    }
}

static void offer_retreats(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    if (!ump_1863_can_retreat(turn, rules, unit)) {
        ump_offer(turn, UMP_DUE, "retreat %s", ump_quoted(turn, unit));
        return;
    }
    for (int facing = 0; facing < 360; facing += ump_facing_step(position->board)) {
        ump_place hex = ump_ahead(position->board, unit->at, facing, 1);
        if (ump_on_board(position->board, hex))
            ump_offer(turn, UMP_DUE + !ump_1863_zones(rules, position, unit->side, hex),
                      "retreat %s to %s", ump_quoted(turn, unit), ump_place_name(turn, hex));
    }
}

static void offer_for_active(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    const struct traits *own = traits(unit);
    if (position->phase == MOVEMENT) {
        offer_moves(turn, rules, unit);
        if (type_of(rules, unit) == CAVALRY)
            ump_offer(turn, 2 * unit->strength <= unit->full ? LAST : LISTED, "screen %s",
                      ump_quoted(turn, unit));
        if (own->type == LEADER)
            ump_offer(turn, ump_1863_is_broken(turn, rules, unit) ? FIRST : LISTED, "reserve %s",
                      ump_quoted(turn, unit));
    }
    if (position->phase == FIRE || position->phase == MELEE)
        offer_attacks(turn, rules, unit);
    if (own->may_advance)
        ump_offer(turn, FIRST, "advance %s", ump_quoted(turn, unit));
    if (position->phase == RECOVERY && unit->state == UMP_ROUTED)
        ump_offer(turn, FIRST, "rally %s", ump_quoted(turn, unit));
    if (position->phase == RECOVERY && own->marker == IN_RESERVE && own->boxes && !own->acted)
        ump_offer(turn, UMP_DUE, "recover %s", ump_quoted(turn, unit));
}

void ump_1863_offer(ump_turn *turn, const void *figures)
{
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        if (!ump_in_play(unit))
            continue;
        if (owes_retreat(unit))
            offer_retreats(turn, figures, unit);
        else if (owes_rout(figures, unit))
            ump_offer(turn, UMP_DUE, "rout %s", ump_quoted(turn, unit));
        else if (unit->side == position->active)
            offer_for_active(turn, figures, unit);
        else if (position->phase == DEFENSIVE_FIRE || traits(unit)->fired_on)
            offer_attacks(turn, figures, unit);
    }
}
