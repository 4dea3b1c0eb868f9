/* The geometry that every game shares: squares or sectors, hexes, and a table in inches.
 * On a grid it is all in integers, so it is the same from either end and anywhere on the map. */
#ifndef UMPIRE_INTERNAL_BOARD_H
#define UMPIRE_INTERNAL_BOARD_H

#include <umpire/internal/hex.h>
#include <umpire/ruleset.h>

typedef enum ump_board_kind { UMP_SQUARES, UMP_HEXES, UMP_TABLE } ump_board_kind;

/* On a grid, a column and a row, from 1. On a table, distances in UMP_INCH from the north-west
 * corner. Rows and `y` run south. */
typedef struct ump_place {
    int x, y;
} ump_place;

#define UMP_NOWHERE ((ump_place){UMP_UNSET, UMP_UNSET})

static inline bool ump_same_place(ump_place a, ump_place b)
{
    return a.x == b.x && a.y == b.y;
}

/* A facing is in degrees clockwise from north: in steps of 45 on squares, and of 60 on hexes. */
static inline int ump_turned(int facing, int degrees)
{
    return ((facing + degrees) % 360 + 360) % 360;
}

/* The angle between two facings, from 0 to 180. */
static inline int ump_angle(int a, int b)
{
    return ump_min(ump_turned(a, -b), ump_turned(b, -a));
}

/* Terrain is a mask, with a bit for each kind that the ruleset declares. */
typedef struct ump_cell_terrain {
    unsigned terrain;
    unsigned edges[8]; /* what lies along each side, clockwise from north */
    int level;
} ump_cell_terrain;

/* A rectangle of terrain on a table. */
typedef struct ump_area {
    ump_place north_west, south_east;
    unsigned terrain;
} ump_area;

/* A place that matters to one side, such as an objective or an entrance. */
typedef struct ump_site {
    int kind, side;
    ump_place place;
} ump_site;

typedef struct ump_board {
    ump_board_kind kind;
    int width, height;
    ump_stagger stagger;
    ump_hex_labels labels;
    ump_cell_terrain *cells; /* row by row */
    ump_area *areas;
    ump_site *sites;
    int area_count, site_count;
} ump_board;

static inline bool ump_on_board(const ump_board *board, ump_place place)
{
    int least = board->kind != UMP_TABLE;
    return place.x >= least && place.y >= least && place.x <= board->width &&
           place.y <= board->height;
}

/* All of these are 0 off the board. */
unsigned ump_terrain(const ump_board *board, ump_place place);
int ump_level(const ump_board *board, ump_place place);

/* What lies on the side that two cells share. */
unsigned ump_edge_between(const ump_board *board, ump_place a, ump_place b);

/* In cells, where a diagonal step is 1, or in UMP_INCH to the nearest hundredth. */
int ump_range(const ump_board *board, ump_place a, ump_place b);

/* The place that is `distance` cells or UMP_INCH away. It may be off the board. On a table,
 * ump_range gives that distance back at any facing, less any part of a hundredth. */
ump_place ump_ahead(const ump_board *board, ump_place from, int facing, int distance);

/* Of the facings that are multiples of `step`, the one that points most nearly at `to`. */
int ump_bearing(const ump_board *board, ump_place from, ump_place to, int step);

/* Whether `to` lies within 45 degrees of the facing, or 60 on hexes, the edges included. */
bool ump_in_arc(const ump_board *board, ump_place from, int facing, ump_place to);

/* ---- Grids ---- */

/* The steps from one square to another along ranks and files. */
static inline int ump_blocks_apart(ump_place a, ump_place b)
{
    return ump_max(a.x - b.x, b.x - a.x) + ump_max(a.y - b.y, b.y - a.y);
}

/* 45 or 60. */
int ump_facing_step(const ump_board *board);

/* The facing that leads straight to `to`, or UMP_UNSET. */
int ump_straight_to(const ump_board *board, ump_place from, ump_place to);

enum { UMP_WIDEST_GRID = 99, UMP_LONGEST_TRACE = 3 * UMP_WIDEST_GRID };

/* The cells that a line between two centres passes through, in order, with both ends. Each shares
 * a side with the next. A line along a side or through a corner could go either way, so `side` is
 * 0 or 1 for the line moved a hair to its left or right. Returns how many there are. */
int ump_trace(const ump_board *board, ump_place from, ump_place to, int side,
              ump_place cells[UMP_LONGEST_TRACE]);

typedef bool ump_blocks_fn(const void *context, ump_place place);

/* Whether either of those two lines has no cell that blocks between its ends. */
bool ump_sees(const ump_board *board, ump_place from, ump_place to, ump_blocks_fn *blocks,
              const void *context);

/* A step on a path. */
typedef struct ump_stride {
    ump_place place;
    int cost;     /* of the whole path so far */
    int tag;      /* the ruleset's own, for what a cost depends on besides the place */
    bool stops;   /* the move must end here */
    int facing;   /* of the step into it */
    int previous; /* in the same array; -1 at the start */
} ump_stride;

/* A ruleset's one check on entering a place, for moves, retreats and advances alike. `to` comes
 * with its place and facing, and with the cost and tag of `from`. Returns false if it is barred,
 * and otherwise updates the rest. The cost must not fall. */
typedef bool ump_entry_fn(const void *context, const ump_stride *from, ump_stride *to);

enum { UMP_MOST_STRIDES = 2048 };

/* Finds the cheapest path to each place and tag that costs no more than `budget`. The first stride
 * is the start. Returns how many there are. */
int ump_reach(const ump_board *board, ump_stride start, int budget, ump_entry_fn *enter,
              const void *context, ump_stride strides[UMP_MOST_STRIDES]);

/* The cheapest of the strides that end at a place, or -1. */
int ump_cheapest(const ump_stride *strides, int count, ump_place place);

/* ---- Tables ---- */

/* What a unit covers. Its width runs across its facing. */
typedef struct ump_footprint {
    ump_place centre;
    int facing, width, depth;
} ump_footprint;

void ump_corners(ump_footprint footprint, ump_place corners[4]);

/* The distance between the nearest points, to the nearest hundredth. 0 if they touch. */
int ump_gap(ump_footprint a, ump_footprint b);

/* Whether they overlap by more than touching. */
bool ump_overlap(ump_footprint a, ump_footprint b);

/* How far `mover` can go along `heading` before it touches `other`, or UMP_UNSET if it never
 * would. */
int ump_closing(ump_footprint mover, int heading, ump_footprint other);

/* How far along a line it first meets a footprint, or UMP_UNSET. `*through` may be NULL, and gets
 * the length of the line inside it. */
int ump_meets(ump_place from, ump_place to, ump_footprint footprint, int *through);

/* A stretch of a straight line that lies in one mixture of terrain. */
typedef struct ump_leg {
    int length;
    unsigned terrain;
} ump_leg;

enum { UMP_MOST_AREAS = 200, UMP_MOST_LEGS = 2 * UMP_MOST_AREAS + 1 };

/* Cuts a line wherever its terrain changes. Returns how many legs there are. */
int ump_legs(const ump_board *board, ump_place from, ump_place to, ump_leg legs[UMP_MOST_LEGS]);

#endif
