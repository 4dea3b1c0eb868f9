/* The map: stacking (7.12, 7.21), zones of control, and paths. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

static const char *const row_names[] = {"clear", "woods", "town", "stream", "slope"};
static const char *const zone_names[] = {"enemy-infantry", "enemy-cavalry", "enemy-artillery"};

ump_group ump_1863_troops_in(ump_play *play, int side, ump_place hex)
{
    ump_group troops;
    troops.count = 0;
    UMP_EACH_AT(unit, play, hex)
        if (unit->side == side && is_combat_unit(unit) && ump_in_play(unit))
            ump_join(&troops, unit);
    return troops;
}

bool ump_1863_has_room(ump_play *play, ump_unit *unit, ump_place hex)
{
    if (!is_combat_unit(unit))
        return true;
    ump_group stack = ump_1863_troops_in(play, unit->side, hex);
    ump_join(&stack, unit);
    int count = 0;
    UMP_EACH_OF(counter, &stack) {
        /* The B counter goes free with its A (7.12). */
        int pair = traits(counter)->pair;
        int earlier_halves = 0;
        UMP_EACH_OF(half, &stack)
            earlier_halves += half < counter && ump_given(pair) && traits(half)->pair == pair;
        count += earlier_halves != 1;
    }
    return count == 1 || count <= UMP_FIGURE(play, game_stacking);
}

static bool has_zone(const ump_unit *unit)
{
    return is_combat_unit(unit) && unit->state != UMP_ROUTED;
}

bool ump_1863_in_enemy_zone(const ump_play *play, const ump_unit *unit)
{
    UMP_EACH_ENEMY(enemy, play, unit, 1)
        if (has_zone(enemy) && ump_distance(play, unit, enemy) == 1)
            return true;
    return false;
}

static enum chart_row row_for(unsigned terrain)
{
    if (terrain & TOWN)
        return TOWN_ROW;
    return terrain & WOODS ? WOODS_ROW : CLEAR_ROW;
}

const char *ump_1863_ground_name(const ump_board *board, ump_place hex)
{
    return row_names[row_for(ump_terrain(board, hex))];
}

int ump_1863_moves_as(const ump_play *play, const ump_unit *unit)
{
    return ump_given_or(UMP_PASSED(play, move)->unit,
                        is_combat_unit(unit) ? units_row(unit) : CAVALRY);
}

static void mark(struct march *march, ump_place hex, unsigned what)
{
    if (ump_on_board(march->play->board, hex))
        march->meets[cell_of(march->play->board, hex)] |= what;
}

void ump_1863_survey(struct march *march, ump_play *play, ump_unit *unit, enum going going)
{
    march->play = play;
    march->unit = unit;
    march->going = going;
    march->ignored = 0;
    march->gentlest_slope = march->pays_to_leave = UMP_UNSET;
    for (int row = 0; row < CHART_ROWS; row++)
        march->mp[row] = UMP_UNSET;
    memset(march->meets, 0, (size_t)play->board->width * (size_t)play->board->height);
    UMP_EACH_UNIT(other, play) {
        if (other == unit || !is_combat_unit(other) || !ump_on_map(other))
            continue;
        mark(march, other->at, other->side == unit->side ? FRIEND : ENEMY);
        if (other->side != unit->side && has_zone(other))
            for (int facing = 0; facing < 360; facing += 60)
                mark(march, ump_ahead(play->board, other->at, facing, 1),
                     1U << type_of(play, other));
    }
}

/* What the map puts in the way of one step. */
struct step {
    enum chart_row ground;
    bool on_road, crosses_stream;
    int climb;
};

static inline struct step step_between(const ump_board *board, const ump_stride *from,
                                       const ump_stride *to)
{
    const ump_cell_terrain *left = &board->cells[cell_of(board, from->place)];
    const ump_cell_terrain *entered = &board->cells[cell_of(board, to->place)];
    return (struct step){row_for(entered->terrain), left->terrain & entered->terrain & ROAD,
                         left->edges[to->facing / 60] & STREAM, abs(entered->level - left->level)};
}

static inline int mp_for(struct march *march, enum chart_row row)
{
    const ump_play *play = march->play;
    if (!ump_given(march->mp[row]))
        march->mp[row] = ump_cell_named(play->run, play->rules->terrain_mp, row_names[row]);
    return march->mp[row];
}

/* Note c. */
static inline bool slope_counts(struct march *march, int climb)
{
    const ump_play *play = march->play;
    if (climb && !ump_given(march->gentlest_slope))
        march->gentlest_slope = ump_cell_named(play->run, play->rules->terrain_steep, "slope")
                                    ? UMP_FIGURE(play, steep_levels)
                                    : 1;
    return climb && climb >= march->gentlest_slope;
}

