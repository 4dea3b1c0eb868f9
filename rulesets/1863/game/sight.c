/* Line of sight across the map (8.2). */
#include "game.h"

/* A line, and what has been found to block it. One along a hexside is tried on each side. */
struct look {
    ump_play *play;
    const ump_unit *unit, *target;
    int sides_blocked;
    ump_place obstacle;
    bool above_both_ends;
};

static bool is_obstacle(struct look *look, ump_place hex)
{
    ump_play *play = look->play;
    int from_level = ump_level(play->board, look->unit->at);
    int to_level = ump_level(play->board, look->target->at);
    bool covered = ump_terrain(play->board, hex) & (WOODS | TOWN);
    int top = ump_level(play->board, hex) + (covered ? UMP_FIGURE(play, game_obstacle_levels) : 0);
    if (top <= ump_min(from_level, to_level))
        return false;
    if (covered)
        UMP_EXPLAIN(play, UMP_BY_FIGURE(play, game_obstacle_levels),
                    "The top of the %s in %s is at level %d",
                    ump_1863_ground_name(play->board, hex), ump_place_name(play, hex), top);
    *UMP_ASK(play, sight, look->unit, look->target) =
        (struct view){.from = hex_number(look->unit->at),
                      .to = hex_number(look->target->at),
                      .obstacle = hex_number(hex),
                      .from_level = from_level,
                      .to_level = to_level,
                      .obstacle_top = top,
                      .stagger = (int)play->board->stagger};
    if (UMP_CONSULT(play, sight).clear)
        return false;
    look->obstacle = hex;
    look->above_both_ends |= top > ump_max(from_level, to_level);
    return true;
}

static bool blocks(const void *context, ump_place hex)
{
    struct look *look = (struct look *)context;
    bool blocked = ump_same_place(hex, look->obstacle) || is_obstacle(look, hex);
    look->sides_blocked += blocked;
    return blocked;
}

void ump_1863_require_sight(ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    struct look look = {play, unit, target, .obstacle = UMP_NOWHERE};
    if (ump_sees(play->board, unit->at, target->at, blocks, &look)) {
        if (look.sides_blocked)
            UMP_EXPLAIN(play, ump_house_rule,
                        "The line only skirts %s, and its other side is clear",
                        ump_place_name(play, look.obstacle));
        return;
    }
    if (look.sides_blocked == 1)
        UMP_EXPLAIN(play, ump_house_rule,
                    "The other side of the line is off the map, so is not clear");
    ump_refuse(play, look.above_both_ends ? ump_reading(play, "8.2") : "8.2",
               "%s has no line of sight to %s", unit->name, target->name);
}

void ump_1863_amend_line(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line)
{
    struct look look = {play, from, to, .obstacle = UMP_NOWHERE};
    line->is_blocked =
        ump_given(line->range) && !ump_sees(play->board, from->at, to->at, blocks, &look);
    if (line->is_blocked)
        line->place = look.obstacle;
}
