/* The orders that are open, scored so that the automatic player closes and fights.
 * The numbers here are its tastes, and no part of the rules. */
#include "game.h"

/* The nearest enemy troops, or for a general the nearest of his own infantry. */
static const ump_unit *goal_of(const ump_position *position, const ump_unit *unit)
{
    const ump_unit *goal = NULL;
    UMP_EACH_UNIT(other, position) {
        bool wanted = is_a(unit, GENERAL) ? other->side == unit->side && is_a(other, INFANTRY)
                                          : other->side != unit->side && !is_a(other, GENERAL);
        if (wanted && ump_on_map(other) &&
            (!goal || ump_blocks_apart(unit->at, other->at) < ump_blocks_apart(unit->at, goal->at)))
            goal = other;
    }
    return goal;
}

static void offer_changes(ump_turn *turn, const ump_unit *unit, int range)
{
    const char *name = ump_quoted(turn, unit);
    if (is_a(unit, INFANTRY) && traits(unit)->formation == COLUMN)
        ump_offer(turn, range <= 3 ? 8 : 0, "move %s formation=line", name);
    else if (is_a(unit, INFANTRY))
        ump_offer(turn, 0, "move %s formation=column", name);
    if (!is_a(unit, ARTILLERY))
        return;
    if (!has_gun(unit, DEPLOYED))
        ump_offer(turn, range <= 4 ? 500 : 0, "move %s gun=deployed", name);
    if (!has_gun(unit, LIMBERED))
        ump_offer(turn, range > 6 ? 5 : 0, "move %s gun=limbered", name);
    if (!has_gun(unit, DETACHED))
        ump_offer(turn, 0, "move %s gun=detached", name);
}

static void offer_moves(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    const ump_board *board = position->board;
    const ump_unit *goal = board ? goal_of(position, unit) : NULL;
    ump_place towards = goal ? goal->at : unit->at;
    offer_changes(turn, unit, board ? ump_range(board, unit->at, towards) : 5);
    if (!board)
        return;
    int front = ump_bearing(board, unit->at, towards, 90);
    if (goal && front != unit->facing && !is_a(unit, GENERAL))
        ump_offer(turn, 7, "move %s facing=%s", ump_quoted(turn, unit),
                  ump_facing_name(turn, front));
    if (has_gun(unit, DEPLOYED))
        return;

    /* A garrison waits a few turns to be attacked, but not for ever. */
    bool waits = position->turn <= 5 && ump_terrain(board, unit->at) & (TOWN | BUILDING);
    ump_group body = {{unit}, 1};
    ump_stride strides[UMP_MOST_STRIDES];
    int count = ump_1870_paths(turn, rules, &body, strides);
    for (int i = 1; i < count; i++) {
        ump_place to = strides[i].place;
        if (ump_same_place(to, unit->at) || ump_cheapest(strides, count, to) != i)
            continue;
        int gain = waits ? 0 : ump_blocks_apart(unit->at, towards) - ump_blocks_apart(to, towards);
        int score =
            gain > 0 && !has_gun(unit, ABANDONED) ? 10 * gain + (ump_terrain(board, to) != 0) : 0;
        if (is_a(unit, GENERAL) || ump_1870_troops_at(turn, to)) {
            ump_offer(turn, is_a(unit, GENERAL) ? ump_min(gain, 6) : score / 2, "move %s to %s",
                      ump_quoted(turn, unit), ump_place_name(turn, to));
            continue;
        }
        bool deploys = is_a(unit, INFANTRY) && traits(unit)->formation == COLUMN &&
                       ump_range(board, to, towards) <= 2;
        ump_offer(turn, score, "move %s to %s facing=%s%s", ump_quoted(turn, unit),
                  ump_place_name(turn, to),
                  ump_facing_name(turn, ump_bearing(board, to, towards, 90)),
                  deploys ? " formation=line" : "");
    }
}

