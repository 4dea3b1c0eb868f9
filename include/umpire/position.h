/* Where a game stands, to be read with no JSON, and clones of that for looking ahead.
 *
 * A unit is known by its place in the roster, from 0, and a side is 0 or 1. A struct that starts
 * with its size is filled in by the library: start from `{.size = sizeof it}`. Names in it last as
 * long as the game.
 */
#ifndef UMPIRE_POSITION_H
#define UMPIRE_POSITION_H

#include <umpire/game.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ump_position ump_position;

/* In place of a unit or a side. */
enum { UMP_NONE = -1 };

/* On a grid, a column and a row, from 1. On a table, inches from the north-west corner. Rows run
 * south. Both are NaN for a unit that is off the board. */
typedef struct ump_point {
    double x, y;
} ump_point;

/* The game's own position, which changes as the game does. */
UMP_API const ump_position *ump_game_position(const ump_game *game);

/* A copy on which orders can be tried. It has no journal and no dice, so it cannot foretell the
 * game's. It can be used for as long as the game is open. */
UMP_API ump_position *ump_position_clone(const ump_position *position, ump_error **error);

/* A clone that holds only what the side of that name knows. Its units have numbers of their own, so
 * give one of its orders to the game as the text that ump_order_line makes. Orders can be tried on
 * it, with a stand-in for each value that is not known, but it never ends the game. */
UMP_API ump_position *ump_position_view(const ump_position *position, const char *side,
                                        ump_error **error);

/* Makes a clone equal to another position of the same game, and allocates nothing. */
UMP_API bool ump_position_copy(ump_position *clone, const ump_position *position,
                               ump_error **error);

UMP_API void ump_position_free(ump_position *clone);

typedef struct ump_position_info {
    size_t size;
    int turn, turn_limit; /* the limit is 0 if there is none */
    const char *phase;
    const char *sides[2];
    int active; /* the side whose phase it is */
    bool is_over;
    int winner; /* UMP_NONE until then, and for a draw */
    int unit_count;
    const char *board; /* "squares", "hexes" or "table". NULL if there is none */
    double width, height;
    bool odd_columns_are_low; /* on hexes, where otherwise the even ones are */
    int viewer;               /* the side whose view this is, or UMP_NONE for the umpire's */
} ump_position_info;

UMP_API bool ump_position_read(const ump_position *position, ump_position_info *info,
                               ump_error **error);

typedef struct ump_unit_info {
    size_t size;
    const char *name;
    int side;
    int strength, full; /* UMP_NONE in a view that does not know them */
    ump_state state;
    bool is_in_play; /* it has neither been eliminated nor surrendered */
    bool is_on_board;
    ump_point at;
    int facing;          /* in degrees clockwise from north */
    double width, depth; /* in inches on a table, and otherwise 0 */
    /* Where its enemy last saw it, or NaN. In his view it has only this and its name. */
    ump_point last_seen;
} ump_unit_info;

UMP_API bool ump_position_unit(const ump_position *position, int unit, ump_unit_info *info,
                               ump_error **error);

/* The unit that a name stands for in an order, or -1. */
UMP_API int ump_position_find_unit(const ump_position *position, const char *name,
                                   ump_error **error);

/* A count, inches, 0 or 1, or the place of `word` among its options. `number` is NaN if it is not
 * set or not known, and `word` is NULL unless the value has a name. */
typedef struct ump_value {
    const char *name;
    double number;
    const char *word;
} ump_value;

/* One of a unit's values, such as "type", or with UMP_NONE one of the game's. A unit's place is no
 * value: ump_position_unit has it. */
UMP_API bool ump_position_value(const ump_position *position, int unit, const char *name,
                                ump_value *value, ump_error **error);

/* The name of each of those values, or NULL past the last. */
UMP_API const char *ump_position_value_name(const ump_position *position, int unit, size_t index);

/* The place that a name such as "c4", "0203", "B3" or "12.5,30" stands for. */
UMP_API bool ump_position_find_place(const ump_position *position, const char *name,
                                     ump_point *place, ump_error **error);

typedef struct ump_place_info {
    size_t size;
    char name[40];
    int level;               /* that the scenario gives a cell, or 0 */
    const char *terrain[33]; /* each kind that is there, and then NULL */
    const char *edges[8];    /* what lies towards each of a cell's 8 or 6 facings, or NULL */
    const char *site;        /* such as "entrance", or NULL */
    int site_side;           /* whose it is, or UMP_NONE */
} ump_place_info;

UMP_API bool ump_position_place(const ump_position *position, const ump_point *place,
                                ump_place_info *info, ump_error **error);

/* One end of a line: a unit, or else UMP_NONE with a place and a facing. */
typedef struct ump_spot {
    int unit;
    ump_point place;
    int facing;
} ump_spot;

typedef struct ump_sight {
    size_t size;
    double range; /* in cells or inches */
    bool is_in_arc, is_clear;
    /* If it is not clear: the name of the unit or the terrain in the way, or else "the ground". */
    const char *blocker;
    int blocking_unit;    /* or UMP_NONE */
    ump_point blocked_at; /* NaN if no one place does it */
} ump_sight;

/* The line from one unit or place to another, as the rules judge it for small arms. A unit that
 * stands on either place does not block it. It need not be the same both ways. */
UMP_API bool ump_position_sight(const ump_position *position, const ump_spot *from,
                                const ump_spot *to, ump_sight *sight, ump_error **error);

#ifdef __cplusplus
}
#endif

#endif
