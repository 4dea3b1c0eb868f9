/* Lines of fire, and the cover at the end of them. */
#include "game.h"

struct line {
    bool blocked, over_wall;
    ump_place obstacle;
};

static bool stays_on_hill(const void *board, const ump_stride *from, ump_stride *to)
{
    to->cost = from->cost + 1;
    return ump_terrain(board, to->place) & HILL;
}

/* Hill sectors that touch are one hill. */
static bool on_same_hill(const ump_board *board, ump_place hill, ump_place place)
{
    if (!(ump_terrain(board, place) & HILL))
        return false;
    ump_stride strides[UMP_MOST_STRIDES];
    int count =
        ump_reach(board, (ump_stride){.place = hill}, UMP_NO_CAP, stays_on_hill, board, strides);
    return ump_cheapest(strides, count, place) >= 0;
}

/* Since a wood blocks, fire reaches only its first sector. A hill does not block fire into it or
 * down from it. */
static bool is_obstacle(const ump_position *position, ump_place place, ump_place from, ump_place to)
{
    const ump_board *board = position->board;
    unsigned terrain = ump_terrain(board, place);
    if (terrain & (WOODS | BUILDING) || ump_unit_at(position, place))
        return true;
    return terrain & HILL && !on_same_hill(board, place, from) && !on_same_hill(board, place, to);
}

/* A wall on the side by which the line leaves the firer's sector is ignored. */
static struct line follow(const ump_position *position, ump_place from, ump_place to, int side)
{
    ump_place cells[UMP_LONGEST_TRACE];
    int last = ump_trace(position->board, from, to, side, cells) - 1;
    struct line line = {0};
    for (int i = 1; i < last; i++) {
        if (is_obstacle(position, cells[i], from, to))
            return (struct line){.blocked = true, .obstacle = cells[i]};
        line.over_wall |= (ump_edge_between(position->board, cells[i], cells[i + 1]) & WALL) != 0;
    }
    return line;
}

/* Through a corner, the firer has the better line. */
static struct line best_line(const ump_position *position, ump_place from, ump_place to)
{
    if (ump_range(position->board, from, to) <= 1)
        return (struct line){0};
    struct line left = follow(position, from, to, 0);
    struct line right = follow(position, from, to, 1);
    return left.blocked || (left.over_wall && !right.blocked) ? right : left;
}

bool ump_1870_sees(const ump_position *position, const ump_unit *firer, const ump_unit *target)
{
    return ump_in_arc(position->board, firer->at, firer->facing, target->at) &&
           !best_line(position, firer->at, target->at).blocked;
}

void ump_1870_check_sight(ump_turn *turn, const ump_unit *firer, const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    if (!ump_in_arc(position->board, firer->at, firer->facing, target->at))
        ump_out_of_turn(turn, ump_our_reading(turn, "Rifle fire"), "%s is not in front of %s",
                        target->name, firer->name);
    struct line line = best_line(position, firer->at, target->at);
    /* The chart that settles slanting lines is lost. */
    bool slants = firer->at.x != target->at.x && firer->at.y != target->at.y;
    if (line.blocked)
        ump_out_of_turn(turn, slants ? ump_our_reading(turn, "Rifle fire") : fire_rule(turn, firer),
                        "the line of sight is blocked at %s", ump_place_name(turn, line.obstacle));
}

void ump_1870_give_ground(ump_turn *turn, const ump_unit *firer, const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    unsigned terrain = ump_terrain(position->board, target->at);
    ump_give(turn, "range", ump_max(ump_range(position->board, firer->at, target->at), 1));
    if (terrain & WOODS)
        ump_give_name(turn, "cover", "woods");
    if (terrain & HILL)
        ump_give_name(turn, "cover", "hill");
    if (terrain & TOWN)
        ump_give_name(turn, "cover", "town");
    if (terrain & BUILDING)
        ump_give_name(turn, "cover", "building");
    if (best_line(position, firer->at, target->at).over_wall) {
        UMP_SAY(turn, ump_our_reading(turn, "Protective cover"),
                "The fire crosses a wall away from the firer's own sector");
        ump_give_name(turn, "cover", "wall");
    }
}
