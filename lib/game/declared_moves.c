/* Moves on the board of a declared game. The board says what a move costs, and the rules' own
 * action, or else their section, what the unit may spend. */
#include "game/declared.h"

#include <umpire/internal/house.h>

/* A stride's cost counts a point as this, and one more for each cell whose terrain the action asks
 * about. So of two ways that cost the same, the plainer is taken. */
enum { POINT = 1024 };

struct way {
    ump_place to;
    int heading;
    long long cost;   /* in UMP_INCH */
    unsigned terrain; /* that it enters or crosses */
};

/* The dearest kind counts, and an edge costs nothing unless it says so. */
static int cost_of(const ump_game_section *game, unsigned terrain, int least)
{
    for (int kind = 0; terrain >> kind; kind++)
        if (terrain >> kind & 1)
            least = ump_max(least, game->terrain[kind].cost);
    return least;
}

static unsigned terrain_asked_about(const ump_play *play, const ump_action_def *action)
{
    const ump_feed *feeds = ump_order_rules_of(play, action)->feeds;
    unsigned terrain = 0;
    for (int i = 0; action && i < action->param_count; i++)
        terrain |= feeds[i].kind == UMP_FROM_TERRAIN ? 1U << feeds[i].index : 0;
    return terrain;
}

static void ask_to_move(ump_play *play, const ump_action_def *action, ump_unit *unit,
                        unsigned terrain)
{
    const ump_feed *feeds = ump_order_rules_of(play, action)->feeds;
    ump_group mover = ump_alone(unit);
    ump_group target = ump_alone(play->target);
    int *request = ump_ask_freely(play, action, &mover, &target);
    for (int i = 0; i < action->param_count; i++)
        if (feeds[i].kind == UMP_FROM_TERRAIN && terrain >> feeds[i].index & 1)
            request[i] = true;
}

/* In UMP_INCH, or UMP_UNSET if the action sets no limit. */
static int allowance_in(const ump_action_def *action, const int *outcome)
{
    int found = ump_names_find(ump_action_fields(action), "allowance");
    const ump_field *field = found < 0 ? NULL : &action->fields[found];
    return field && outcome && ump_spec_numeric(&field->spec)
               ? ump_rescale(outcome[field->slot], ump_spec_scale(&field->spec), UMP_INCH)
               : UMP_UNSET;
}

/* A unit that lacks the trait, as a fort may, stays where it is. */
static int plain_allowance(const ump_play *play, const ump_unit *unit)
{
    const ump_order_rules *order = ump_order_rules_of(play, NULL);
    int trait = order->allowance_trait;
    if (trait < 0)
        return order->allowance;
    return ump_rescale(ump_max(unit->traits[trait], 0),
                       ump_spec_scale(&ump_section_of(play)->traits.params[trait].spec), UMP_INCH);
}

static bool is_skipped(const ump_play *play, const ump_action_def *action)
{
    return action && !action->native && play->run->skips_scripts;
}

/* Terrain such as a road may lengthen a move, so each kind that the action asks about is tried. */
int ump_foresee_allowance(ump_play *play, const ump_action_def *action, ump_unit *unit)
{
    if (!action)
        return plain_allowance(play, unit);
    unsigned asked_about = terrain_asked_about(play, action);
    int most = UMP_UNSET;
    for (int kind = -1; kind < ump_section_of(play)->terrain_count; kind++) {
        if (kind >= 0 && !(asked_about >> kind & 1))
            continue;
        ask_to_move(play, action, unit, kind < 0 ? 0 : 1U << kind);
        ump_give_distance(play, "distance", 0);
        most = ump_max(most, allowance_in(action, ump_foresee(play)));
    }
    return most;
}

/* ---- On a grid ---- */

struct walker {
    ump_play *play;
    const ump_unit *unit;
    unsigned avoids;
    ump_place goal; /* or UMP_NOWHERE */
    int points;
};

/* A diagonal step crosses what lies on the better of the two ways round the corner. */
static unsigned edges_crossed(const ump_play *play, ump_place from, ump_place to)
{
    const ump_board *board = play->board;
    const ump_game_section *game = ump_section_of(play);
    if (board->kind == UMP_HEXES || from.x == to.x || from.y == to.y)
        return ump_edge_between(board, from, to);
    const ump_place corners[2] = {{from.x, to.y}, {to.x, from.y}};
    unsigned edges[2];
    int costs[2];
    for (int i = 0; i < 2; i++) {
        edges[i] =
            ump_edge_between(board, from, corners[i]) | ump_edge_between(board, corners[i], to);
        costs[i] = edges[i] & game->impassable ? INT_MAX : cost_of(game, edges[i], 0);
    }
    return edges[costs[1] < costs[0] || !edges[1]];
}

