/* How a unit stands to the ground and to the units round it. */
#include "game/declared.h"

#include <stdlib.h>

/* On a table the arcs spread from the corners, so a wide unit has a wide front. */
static bool is_before(const ump_board *board, const ump_unit *unit, int facing, ump_place place)
{
    if (board->kind != UMP_TABLE)
        return ump_in_arc(board, unit->at, facing, place);
    int back = (unit->width - unit->depth) / 2;
    ump_place apex = ump_ahead(board, unit->at, ump_turned(facing, back > 0 ? 180 : 0), abs(back));
    return ump_angle(ump_bearing(board, unit->at, place, 1), facing) < 90 &&
           ump_in_arc(board, apex, facing, place);
}

ump_aspect ump_aspect_of(const ump_board *board, const ump_unit *unit, const ump_unit *other)
{
    int back = ump_turned(unit->facing, 180);
    if (ump_same_place(unit->at, other->at) || is_before(board, unit, unit->facing, other->at))
        return UMP_FRONT;
    /* Two arcs of a hex would leave it no flanks. */
    bool is_behind = board->kind == UMP_HEXES
                         ? ump_bearing(board, unit->at, other->at, ump_facing_step(board)) == back
                         : is_before(board, unit, back, other->at);
    return is_behind ? UMP_REAR : UMP_FLANK;
}

unsigned ump_terrain_before(const ump_board *board, const ump_unit *unit, const ump_unit *other)
{
    unsigned terrain = 0;
    if (board->kind == UMP_TABLE) {
        ump_leg legs[UMP_MOST_LEGS];
        int count = ump_legs(board, unit->at, other->at, legs);
        int inside = 0;
        ump_meets(unit->at, other->at, ump_footprint_of(unit), &inside);
        for (int i = 0, gone = 0; i < count && gone <= inside + UMP_INCH; gone += legs[i++].length)
            terrain |= legs[i].terrain;
        return terrain;
    }
    for (int side = 0; side < 2; side++) {
        ump_place cells[UMP_LONGEST_TRACE];
        int count = ump_trace(board, unit->at, other->at, side, cells);
        terrain |= count > 1 ? ump_edge_between(board, unit->at, cells[1]) : 0;
        terrain |= count > 2 ? ump_terrain(board, cells[1]) : 0;
    }
    return terrain;
}

bool ump_in_contact(const ump_play *play, const ump_unit *unit, const ump_unit *other)
{
    return ump_within(play, unit, other, play->board->kind != UMP_TABLE);
}

/* Some rules have a type of unit for him. */
bool ump_counts_as_general(const ump_plan *plan, const ump_unit *unit)
{
    int type = ump_find_param(&plan->traits, "type");
    const char *word = type >= 0 && ump_given(unit->traits[type])
                           ? ump_value_word(&plan->traits.params[type].spec, unit->traits[type])
                           : NULL;
    return unit->role == UMP_GENERAL ||
           (word && unit->role != UMP_NEUTRAL &&
            ump_same_name(word, plan->hooks->general ? plan->hooks->general : "general"));
}

const ump_unit *ump_nearest_general(const ump_play *play, const ump_unit *unit)
{
    const ump_unit *nearest = NULL;
    UMP_EACH_UNIT_IN(other, &play->now)
        if (other != unit && other->side == unit->side && ump_is_alive(other) &&
            ump_is_placed(other) && !ump_given(other->arrives) &&
            ump_counts_as_general(ump_referee_of(play)->plan, other) &&
            (!nearest || ump_distance(play, unit, other) < ump_distance(play, unit, nearest)))
            nearest = other;
    return nearest;
}
