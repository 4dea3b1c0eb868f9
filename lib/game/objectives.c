/* Who holds each of a scenario's objectives. */
#include "game/victory.h"

#include <stdlib.h>

static ump_place nearest_in(const ump_objective *objective, ump_place to)
{
    return (ump_place){ump_max(objective->north_west.x, ump_min(to.x, objective->south_east.x)),
                       ump_max(objective->north_west.y, ump_min(to.y, objective->south_east.y))};
}

static ump_footprint ground_of(const ump_objective *objective)
{
    ump_place corner = objective->north_west;
    int width = objective->south_east.x - corner.x;
    int depth = objective->south_east.y - corner.y;
    return (ump_footprint){{corner.x + width / 2, corner.y + depth / 2}, 0, width, depth};
}

bool ump_is_at_objective(const ump_board *board, const ump_unit *unit,
                         const ump_objective *objective)
{
    if (!ump_is_placed(unit) || !ump_is_place(objective->north_west))
        return false;
    bool is_table = board->kind == UMP_TABLE;
    ump_place nearest = nearest_in(objective, unit->at);
    /* Most units are too far away to be worth measuring. */
    int reach = objective->within + (is_table ? unit->width / 2 + unit->depth / 2 + UMP_INCH : 0);
    if (abs(nearest.x - unit->at.x) > reach || abs(nearest.y - unit->at.y) > reach)
        return false;
    return (is_table ? ump_gap(ump_footprint_of(unit), ground_of(objective))
                     : ump_range(board, unit->at, nearest)) <= objective->within;
}

static bool is_holding(const ump_position *position, const ump_unit *unit,
                       const ump_objective *objective)
{
    return ump_in_play(unit) && unit->state != UMP_RETREATS && unit->state != UMP_ROUTED &&
           ump_is_at_objective(position->scenario->board, unit, objective);
}

/* Hidden troops do not count, since the objective would then give them away. */
static bool has_troops_at(const ump_position *position, int side, const ump_objective *objective)
{
    const ump_unit *end = position->units + position->unit_count;
    for (const ump_unit *unit = position->units; unit < end; unit++)
        if (unit->side == side && !ump_is_hidden(unit) && is_holding(position, unit, objective))
            return true;
    return false;
}

/* The side that is alone at the objective and does not hold it yet, or UMP_NOBODY. */
static int taker_of(const ump_position *position, const ump_objective *objective)
{
    for (int side = 0; side < 2 && ump_is_place(objective->north_west); side++)
        if (side != ump_holder_of(position, objective) && has_troops_at(position, side, objective))
            return has_troops_at(position, !side, objective) ? UMP_NOBODY : side;
    return UMP_NOBODY;
}

int ump_points_of(const ump_position *position, int side)
{
    const ump_victory *victory = position->scenario->victory;
    int points = 0;
    for (int i = 0; i < victory->objective_count; i++)
        if (ump_holder_of(position, &victory->objectives[i]) == side)
            points += victory->objectives[i].points;
    return points;
}

void ump_occupy_objectives(ump_position *position)
{
    const ump_victory *victory = position->scenario->victory;
    for (int i = 0; i < victory->objective_count; i++) {
        const ump_objective *objective = &victory->objectives[i];
        if (ump_holder_of(position, objective) == UMP_NOBODY)
            position->clock[objective->holder_value] = taker_of(position, objective);
    }
}

static bool is_set_by_umpire(const ump_referee *referee, const ump_objective *objective)
{
    const ump_order *order = referee->order;
    return order->verb == referee->plan->set_verb && !order->unit_count &&
           ump_assigns(order, UMP_FIRST_CLOCK + objective->holder_value);
}

static void tell_umpires_word(ump_play *play, const ump_objective *objective, int taker)
{
    int holder = ump_holder_of(&play->now, objective);
    ump_announce(play, "%s holds %s", holder == UMP_NOBODY ? "Nobody" : play->sides[holder],
                 objective->name);
    if (taker != UMP_NOBODY)
        ump_warn(play,
                 "Only %s has troops at %s, and will take it with the next order if they stay",
                 play->sides[taker], objective->name);
}

/* They show themselves to take an objective that they have moved to, or to keep one. */
static void reveal_claimants(ump_referee *referee, const ump_objective *objective)
{
    ump_play *play = &referee->play;
    UMP_EACH_OF(unit, &play->units)
        if (!referee->verb->by_umpire && unit->side != ump_holder_of(&play->now, objective) &&
            !ump_is_dummy(unit) && is_holding(&play->now, unit, objective))
            ump_reveal(play, unit);
    int taker = taker_of(&play->now, objective);
    UMP_EACH_UNIT(unit, play)
        if (taker != UMP_NOBODY && unit->side != taker && !ump_is_dummy(unit) &&
            is_holding(&play->now, unit, objective))
            ump_reveal(play, unit);
}

void ump_pass_objectives(ump_referee *referee)
{
    ump_play *play = &referee->play;
    const ump_victory *victory = play->now.scenario->victory;
    for (int i = 0; i < victory->objective_count; i++) {
        const ump_objective *objective = &victory->objectives[i];
        if (referee->has_hidden_units)
            reveal_claimants(referee, objective);
        int taker = taker_of(&play->now, objective);
        if (is_set_by_umpire(referee, objective)) {
            tell_umpires_word(play, objective, taker);
        } else if (taker != UMP_NOBODY) {
            bool was_held = ump_holder_of(&play->now, objective) != UMP_NOBODY;
            play->now.clock[objective->holder_value] = taker;
            UMP_SAY_READING(play->run, NULL,
                            "We give an objective to the side that is alone at it");
            ump_announce(play, "%s takes %s%s%s", play->sides[taker], objective->name,
                         was_held ? " from " : "", was_held ? play->sides[!taker] : "");
        }
    }
}