static bool enter(const void *context, const ump_stride *from, ump_stride *to)
{
    const struct walker *walker = context;
    const ump_game_section *game = ump_section_of(walker->play);
    if (ump_is_place(walker->goal) &&
        to->cost / POINT + ump_range(walker->play->board, to->place, walker->goal) >=
            walker->points)
        return false;
    unsigned ground = ump_terrain(walker->play->board, to->place);
    unsigned edges = edges_crossed(walker->play, from->place, to->place);
    UMP_EACH_AT(other, walker->play, to->place)
        if (other->side != walker->unit->side && ump_in_play(other))
            return false;
    to->cost += POINT * (cost_of(game, ground, 1) + cost_of(game, edges, 0)) +
                (((ground | edges) & walker->avoids) != 0);
    return !((ground | edges) & game->impassable);
}

static int walk(const struct walker *walker, ump_stride strides[UMP_MOST_STRIDES])
{
    return ump_reach(walker->play->board, (ump_stride){.place = walker->unit->at},
                     (walker->points + 1) * POINT - 1, enter, walker, strides);
}

int ump_find_ways(ump_play *play, const ump_unit *unit, int points,
                  ump_stride strides[UMP_MOST_STRIDES])
{
    return walk(&(struct walker){play, unit, 0, UMP_NOWHERE, points}, strides);
}

/* Most ways are nearly straight, so the search starts small. */
static void find_way_on_grid(ump_play *play, const ump_action_def *action, struct way *way)
{
    struct walker walker = {play, play->unit, terrain_asked_about(play, action), way->to,
                            ump_max(ump_range(play->board, play->unit->at, way->to), 1)};
    ump_stride strides[UMP_MOST_STRIDES];
    int last = -1;
    for (; last < 0 && walker.points < 2 * UMP_MOST_INCHES; walker.points *= 2)
        last = ump_cheapest(strides, walk(&walker, strides), way->to);
    if (last < 0) {
        ump_refuse(play, ump_by_umpire(play->run), "%s has no way to %s", play->unit->name,
                   ump_place_name(play, way->to));
        return;
    }
    way->cost = (long long)(strides[last].cost / POINT) * UMP_INCH;
    /* The last step would not do, since a crooked way may cost no more than the straight one. */
    if (last)
        way->heading =
            ump_bearing(play->board, play->unit->at, way->to, ump_facing_step(play->board));
    for (const ump_stride *step = &strides[last]; step->previous >= 0;
         step = &strides[step->previous])
        way->terrain |= ump_terrain(play->board, step->place) |
                        edges_crossed(play, strides[step->previous].place, step->place);
}

/* The verb is not known here, so every move that is open has its say. A listing that runs no script
 * knows no allowance, and offers one step. */
void ump_consider_moves(ump_play *play, ump_unit *unit)
{
    const ump_plan *plan = ump_referee_of(play)->plan;
    for (int i = 0; ump_is_placed(unit) && i < plan->next_verb; i++) {
        const ump_action_def *action = plan->verbs[i].action;
        if (ump_kind_of(action) != UMP_MOVE || !ump_is_open(&play->now, i))
            continue;
        ump_stride strides[UMP_MOST_STRIDES];
        int unknown = is_skipped(play, action) ? 1 : UMP_MOST_INCHES;
        int allowance = ump_foresee_allowance(play, action, unit);
        int points = ump_given(allowance) ? allowance / UMP_INCH : unknown;
        ump_consider_strides(play, strides, ump_find_ways(play, unit, points, strides));
    }
}

/* ---- On a table ---- */

static void close_with_target(ump_play *play, struct way *way)
{
    const ump_unit *unit = play->unit;
    ump_footprint mover = ump_footprint_of(unit);
    way->heading = ump_bearing(play->board, unit->at, play->target->at, 1);
    mover.facing = ump_given_or(play->facing, way->heading);
    int distance = ump_closing(mover, way->heading, ump_footprint_of(play->target));
    way->to = ump_ahead(play->board, unit->at, way->heading, ump_given_or(distance, 0));
    if (ump_touches(play, unit, play->target))
        ump_refuse(play, NULL, "%s is in contact with %s already", unit->name, play->target->name);
    else if (!ump_given(distance) || !ump_on_board(play->board, way->to))
        ump_refuse(play, NULL, "%s has no way to %s", unit->name, play->target->name);
}

