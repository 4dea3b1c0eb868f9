/* The map: stacking (7.12, 7.21), zones of control, paths and sight (8.2). */
#include "game.h"

int ump_1863_units_in(const ump_position *position, int side, ump_place hex)
{
    int count = 0;
    UMP_EACH_UNIT(unit, position)
        count += unit->side == side && is_combat_unit(unit) && ump_stands_at(unit, hex);
    return count;
}

unsigned ump_1863_zones(const struct rules *rules, const ump_position *position, int side,
                        ump_place hex)
{
    unsigned types = 0;
    UMP_EACH_UNIT(unit, position)
        if (unit->side != side && is_combat_unit(unit) && ump_on_map(unit) &&
            unit->state != UMP_ROUTED && ump_range(position->board, unit->at, hex) == 1)
            types |= 1U << type_of(rules, unit);
    return types;
}

static bool shares_hex(const ump_unit *other, const ump_unit *unit, ump_place hex)
{
    return other == unit ||
           (other->side == unit->side && is_combat_unit(other) && ump_stands_at(other, hex));
}

bool ump_1863_has_room(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                       ump_place hex)
{
    const ump_position *position = ump_position_of(turn);
    if (!is_combat_unit(unit))
        return true;
    int count = 0;
    UMP_EACH_UNIT(other, position) {
        if (!shares_hex(other, unit, hex))
            continue;
        /* The B counter goes free with its A (7.12). */
        int halves = 0;
        for (const ump_unit *half = position->units; ump_given(traits(other)->pair) && half < other;
             half++)
            halves += shares_hex(half, unit, hex) && traits(half)->pair == traits(other)->pair;
        count += halves != 1;
    }
    return count == 1 || count <= ump_figure(turn, rules->game_stacking);
}

int ump_1863_climb(const ump_board *board, ump_place from, ump_place to)
{
    int rise = ump_level(board, to) - ump_level(board, from);
    return ump_max(rise, -rise);
}

bool ump_1863_slope_counts(ump_turn *turn, const struct rules *rules, int climb)
{
    return climb && (!ump_cell_named(turn, rules->terrain_steep, "slope") ||
                     climb >= ump_figure(turn, rules->steep_levels));
}

int ump_1863_moves_as(ump_turn *turn, const ump_unit *unit)
{
    return ump_passed_or(turn, "unit", is_combat_unit(unit) ? units_row(unit) : CAVALRY);
}

bool ump_1863_pays_to_leave(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    return is_combat_unit(unit) &&
           ump_cell(turn, rules->units_cavalry, ump_1863_moves_as(turn, unit));
}

/* This only steers the search. The `move` action rules on the path that is found, and reports any
 * terrain that a loaded chart lacks. */
static int cost_of_step(const struct march *march, ump_place from, ump_place to)
{
    ump_turn *turn = march->turn;
    const struct rules *rules = march->rules;
    const ump_position *position = ump_position_of(turn);
    int cost = ump_cell_named(turn, rules->terrain_mp, ground_name(position->board, to));
    if (ump_edge_between(position->board, from, to) & STREAM)
        cost += ump_cell_named(turn, rules->terrain_mp, "stream");
    if (ump_1863_slope_counts(turn, rules, ump_1863_climb(position->board, from, to)))
        cost += ump_cell_named(turn, rules->terrain_mp, "slope");
    if (!ump_1863_pays_to_leave(turn, rules, march->unit))
        return cost;
    static const char *const zones[] = {"enemy-infantry", "enemy-cavalry", "enemy-artillery"};
    unsigned types = ump_1863_zones(rules, position, march->unit->side, from);
    int toll = 0;
    for (int type = INFANTRY; type <= ARTILLERY; type++)
        if (types >> type & 1)
            toll = ump_max(toll, ump_cell_named(turn, rules->zones_cavalry_mp, zones[type]));
    return cost + toll;
}

