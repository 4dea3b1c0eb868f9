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
static bool is_obstacle(ump_play *play, ump_place place, ump_place from, ump_place to)
{
    const ump_board *board = play->board;
    unsigned terrain = ump_terrain(board, place);
    if (terrain & (WOODS | BUILDING) || ump_unit_at(play, place))
        return true;
    return terrain & HILL && !on_same_hill(board, place, from) && !on_same_hill(board, place, to);
}

/* A wall on the side by which the line leaves the firer's sector is ignored. */
static struct line follow(ump_play *play, ump_place from, ump_place to, int side)
{
    ump_place cells[UMP_LONGEST_TRACE];
    int last = ump_trace(play->board, from, to, side, cells) - 1;
    struct line line = {0};
    for (int i = 1; i < last; i++) {
        if (is_obstacle(play, cells[i], from, to))
            return (struct line){.blocked = true, .obstacle = cells[i]};
        line.over_wall |= (ump_edge_between(play->board, cells[i], cells[i + 1]) & WALL) != 0;
    }
    return line;
}

/* Through a corner, the firer has the better line. */
static struct line best_line(ump_play *play, const ump_unit *from, const ump_unit *to)
{
    if (ump_given_or(ump_distance(play, from, to), 0) <= 1)
        return (struct line){0};
    struct line left = follow(play, from->at, to->at, 0);
    struct line right = follow(play, from->at, to->at, 1);
    return left.blocked || (left.over_wall && !right.blocked) ? right : left;
}

void ump_1870_sight(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line)
{
    struct line best = best_line(play, from, to);
    line->is_blocked = best.blocked;
    line->place = best.blocked ? best.obstacle : UMP_NOWHERE;
    line->unit = ump_unit_at(play, line->place);
}

bool ump_1870_sees(ump_play *play, const ump_unit *firer, const ump_unit *target)
{
    return ump_faces(play, firer, target) && !best_line(play, firer, target).blocked;
}

bool ump_1870_check_sight(ump_play *play, const ump_unit *firer, const ump_unit *target)
{
    bool in_arc = ump_faces(play, firer, target);
    if (!in_arc)
        ump_out_of_turn(play, ump_reading(play, "Rifle fire"), "%s is not in front of %s",
                        target->name, firer->name);
    struct line line = best_line(play, firer, target);
    /* The chart that settles slanting lines is lost. */
    bool slants = firer->at.x != target->at.x && firer->at.y != target->at.y;
    if (line.blocked)
        ump_out_of_turn(play, slants ? ump_reading(play, "Rifle fire") : fire_rule(play, firer),
                        "the line of sight is blocked at %s", ump_place_name(play, line.obstacle));
    return in_arc && !line.blocked;
}

void ump_1870_find_cover(ump_play *play, const ump_unit *firer, const ump_unit *target, int *cover)
{
    unsigned terrain = ump_ground(play, target);
    if (terrain & WOODS)
        ump_choose_row(play, cover, "woods");
    if (terrain & HILL)
        ump_choose_row(play, cover, "hill");
    if (terrain & TOWN)
        ump_choose_row(play, cover, "town");
    if (terrain & BUILDING)
        ump_choose_row(play, cover, "building");
    if (best_line(play, firer, target).over_wall) {
        UMP_EXPLAIN(play, ump_reading(play, "Protective cover"),
                    "The fire crosses a wall away from the firer's own sector");
        ump_choose_row(play, cover, "wall");
    }
}