static void find_way_on_table(ump_play *play, struct way *way)
{
    const ump_game_section *game = ump_section_of(play);
    const ump_unit *unit = play->unit;
    if (ump_stopped(play) || ump_same_place(unit->at, way->to))
        return;
    if (!play->target)
        way->heading = ump_bearing(play->board, unit->at, way->to, 1);
    ump_leg legs[UMP_MOST_LEGS];
    int count = ump_legs(play->board, unit->at, way->to, legs);
    way->cost = ump_range(play->board, unit->at, way->to);
    for (int i = 0; i < count; i++) {
        way->cost += (long long)legs[i].length * (cost_of(game, legs[i].terrain, 1) - 1);
        way->terrain |= legs[i].terrain;
    }
    if (way->terrain & game->impassable)
        ump_refuse(play, ump_by_umpire(play->run), "%s cannot cross the %s", unit->name,
                   ump_terrain_name(play, way->terrain & game->impassable));
    UMP_EACH_ENEMY(enemy, play, unit, UMP_NO_CAP)
        if (ump_given(ump_meets(unit->at, way->to, ump_footprint_of(enemy), NULL)))
            ump_refuse(play, ump_by_umpire(play->run), "%s is in the way", enemy->name);
}

/* ---- The order ---- */

/* Before any dice, so that a place with no room is never listed. */
static void check_room(ump_play *play, ump_place place, int facing)
{
    ump_unit *unit = play->unit;
    ump_footprint was = ump_footprint_of(unit);
    ump_put(play, unit, place);
    unit->facing = facing;
    ump_check_place(play, unit);
    ump_put(play, unit, was.centre);
    unit->facing = was.facing;
}

static bool find_way(ump_play *play, const ump_action_def *action, struct way *way)
{
    if (play->target ? ump_is_place(play->to) : !ump_is_place(play->to) && !ump_given(play->facing))
        ump_malformed(play, play->target ? "takes a place or an enemy, and not both"
                                         : "needs a place, or a facing");
    if (!ump_require_placed(play, play->unit))
        return false;
    /* A listing that runs no script would offer a charge from any distance. */
    if (play->target && is_skipped(play, action))
        ump_turn_stop(play->run, UMP_NOT_ALLOWED);
    if (play->target)
        close_with_target(play, way);
    if (play->board->kind == UMP_TABLE)
        find_way_on_table(play, way);
    if (!ump_stopped(play))
        check_room(play, way->to, ump_given_or(play->facing, way->heading));
    if (!ump_stopped(play) && play->board->kind != UMP_TABLE)
        find_way_on_grid(play, action, way);
    return !ump_stopped(play);
}

void ump_move_on_board(ump_play *play, const ump_action_def *action)
{
    ump_unit *unit = play->unit;
    struct way way = {ump_is_place(play->to) ? play->to : unit->at, unit->facing, 0, 0};
    if (!find_way(play, action, &way))
        return;
    int cost = ump_rescale(way.cost, 1, 1);
    const int *outcome = NULL;
    if (action) {
        ask_to_move(play, action, unit, way.terrain);
        ump_give_distance(play, "distance", cost);
        outcome = ump_rule_on_asked(ump_referee_of(play), false);
    }
    int allowance = action ? allowance_in(action, outcome) : plain_allowance(play, unit);
    if (ump_stopped(play))
        return;
    if (ump_given(allowance) && cost > allowance)
        ump_out_of_turn(play, ump_by_umpire(play->run), "that move costs %g, and %s may move %g",
                        ump_inches(cost), unit->name, ump_inches(allowance));
    else if (ump_given(allowance))
        UMP_EXPLAIN(play, ump_by_umpire(play->run), "The move costs %g of the %g allowed",
                    ump_inches(cost), ump_inches(allowance));
    else if (!action)
        UMP_EXPLAIN(play, ump_by_umpire(play->run), "The move costs %g, and the rules set no limit",
                    ump_inches(cost));
    if (play->board->kind == UMP_TABLE)
        ump_reaches(play, allowance);
    unit->facing = ump_given_or(play->facing, way.heading);
    if (ump_same_place(unit->at, way.to))
        ump_announce(play, "%s faces %s", unit->name, ump_facing_name(play, unit->facing));
    else
        ump_announce(play, "%s moves to %s", unit->name, ump_place_name(play, way.to));
    ump_put(play, unit, way.to);
    if (action)
        ump_take_outcome(play, outcome, &play->units, &play->targets);
}
