/* Distances between units, whether a board gives them or the umpire does. */
#include "game/referee.h"

#include <stdlib.h>

static bool can_measure(const ump_play *play, const ump_unit *a, const ump_unit *b)
{
    return play->board && ump_is_placed(a) && ump_is_placed(b);
}

int ump_distance(const ump_play *play, const ump_unit *a, const ump_unit *b)
{
    if (!can_measure(play, a, b))
        return UMP_UNSET;
    return play->board->kind == UMP_TABLE ? ump_gap_between(a, b)
                                          : ump_range(play->board, a->at, b->at);
}

int ump_measure(const ump_play *play, const ump_unit *a, const ump_unit *b)
{
    const ump_referee *referee = ump_referee_of(play);
    int param = referee->verb ? referee->verb->range_param : -1;
    return param >= 0 && referee->passed.given[param] ? referee->passed.values[param]
                                                      : ump_distance(play, a, b);
}

/* No range is less than this, on any board. It settles most pairs in a large game. */
static int least_range(ump_place a, ump_place b)
{
    return ump_max(abs(a.x - b.x), abs(a.y - b.y));
}

static inline bool is_within(const ump_play *play, const ump_unit *a, const ump_unit *b, int reach)
{
    if (!can_measure(play, a, b))
        return !play->board;
    int sizes = play->board->kind == UMP_TABLE
                    ? (a->width + a->depth + b->width + b->depth) / 2 + UMP_INCH / 10
                    : 0;
    return reach == UMP_NO_CAP ||
           (least_range(a->at, b->at) - sizes <= reach && ump_distance(play, a, b) <= reach);
}

bool ump_within(const ump_play *play, const ump_unit *a, const ump_unit *b, int reach)
{
    return is_within(play, a, b, reach);
}

ump_unit *ump_next_enemy(const ump_play *play, const ump_unit *of, int reach, ump_unit *after)
{
    const ump_unit *end = play->now.units + play->now.unit_count;
    for (ump_unit *unit = after ? after + 1 : play->now.units; unit < end; unit++)
        if (unit->side != of->side && ump_in_play(unit) && is_within(play, of, unit, reach))
            return unit;
    return NULL;
}

bool ump_faces(const ump_play *play, const ump_unit *a, const ump_unit *b)
{
    return can_measure(play, a, b) ? ump_in_arc(play->board, a->at, a->facing, b->at)
                                   : !play->board;
}

bool ump_touches(const ump_play *play, const ump_unit *a, const ump_unit *b)
{
    return play->board && ump_in_play(a) && ump_in_play(b) && is_within(play, a, b, 0);
}

unsigned ump_ground(const ump_play *play, const ump_unit *unit)
{
    return play->board && ump_is_placed(unit) ? ump_terrain(play->board, unit->at) : 0;
}

ump_unit *ump_nearest(const ump_play *play, const ump_unit *unit, ump_place from,
                      ump_counts_fn *counts)
{
    if (!play->board || !ump_is_place(from))
        return NULL;
    ump_unit *nearest = NULL;
    int least = INT_MAX;
    int rounding = play->board->kind == UMP_TABLE ? UMP_INCH / 100 : 0;
    UMP_EACH_UNIT(other, play) {
        if ((!counts && other->side == unit->side) || !ump_on_map(other) ||
            least_range(from, other->at) - rounding >= least || (counts && !counts(unit, other)))
            continue;
        int range = ump_range(play->board, from, other->at);
        if (range < least) {
            least = range;
            nearest = other;
        }
    }
    return nearest;
}

ump_unit ump_bare_place(const ump_position *position, ump_place place, int facing)
{
    ump_unit unit = {.name = ""};
    ump_reset_values(position->scenario->plan, NULL, &unit);
    unit.strength = unit.full = 1;
    unit.width = unit.depth = 0;
    unit.at = place;
    unit.facing = facing;
    return unit;
}

ump_line ump_line_between(ump_referee *referee, ump_unit *from, ump_unit *to)
{
    ump_play *play = &referee->play;
    ump_line line = {.range = ump_distance(play, from, to),
                     .in_arc = ump_faces(play, from, to),
                     .place = UMP_NOWHERE};
    if (referee->plan->hooks->sight)
        referee->plan->hooks->sight(play, from, to, &line);
    if (line.unit && !ump_is_place(line.place))
        line.place = line.unit->at;
    return line;
}
