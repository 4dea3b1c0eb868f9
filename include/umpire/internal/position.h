/* What changes in a game: its units and its clock, as flat values. */
#ifndef UMPIRE_INTERNAL_POSITION_H
#define UMPIRE_INTERNAL_POSITION_H

#include <umpire/internal/board.h>

enum { UMP_MOST_TRAITS = 24, UMP_MOST_NAMED = 32 };

/* The winner is side 0, side 1 or this. */
enum { UMP_DRAW = 2 };

/* Words that no rule reads: a unit's formation, its player, notes, and a roster's own columns. A
 * list of them ends with a NULL key, and never changes once it is made. */
typedef struct ump_label {
    const char *key, *text;
} ump_label;

/* What keeps a unit out of the fighting. The role of any other is UMP_UNSET. */
typedef enum ump_role {
    UMP_GENERAL, /* under rules that have no generals of their own */
    UMP_NEUTRAL,
    UMP_GONE /* into another unit, or by an undo. It keeps its place, since units go by number */
} ump_role;

/* How a unit is kept from the enemy. For one that is not, `hidden` is UMP_UNSET. */
typedef enum ump_hiding {
    UMP_IN_THE_OPEN, /* only as the umpire says it */
    UMP_UNKNOWN,
    UMP_MARKER,
    UMP_DUMMY /* a marker that stands for nothing. It moves, and is in the way, as a unit is */
} ump_hiding;

/* A value of `sighting`, which is UMP_UNSET for a unit that was known from the start. */
enum { UMP_NEVER_SIGHTED = 0 };

/* A value of `arrives`: when the umpire calls for it. */
enum { UMP_ARRIVES_LATER = 0 };

typedef struct ump_unit {
    const char *name;
    const ump_label *labels; /* or NULL */
    int side;                /* 0 or 1, which for a neutral means nothing */
    union {
        struct {
            int strength, full; /* in the unit that game.json names */
            int state;
            ump_place at; /* UMP_NOWHERE off the board. Change it only with ump_put */
            int facing;
            int width, depth; /* on a table */
            int arrives;      /* the turn, or UMP_UNSET once it has */
            int role;
            int hidden;
            int sighting; /* its place in the order in which the enemy came to know its side */
            int last_seen, last_seen_turn, last_seen_as; /* while it is out of sight */
            int traits[UMP_MOST_TRAITS]; /* the ruleset's record, in the order of game.json */
        };
        int values[15 + UMP_MOST_TRAITS];
    };
} ump_unit;

typedef struct ump_position {
    const struct ump_scenario *scenario;
    ump_unit *units;
    int unit_count;
    const ump_label *labels;  /* the game's notes, or NULL */
    bool has_outdated_values; /* another version recorded one that is outside today's range */
    bool is_large;            /* a side began with too many units to weigh them all at once */
    bool is_view;             /* it holds only what the side `viewer` knows */
    int viewer;
    union {
        struct {
            int turn; /* from 1 */
            int phase;
            int active;                 /* the side whose phase it is */
            int winner;                 /* UMP_UNSET until the game is over */
            int clock[UMP_MOST_TRAITS]; /* the ruleset's record of the game as a whole */
        };
        int values[4 + UMP_MOST_TRAITS];
    };
} ump_position;

/* Units that act together, each once, in the order that they joined. */
typedef struct ump_group {
    ump_unit *units[UMP_MOST_NAMED];
    int count;
} ump_group;

/* Whether the rules see the unit at all. They do see one that has been eliminated. */
static inline bool ump_takes_part(const ump_unit *unit)
{
    return !ump_given(unit->role) && !ump_given(unit->arrives);
}

static inline bool ump_is_hidden(const ump_unit *unit)
{
    return ump_given(unit->hidden);
}

static inline bool ump_is_unknown(const ump_unit *unit)
{
    return unit->hidden == UMP_UNKNOWN;
}

static inline bool ump_is_dummy(const ump_unit *unit)
{
    return unit->hidden == UMP_DUMMY;
}

/* Whether the unit is its side's to lose. One that has yet to arrive is. */
static inline bool ump_is_mustered(const ump_unit *unit)
{
    return !ump_given(unit->role) && !ump_is_dummy(unit);
}

static inline bool ump_is_listed(const ump_unit *unit)
{
    return unit->role != UMP_GONE;
}

/* The first from `unit` on that passes the test, or NULL. */
static inline ump_unit *ump_first_from(const ump_position *position, ump_unit *unit,
                                       bool (*counts)(const ump_unit *))
{
    const ump_unit *end = position->units + position->unit_count;
    while (unit < end && !counts(unit))
        unit++;
    return unit < end ? unit : NULL;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `unit` is a name being declared. */
#define UMP_EACH_UNIT_THAT(counts, unit, position)                                   \
    for (ump_unit *unit = ump_first_from(position, (position)->units, counts); unit; \
         unit = ump_first_from(position, unit + 1, counts))

/* Every unit of the roster, including those that take no part. */
#define UMP_EACH_UNIT_IN(unit, position) UMP_EACH_UNIT_THAT(ump_is_listed, unit, position)
#define UMP_EACH_OF(unit, group)                                                       \
    for (ump_unit *const *each_##unit = (group)->units, *unit;                         \
         each_##unit < (group)->units + (group)->count && (unit = *each_##unit, true); \
         each_##unit++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Declares a ruleset's `struct traits`, and traits(unit) to reach a unit's own. */
#define UMP_TRAITS(...)                                       \
    struct traits;                                            \
    static inline struct traits *traits(const ump_unit *unit) \
    {                                                         \
        return (struct traits *)unit->traits;                 \
    }                                                         \
    UMP_RECORD(traits, __VA_ARGS__)

/* A unit that never had any strength, such as a depot, lasts until it is eliminated. */
static inline bool ump_is_alive(const ump_unit *unit)
{
    return (unit->strength > 0 || unit->full == 0) && unit->state != UMP_ELIMINATED &&
           unit->state != UMP_SURRENDERS;
}

static inline bool ump_in_play(const ump_unit *unit)
{
    return ump_is_alive(unit) && ump_takes_part(unit);
}

static inline bool ump_is_place(ump_place place)
{
    return ump_given(place.x);
}

static inline bool ump_is_placed(const ump_unit *unit)
{
    return ump_is_place(unit->at);
}

/* In a game with a board: destroyed, surrendered or fled. One that is off the board in good order
 * has yet to come on. */
static inline bool ump_is_out(const ump_unit *unit)
{
    return !ump_is_alive(unit) || (!ump_is_placed(unit) && unit->state != UMP_HOLDS);
}

static inline bool ump_on_map(const ump_unit *unit)
{
    return ump_in_play(unit) && ump_is_placed(unit);
}

static inline bool ump_stands_at(const ump_unit *unit, ump_place place)
{
    return ump_on_map(unit) && ump_same_place(unit->at, place);
}

static inline ump_footprint ump_footprint_of(const ump_unit *unit)
{
    return (ump_footprint){unit->at, unit->facing, unit->width, unit->depth};
}

static inline int ump_gap_between(const ump_unit *a, const ump_unit *b)
{
    return ump_gap(ump_footprint_of(a), ump_footprint_of(b));
}

bool ump_in_group(const ump_group *group, const ump_unit *unit);

/* A group that is full takes no more. */
void ump_join(ump_group *group, ump_unit *unit);

#endif
