/* What the ground allows, and who stands where. */
#include "game.h"

/* A side's unit on a square. Prisoners do not count. */
ump_unit *ump_morschauser_troops_at(ump_play *play, ump_place place, int side)
{
    ump_unit *unit = ump_unit_at(play, place);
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
bool ump_morschauser_is_obstacle(const ump_board *board, ump_place place)
{
    unsigned terrain = ump_terrain(board, place);
    return !ump_on_board(board, place) ||
           ((terrain & (HOUSE | RIVER | SWAMP | SEA)) && !(terrain & ROAD));
}

bool ump_morschauser_is_open(ump_play *play, ump_place place)
{
    return !ump_unit_at(play, place) && !ump_morschauser_is_obstacle(play->board, place);
}

/* The first enemy of `side` in the roster that touches a square on its rank or file (4.1). */
ump_unit *ump_morschauser_contact(ump_play *play, int side, ump_place place)
{
    static const ump_place steps[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    ump_unit *first = NULL;
    for (int i = 0; i < FULL_CIRCLE / QUARTER; i++)
        UMP_EACH_AT(enemy, play, ((ump_place){place.x + steps[i].x, place.y + steps[i].y}))
            if (enemy->side != side && ump_in_play(enemy) && (!first || enemy < first))
                first = enemy;
    return first;
}

/* The next in a line: a friend that faces the same way. `hand` is QUARTER for the right, and
 * -QUARTER for the left. */
ump_unit *ump_morschauser_beside(ump_play *play, const ump_unit *unit, int hand)
{
    ump_place place = ump_ahead(play->board, unit->at, ump_turned(front(unit), hand), 1);
    ump_unit *other = ump_morschauser_troops_at(play, place, unit->side);
    return other && front(other) == front(unit) ? other : NULL;
}

/* Where a forced retreat ends, or UMP_NOWHERE if it is barred (6.2). It passes through units
 * (2.6), and goes on to the first open square (4.4.c). Like a move, it cannot slip diagonally
 * between two obstacles. */
ump_place ump_morschauser_way_back(ump_play *play, ump_place from, int heading, int squares)
{
    for (int gone = 0; gone < squares || (gone && ump_unit_at(play, from)); gone++) {
        ump_place to = ump_ahead(play->board, from, heading, 1);
        if (ump_morschauser_is_obstacle(play->board, to) ||
            (heading % QUARTER &&
             ump_morschauser_is_obstacle(play->board, (ump_place){from.x, to.y}) &&
             ump_morschauser_is_obstacle(play->board, (ump_place){to.x, from.y})))
            return UMP_NOWHERE;
        from = to;
    }
    return from;
}

void ump_morschauser_fall_back(ump_play *play, ump_unit *unit, ump_place to)
{
    unit->state = UMP_RETREATS;
    if (!ump_is_place(to))
        return;
    ump_put(play, unit, to);
    ump_announce(play, "%s falls back to %s", unit->name, ump_place_name(play, to));
}

/* Refuses an order that names a unit which has yet to come on. */
bool ump_morschauser_require_fielded(ump_play *play)
{
    const ump_group *named[] = {&play->units, &play->targets};
    for (int i = 0; i < 2; i++)
        UMP_EACH_OF(unit, named[i])
            if (is_waiting(play, unit))
                ump_refuse(play, ump_reading(play, "7.4"), "%s has not come on yet", unit->name);
    return !ump_stopped(play);
}

bool ump_morschauser_require_facing(ump_play *play)
{
    if (ump_given(play->facing) && play->facing % QUARTER)
        ump_refuse(play, ump_reading(play, "2.3"), "a unit faces along a rank or file");
    return !ump_stopped(play);
}
