/* Ranges, arcs and lines on squares and hexes, and what a board holds. */
#include <umpire/internal/board.h>

#include "board/table.h"

#include <stdlib.h>

/* Coordinates in which every centre and corner is whole. */
typedef struct point {
    int x, y;
} point;

static ump_hex hex_at(const ump_board *board, ump_place place)
{
    return (ump_hex){place.x, 2 * place.y + ((place.x & 1) == (board->stagger == UMP_ODD_LOW))};
}

static point centre(const ump_board *board, ump_place place)
{
    if (board->kind == UMP_SQUARES)
        return (point){2 * place.x, 2 * place.y};
    return (point){3 * place.x, hex_at(board, place).half_row};
}

static point offset(const ump_board *board, ump_place from, ump_place to)
{
    point a = centre(board, from);
    point b = centre(board, to);
    return (point){b.x - a.x, b.y - a.y};
}

/* On hexes a unit down is the square root of three times a unit across. */
static long long dot(const ump_board *board, point a, point b)
{
    return (long long)a.x * b.x + (long long)(board->kind == UMP_HEXES ? 3 : 1) * a.y * b.y;
}

static point heading(const ump_board *board, int facing)
{
    static const point squares[] = {{0, -2}, {2, -2}, {2, 0},  {2, 2},
                                    {0, 2},  {-2, 2}, {-2, 0}, {-2, -2}};
    static const point hexes[] = {{0, -2}, {3, -1}, {3, 1}, {0, 2}, {-3, 1}, {-3, -1}};
    unsigned degrees = (unsigned)(facing >= 0 && facing < 360 ? facing : ump_turned(facing, 0));
    return board->kind == UMP_HEXES ? hexes[degrees / 60] : squares[degrees / 45];
}

int ump_facing_step(const ump_board *board)
{
    return board->kind == UMP_HEXES ? 60 : 45;
}

ump_cell_terrain *ump_cell_at(const ump_board *board, ump_place place)
{
    bool has_cell = board->cells && ump_on_board(board, place);
    return has_cell ? &board->cells[(place.y - 1) * board->width + place.x - 1] : NULL;
}

unsigned ump_terrain(const ump_board *board, ump_place place)
{
    const ump_cell_terrain *cell = ump_cell_at(board, place);
    unsigned terrain = cell ? cell->terrain : 0;
    for (const ump_area *area = board->areas; area && area < board->areas + board->area_count;
         area++)
        if (place.x >= area->north_west.x && place.x <= area->south_east.x &&
            place.y >= area->north_west.y && place.y <= area->south_east.y)
            terrain |= area->terrain;
    return terrain;
}

int ump_level(const ump_board *board, ump_place place)
{
    const ump_cell_terrain *cell = ump_cell_at(board, place);
    return cell ? cell->level : 0;
}

unsigned ump_edge_between(const ump_board *board, ump_place a, ump_place b)
{
    const ump_cell_terrain *cell = ump_cell_at(board, a);
    int facing = cell && ump_range(board, a, b) == 1 ? ump_straight_to(board, a, b) : UMP_UNSET;
    return ump_given(facing) ? cell->edges[facing / ump_facing_step(board)] : 0;
}

int ump_range(const ump_board *board, ump_place a, ump_place b)
{
    if (board->kind == UMP_TABLE)
        return ump_table_range(a, b);
    if (board->kind == UMP_HEXES)
        return ump_hex_distance(hex_at(board, a), hex_at(board, b));
    return ump_max(abs(a.x - b.x), abs(a.y - b.y));
}

ump_place ump_ahead(const ump_board *board, ump_place from, int facing, int distance)
{
    if (board->kind == UMP_TABLE)
        return ump_table_ahead(from, facing, distance);
    point step = heading(board, facing);
    if (board->kind == UMP_SQUARES)
        return (ump_place){from.x + step.x / 2 * distance, from.y + step.y / 2 * distance};
    ump_place to = {from.x + step.x / 3 * distance, 0};
    to.y = (hex_at(board, from).half_row + step.y * distance - hex_at(board, to).half_row) / 2;
    return to;
}