/* The zones of control that the unit pays to leave (note n). */
static inline unsigned zones_paid_for(struct march *march, ump_place hex)
{
    const ump_play *play = march->play;
    if (!ump_given(march->pays_to_leave))
        march->pays_to_leave = is_combat_unit(march->unit) &&
                               UMP_CELL(play, units_cavalry, ump_1863_moves_as(play, march->unit));
    return march->pays_to_leave ? meets_in(march, hex) & ZONES : 0;
}

/* This only steers the search. The `move` action rules on the path that is found, and reports any
 * terrain that a loaded chart lacks. */
static int cost_of_step(struct march *march, ump_place from, struct step step)
{
    const ump_play *play = march->play;
    int cost = mp_for(march, step.ground);
    if (step.crosses_stream)
        cost += mp_for(march, STREAM_ROW);
    if (slope_counts(march, step.climb))
        cost += mp_for(march, SLOPE_ROW);
    unsigned zones = zones_paid_for(march, from);
    int toll = 0;
    for (int type = INFANTRY; zones && type <= ARTILLERY; type++)
        if (zones >> type & 1)
            toll = ump_max(
                toll, ump_cell_named(play->run, play->rules->zones_cavalry_mp, zone_names[type]));
    return cost + toll;
}

/* The one check on entering a hex, for moves, retreats, routs and advances. */
static bool enter(const void *context, const ump_stride *from, ump_stride *to)
{
    struct march *march = (struct march *)context;
    unsigned meets = meets_in(march, to->place) & ~march->ignored;
    if (meets & ENEMY || (march->going == FALLING_BACK && meets & ZONES && !(meets & FRIEND)))
        return false;
    struct step step = step_between(march->play->board, from, to);
    to->stops = meets & ZONES || (meets & FRIEND && is_combat_unit(march->unit) && !step.on_road);
    to->cost += cost_of_step(march, from->place, step);
    return true;
}

bool ump_1863_can_step(struct march *march, ump_place to)
{
    const ump_board *board = march->play->board;
    ump_stride from = {.place = march->unit->at};
    return ump_on_board(board, to) && ump_range(board, from.place, to) == 1 &&
           enter(march, &from,
                 &(ump_stride){to, .facing = ump_straight_to(board, from.place, to)}) &&
           ump_1863_has_room(march->play, march->unit, to);
}

static int allowance_of(ump_play *play, const ump_unit *unit)
{
    int row = ump_1863_moves_as(play, unit);
    const struct allowed *allowed = NULL;
    if (UMP_IS_SCRIPTED(play, move)) {
        UMP_ASK(play, move, unit, NULL)->unit = row;
        allowed = UMP_FORESEE(play, move);
    }
    return allowed ? allowed->allowance : UMP_CELL(play, units_mp, row);
}

void ump_1863_find_paths_within(struct march *march, int mp)
{
    ump_stride start = {.place = march->unit->at, .facing = march->unit->facing};
    march->stride_count = ump_reach(march->play->board, start, mp, enter, march, march->strides);
}

void ump_1863_find_paths(struct march *march)
{
    ump_1863_find_paths_within(march, allowance_of(march->play, march->unit));
}

void ump_1863_places(ump_play *play, ump_unit *unit)
{
    if (!may_move(play, unit) && !owes_rout(play, unit))
        return;
    struct march march;
    ump_1863_survey(&march, play, unit, owes_rout(play, unit) ? FALLING_BACK : MOVING);
    ump_1863_find_paths(&march);
    ump_consider_strides(play, march.strides, march.stride_count);
}

/* Describes the path up to a stride, and returns how many hexes it has entered. */
static int describe_steps(struct march *march, const ump_stride *to, struct move *move)
{
    ump_play *play = march->play;
    if (to->previous < 0)
        return 0;
    const ump_stride *from = &march->strides[to->previous];
    int hexes = describe_steps(march, from, move) + 1;
    struct step step = step_between(play->board, from, to);
    if (step.crosses_stream)
        ump_choose_row(play, &move->path, "stream");
    if (slope_counts(march, step.climb)) {
        ump_choose_row(play, &move->path, "slope");
        move->levels = ump_max(move->levels, step.climb);
    }
    ump_choose_row(play, &move->path, row_names[step.ground]);
    /* The search passes a friend only along a road. */
    move->road = ump_given(move->friends_at);
    if (!move->road && is_combat_unit(march->unit) && meets_in(march, to->place) & FRIEND)
        move->friends_at = hexes;
    return hexes;
}

void ump_1863_describe_path(struct march *march, int last, struct move *move)
{
    static const int listed[] = {CAVALRY, INFANTRY, ARTILLERY};
    unsigned zones = last ? zones_paid_for(march, march->unit->at) : 0;
    for (int i = 0; i <= ARTILLERY; i++)
        if (zones >> listed[i] & 1)
            ump_choose_row(march->play, &move->leaves, zone_names[listed[i]]);
    int hexes = describe_steps(march, &march->strides[last], move);
    if (UMP_IS_SCRIPTED(march->play, move)) /* the printed rule needs only the path */
        move->distance = hexes;
}