static void offer_fire(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    bool guns = position->phase == ARTILLERY_STEP;
    bool armed = is_a(unit, guns ? ARTILLERY : INFANTRY);
    bool has_dice = armed && ump_1870_free_dice(turn, rules, unit);
    UMP_EACH_UNIT(other, position) {
        if (!ump_in_field(position, other) || is_a(other, GENERAL))
            continue;
        if (other->side == unit->side) {
            if (traits(unit)->killed && other != unit && ump_stands_at(other, unit->at))
                ump_offer(turn, 0, "assign %s at %s", ump_quoted(turn, unit),
                          ump_quoted(turn, other));
            continue;
        }
        bool aimed = ump_1870_aimed(turn, unit, other);
        if (has_dice && position->board)
            ump_offer(turn, 200 - ump_range(position->board, unit->at, other->at), "aim %s at %s",
                      ump_quoted(turn, unit), ump_quoted(turn, other));
        /* With no board, `next` cannot throw what was declared, since it does not know the range.
         */
        if (aimed || (has_dice && !position->board))
            ump_offer(turn, aimed && !position->board ? UMP_DUE : 0, "%s %s at %s",
                      guns ? "bombard" : "fire", ump_quoted(turn, unit), ump_quoted(turn, other));
    }
}

static bool can_charge(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                       const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    return unit->side == position->active && ump_in_play(unit) && !traits(unit)->attacked &&
           unit->state != UMP_ROUTED &&
           (!position->board || ump_1870_faces(position->board, unit, target->at)) &&
           ump_1870_in_ranks(turn, rules, unit, ump_figure(turn, rules->melee_ranks));
}

static bool leads(const ump_unit *general, const ump_group *body)
{
    UMP_EACH_OF(unit, body)
        if (ump_stands_at(general, unit->at) && general->side == unit->side)
            return true;
    return false;
}

/* Each unit alone, and then all that can reach the target together. */
static void offer_melees(ump_turn *turn, const struct rules *rules, const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    ump_group all = {0};
    int men = 0;
    UMP_EACH_UNIT(unit, position) {
        if (!can_charge(turn, rules, unit, target))
            continue;
        ump_offer(turn, 2 * unit->strength > target->strength && !is_a(unit, ARTILLERY) ? 10 : 0,
                  "melee %s at %s", ump_quoted(turn, unit), ump_quoted(turn, target));
        ump_join(&all, unit);
        men += unit->strength;
    }
    UMP_EACH_UNIT(unit, position)
        if (is_a(unit, GENERAL) && !traits(unit)->attacked && leads(unit, &all))
            ump_join(&all, unit);
    if (all.count > 1 && position->board)
        ump_offer(turn, 2 * men > target->strength ? 20 + men : 0, "melee %s at %s",
                  ump_quoted_group(turn, &all), ump_quoted(turn, target));
}

static void offer_retreats(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    ump_group sector = ump_1870_sector(turn, unit);
    UMP_EACH_OF(other, &sector)
        if (other < unit && traits(other)->goes_back)
            return; /* one order takes the whole sector */
    unsigned ways = ump_1870_ways_back(turn, rules, unit);
    if (!ways)
        ump_offer(turn, UMP_DUE, "retreat %s", ump_quoted(turn, unit));
    for (int way = 0; way < 8; way++)
        if (ways >> way & 1)
            ump_offer(turn, UMP_DUE + (way % 2 == 0), "retreat %s way=%s", ump_quoted(turn, unit),
                      ump_facing_name(turn, way * 45));
}

void ump_1870_offer(ump_turn *turn, const void *figures)
{
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        if (!ump_in_field(position, unit))
            continue;
        if (position->board && traits(unit)->goes_back)
            offer_retreats(turn, figures, unit);
        if (position->phase == MOVE_STEP) {
            if (!traits(unit)->moved && (!position->board || unit->side == position->active))
                offer_moves(turn, figures, unit);
        } else if (position->phase != MELEE_STEP) {
            offer_fire(turn, figures, unit);
        } else if (unit->side != position->active && !is_a(unit, GENERAL)) {
            offer_melees(turn, figures, unit);
        }
    }
}
