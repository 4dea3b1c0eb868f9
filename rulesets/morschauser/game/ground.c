/* What the ground allows, and who stands where. */
#include "game.h"

/* A side's unit on a square. Prisoners do not count. */
ump_unit *ump_morschauser_troops_at(const ump_position *position, ump_place place, int side)
{
    ump_unit *unit = ump_unit_at(position, place);
    return unit && ump_in_play(unit) && unit->side == side ? unit : NULL;
}

/* A hill is one level high, unless the scenario gives levels. */
int ump_morschauser_height(const ump_board *board, ump_place place)
{
    int level = ump_level(board, place);
    return level ? level : (ump_terrain(board, place) & HILL) != 0;
}

/* Houses, woods and hills (5.4). */
bool ump_morschauser_shelters(const ump_board *board, ump_place place)
{
    return (ump_terrain(board, place) & (HOUSE | FOREST)) ||
           ump_morschauser_height(board, place) > 0;
}

/* The obstacles of 6.2, and the edge of the board. A road through one is a bridge or a street. */
static bool is_obstacle(const ump_board *board, ump_place place)
{
    unsigned terrain = ump_terrain(board, place);
    return !ump_on_board(board, place) ||
           ((terrain & (HOUSE | RIVER | SWAMP | SEA)) && !(terrain & ROAD));
}

/* The one check for moves, retreats and placing. A diagonal step cannot slip between two
 * obstacles, or a slanting river would leak. */
bool ump_morschauser_may_enter(const ump_board *board, ump_place from, ump_place to)
{
    if (is_obstacle(board, to))
        return false;
    return from.x == to.x || from.y == to.y || !is_obstacle(board, (ump_place){from.x, to.y}) ||
           !is_obstacle(board, (ump_place){to.x, from.y});
}

/* An enemy of `side` that touches a square on its rank or file (4.1), or NULL. */
ump_unit *ump_morschauser_contact(const ump_position *position, int side, ump_place place)
{
    UMP_EACH_UNIT(enemy, position)
        if (enemy->side != side && ump_on_map(enemy) && ump_blocks_apart(enemy->at, place) == 1)
            return enemy;
    return NULL;
}

/* The next in a line: a friend that faces the same way. `hand` is QUARTER for the right, and
 * -QUARTER for the left. */
ump_unit *ump_morschauser_beside(const ump_position *position, const ump_unit *unit, int hand)
{
    ump_place place = ump_ahead(position->board, unit->at, ump_turned(front(unit), hand), 1);
    ump_unit *other = ump_morschauser_troops_at(position, place, unit->side);
    return other && front(other) == front(unit) ? other : NULL;
}

/* Where a forced retreat ends, or UMP_NOWHERE if it is barred (6.2). It passes through units
 * (2.6), and goes on to the first open square (4.4.c). */
ump_place ump_morschauser_way_back(const ump_position *position, ump_place from, int heading,
                                   int squares)
{
    for (int gone = 0; gone < squares || (gone && ump_unit_at(position, from)); gone++) {
        ump_place to = ump_ahead(position->board, from, heading, 1);
        if (!ump_morschauser_may_enter(position->board, from, to))
            return UMP_NOWHERE;
        from = to;
    }
    return from;
}

void ump_morschauser_fall_back(ump_turn *turn, ump_unit *unit, ump_place to)
{
    unit->state = UMP_RETREATS;
    if (!ump_given(to.x))
        return;
    unit->at = to;
    ump_announce(turn, "%s falls back to %s", unit->name, ump_place_name(turn, to));
}

/* Refuses an order that names a unit which has yet to come on. */
bool ump_morschauser_require_fielded(ump_turn *turn)
{
    const ump_order *order = ump_order_of(turn);
    for (int i = 0; i < order->unit_count + order->target_count; i++) {
        const ump_unit *unit =
            i < order->unit_count ? order->units[i] : order->targets[i - order->unit_count];
        if (is_waiting(ump_position_of(turn), unit))
            ump_forbid(turn, ump_our_reading(turn, "7.4"), "%s has not come on yet", unit->name);
    }
    return !ump_stopped(turn);
}

bool ump_morschauser_require_facing(ump_turn *turn)
{
    int facing = ump_order_of(turn)->facing;
    if (ump_given(facing) && facing % QUARTER)
        ump_forbid(turn, ump_our_reading(turn, "2.3"), "a unit faces along a rank or file");
    return !ump_stopped(turn);
}
