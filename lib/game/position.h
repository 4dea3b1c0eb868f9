/* A scenario, and the values of its positions by number. The core's own values come first, and then
 * those that the ruleset declares. Wherever `unit` is NULL, the values are the game's. */
#ifndef UMP_GAME_POSITION_H
#define UMP_GAME_POSITION_H

#include "game/plan.h"

enum { UMP_LARGEST_SMALL_ARMY = 16 };

typedef struct ump_fog {
    bool has_sight; /* a hidden unit is revealed when an enemy sees it */
    int sight;      /* how far, or UMP_NO_CAP */
    bool loses_sight, hides_strengths;
} ump_fog;

/* What each side's marker of one number is called. */
struct ump_marker_names {
    char of[2][20];
};

/* What never changes in a game. */
typedef struct ump_scenario {
    const ump_plan *plan;
    const ump_board *board;            /* or NULL */
    ump_option sides[3];               /* the two, and a draw */
    int turn_limit;                    /* 0 for none */
    const struct ump_victory *victory; /* or NULL */
    ump_fog fog;
    int opening[3]; /* the turn, the phase and the active side with which it starts */
    const struct ump_marker_names *marker_names; /* for as many as there are units */
} ump_scenario;

enum {
    UMP_STRENGTH_VALUE,
    UMP_FULL_VALUE,
    UMP_STATE_VALUE,
    UMP_X_VALUE,
    UMP_Y_VALUE,
    UMP_FACING_VALUE,
    UMP_WIDTH_VALUE,
    UMP_DEPTH_VALUE,
    UMP_ARRIVES_VALUE,
    UMP_ROLE_VALUE,
    UMP_HIDDEN_VALUE,
    UMP_SIGHTING_VALUE,
    UMP_LAST_SEEN_VALUE,
    UMP_LAST_SEEN_TURN_VALUE,
    UMP_LAST_SEEN_AS_VALUE,
    UMP_FIRST_TRAIT,
    UMP_MOST_VALUES = UMP_FIRST_TRAIT + UMP_MOST_TRAITS,
    /* These are no values, but they change as values do. */
    UMP_SIDE_CHANGE = UMP_MOST_VALUES,
    UMP_NAME_CHANGE,
    UMP_LABELS_CHANGE
};
enum { UMP_TURN_VALUE, UMP_PHASE_VALUE, UMP_ACTIVE_VALUE, UMP_WINNER_VALUE, UMP_FIRST_CLOCK };

/* Whether a unit's value is one of those by which the game tracks what the enemy has seen. */
static inline bool ump_is_of_sighting(int index)
{
    return index >= UMP_SIGHTING_VALUE && index < UMP_FIRST_TRAIT;
}

/* In place of a unit's number. */
enum { UMP_WHOLE_GAME = -1 };

typedef struct ump_value_change {
    int unit, index;
    int before, after;
    const void *was, *now; /* in place of those, a name or a list of labels */
} ump_value_change;

/* The game's come first, and then each unit's in turn, in the order of their values. */
typedef struct ump_value_changes {
    ump_value_change *list;
    int count, capacity;
} ump_value_changes;

static inline const char *ump_side_name(const ump_position *position, int side)
{
    return position->scenario->sides[side].name;
}

#define UMP_NEUTRAL_SIDE "Neutral"

static inline const char *ump_side_of(const ump_position *position, const ump_unit *unit)
{
    return unit->role == UMP_NEUTRAL ? UMP_NEUTRAL_SIDE : ump_side_name(position, unit->side);
}

/* A place in the roster that holds no unit yet. */
ump_unit ump_blank_unit(const char *name);

static inline bool ump_is_blank(const ump_unit *unit)
{
    return !ump_is_listed(unit) && !ump_given(unit->full);
}

static inline ump_unit *ump_unit_or_game(const ump_position *position, int unit)
{
    return unit == UMP_WHOLE_GAME ? NULL : &position->units[unit];
}

static inline int *ump_values_of(ump_position *position, ump_unit *unit)
{
    return unit ? unit->values : position->values;
}

int ump_value_count(const ump_plan *plan, const ump_unit *unit);

/* Notes which of the core's values have a name that the plan's traits have taken. */
void ump_yield_value_names(ump_plan *plan);

/* NULL for the second half of a place. */
const char *ump_value_name(const ump_plan *plan, const ump_unit *unit, int index);

/* The ruleset's declaration of a value, or NULL for one of the core's. */
const ump_param *ump_declared_value(const ump_plan *plan, const ump_unit *unit, int index);

/* What a value may be, unless it is a place. A board may allow only some facings. */
ump_spec ump_value_spec(const ump_scenario *scenario, const ump_unit *unit, int index);

/* What a value is until something sets it. */
int ump_value_default(const ump_plan *plan, const ump_unit *unit, int index);
void ump_reset_values(const ump_plan *plan, ump_position *position, ump_unit *unit);

/* Whether the board, which may be NULL, has such a facing. */
bool ump_is_facing(const ump_board *board, int facing);

/* Whether the value is one that could be written and read back. */
bool ump_is_sound_value(const ump_position *position, const ump_unit *unit, int index);

/* What game code takes on trust, if it is not so: a format for the unit's name. Otherwise NULL. */
const char *ump_unit_fault(const ump_position *position, const ump_unit *unit);

/* Whether a side has more than UMP_LARGEST_SMALL_ARMY units. */
bool ump_has_large_army(const ump_position *position);

/* `copy` must have room for the units. */
void ump_copy_position(ump_position *copy, const ump_position *position);

/* Brings any outdated value to the nearest that game code expects. */
void ump_update_values(ump_position *position);

/* Each adds what differs to `changes`, and is false for want of memory. `after` may have one more
 * unit than `before`. */
bool ump_add_game_changes(ump_value_changes *changes, const ump_position *before,
                          const ump_position *after);
bool ump_add_unit_changes(ump_value_changes *changes, const ump_plan *plan, int number,
                          const ump_unit *before, const ump_unit *after);
bool ump_find_changes(const ump_position *before, const ump_position *after,
                      ump_value_changes *changes);

/* Whether the changes hold any of a name, a label or a side, or bring a new unit. */
bool ump_changes_roster(const ump_value_changes *changes);

/* A hash that also has a value's change in it. */
uint64_t ump_hash_change(uint64_t hash, const ump_value_change *change);

void ump_make_changes(ump_position *position, const ump_value_change *changes, int count);
void ump_unmake_changes(ump_position *position, const ump_value_change *changes, int count);

#endif