/* The one check on entering a hex, for moves, retreats, routs and advances. */
static bool enter(const void *context, const ump_stride *from, ump_stride *to)
{
    const struct march *march = context;
    const ump_position *position = ump_position_of(march->turn);
    const ump_unit *unit = march->unit;
    if (ump_1863_units_in(position, !unit->side, to->place))
        return false;
    bool meets_friend = ump_1863_units_in(position, unit->side, to->place) >
                        ump_stands_at(unit, to->place) * is_combat_unit(unit);
    bool in_zone =
        !march->ignores_zones && ump_1863_zones(march->rules, position, unit->side, to->place);
    if (march->going == FALLING_BACK && in_zone && !meets_friend)
        return false;
    bool on_road =
        ump_terrain(position->board, from->place) & ump_terrain(position->board, to->place) & ROAD;
    to->stops =
        in_zone || (meets_friend && is_combat_unit(unit) && !on_road && !march->ignores_friends);
    to->cost += cost_of_step(march, from->place, to->place);
    return true;
}

bool ump_1863_can_step(struct march march, ump_place to)
{
    const ump_board *board = ump_position_of(march.turn)->board;
    ump_stride from = {.place = march.unit->at};
    ump_stride step = {.place = to};
    return ump_on_board(board, to) && ump_range(board, from.place, to) == 1 &&
           enter(&march, &from, &step) &&
           ump_1863_has_room(march.turn, march.rules, march.unit, to);
}

int ump_1863_paths(struct march march, ump_stride strides[UMP_MOST_STRIDES])
{
    const ump_unit *unit = march.unit;
    int allowance =
        ump_cell(march.turn, march.rules->units_mp, ump_1863_moves_as(march.turn, unit));
    return ump_reach(ump_position_of(march.turn)->board,
                     (ump_stride){.place = unit->at, .facing = unit->facing}, allowance, enter,
                     &march, strides);
}

/* What has been found to block a line. One that runs along a hexside is tried on each side. */
struct obstacles {
    int sides_blocked;
    ump_place last;
    bool above_both_ends;
};

struct line {
    ump_turn *turn;
    const struct rules *rules;
    const ump_unit *unit, *target;
    struct obstacles *found;
};

static bool is_obstacle(const struct line *line, ump_place hex)
{
    ump_turn *turn = line->turn;
    const ump_board *board = ump_position_of(turn)->board;
    int from_level = ump_level(board, line->unit->at);
    int to_level = ump_level(board, line->target->at);
    int top = ump_level(board, hex);
    bool covered = ump_terrain(board, hex) & (WOODS | TOWN);
    if (covered)
        top += ump_figure(turn, line->rules->game_obstacle_levels);
    if (top <= ump_min(from_level, to_level))
        return false;
    if (covered)
        UMP_SAY(turn, ump_by_figure(turn, line->rules->game_obstacle_levels),
                "The top of the %s in %s is at level %d", ground_name(board, hex),
                ump_place_name(turn, hex), top);
    ump_ask(turn, "sight", line->unit, line->target);
    ump_give(turn, "from", hex_number(line->unit->at));
    ump_give(turn, "to", hex_number(line->target->at));
    ump_give(turn, "obstacle", hex_number(hex));
    ump_give(turn, "from_level", from_level);
    ump_give(turn, "to_level", to_level);
    ump_give(turn, "obstacle_top", top);
    ump_give(turn, "stagger", (int)board->stagger);
    ump_consult(turn);
    if (ump_ruled(turn, "clear"))
        return false;
    line->found->last = hex;
    line->found->above_both_ends |= top > ump_max(from_level, to_level);
    return true;
}

static bool blocks(const void *context, ump_place hex)
{
    const struct line *line = context;
    bool blocked = ump_same_place(hex, line->found->last) || is_obstacle(line, hex);
    line->found->sides_blocked += blocked;
    return blocked;
}

void ump_1863_require_sight(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                            const ump_unit *target)
{
    struct obstacles found = {.last = UMP_NOWHERE};
    if (ump_sees(ump_position_of(turn)->board, unit->at, target->at, blocks,
                 &(struct line){turn, rules, unit, target, &found})) {
        if (found.sides_blocked)
            UMP_SAY(turn, ump_house_rule, "The line only skirts %s, and its other side is clear",
                    ump_place_name(turn, found.last));
        return;
    }
    if (found.sides_blocked == 1)
        UMP_SAY(turn, ump_house_rule, "The other side of the line is off the map, so is not clear");
    ump_forbid(turn, found.above_both_ends ? ump_our_reading(turn, "8.2") : "8.2",
               "%s has no line of sight to %s", unit->name, target->name);
}