int ump_bearing(const ump_board *board, ump_place from, ump_place to, int step)
{
    if (board->kind == UMP_TABLE)
        return ump_turned((ump_table_bearing(from, to) + step / 2) / step * step, 0);
    point towards = offset(board, from, to);
    int best = 0;
    for (int facing = step; facing < 360; facing += step) {
        /* The cosines are compared as signed squares, to stay in integers. */
        point a = heading(board, facing);
        point b = heading(board, best);
        long long along_a = dot(board, towards, a);
        long long along_b = dot(board, towards, b);
        if (along_a * llabs(along_a) * dot(board, b, b) >
            along_b * llabs(along_b) * dot(board, a, a))
            best = facing;
    }
    return best;
}

bool ump_in_arc(const ump_board *board, ump_place from, int facing, ump_place to)
{
    if (board->kind == UMP_TABLE)
        return !ump_same_place(from, to) && ump_angle(ump_table_bearing(from, to), facing) <= 45;
    point towards = offset(board, from, to);
    point ahead = heading(board, facing);
    long long along = dot(board, towards, ahead);
    return along > 0 && (board->kind == UMP_HEXES ? 4 : 2) * along * along >=
                            dot(board, towards, towards) * dot(board, ahead, ahead);
}

int ump_straight_to(const ump_board *board, ump_place from, ump_place to)
{
    int across = abs(to.x - from.x);
    int down = abs(to.y - from.y);
    if (board->kind == UMP_SQUARES && across && down && across != down)
        return UMP_UNSET;
    int range = ump_range(board, from, to);
    for (int facing = 0; range > 0 && facing < 360; facing += ump_facing_step(board))
        if (ump_same_place(ump_ahead(board, from, facing, range), to))
            return facing;
    return UMP_UNSET;
}

static bool is_crossed(const ump_board *board, point line, point cell, int side)
{
    static const point squares[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    static const point hexes[] = {{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}};
    const point *corners = board->kind == UMP_HEXES ? hexes : squares;
    int count = board->kind == UMP_HEXES ? 6 : 4;
    int on_right = 0;
    for (int i = 0; i < count; i++) {
        int turn = line.x * (cell.y + corners[i].y) - line.y * (cell.x + corners[i].x);
        on_right += turn > 0 || (turn == 0 && side == 0);
    }
    return on_right > 0 && on_right < count;
}

int ump_trace(const ump_board *board, ump_place from, ump_place to, int side,
              ump_place cells[UMP_LONGEST_TRACE])
{
    point line = offset(board, from, to);
    int count = 0;
    cells[count++] = from;
    /* The next cell is the nearest neighbour along the line, among those that it crosses. */
    while (!ump_same_place(cells[count - 1], to) && count < UMP_LONGEST_TRACE) {
        long long here = dot(board, line, offset(board, from, cells[count - 1]));
        long long nearest = LLONG_MAX;
        for (int facing = 0; facing < 360; facing += board->kind == UMP_HEXES ? 60 : 90) {
            ump_place next = ump_ahead(board, cells[count - 1], facing, 1);
            long long along = dot(board, line, offset(board, from, next));
            if (along > here && along < nearest &&
                is_crossed(board, line, offset(board, from, next), side)) {
                nearest = along;
                cells[count] = next;
            }
        }
        count++;
    }
    return count;
}

bool ump_sees(const ump_board *board, ump_place from, ump_place to, ump_blocks_fn *blocks,
              const void *context)
{
    for (int side = 0; side < 2; side++) {
        ump_place cells[UMP_LONGEST_TRACE];
        int last = ump_trace(board, from, to, side, cells) - 1;
        int at = 1;
        /* A line along the edge of a hex map has only one side that could be clear. */
        while (at < last && ump_on_board(board, cells[at]) && !blocks(context, cells[at]))
            at++;
        if (at >= last)
            return true;
    }
    return false;
}
