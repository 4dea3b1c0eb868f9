/* A scenario's objectives and break points, and how a position stands on them. All that changes is
 * among the position's values, so a clone can be judged without its history. */
#ifndef UMP_GAME_VICTORY_H
#define UMP_GAME_VICTORY_H

#include "game/referee.h"

enum { UMP_MOST_OBJECTIVES = 16, UMP_LONGEST_OBJECTIVE_NAME = 100 };

/* An objective is held by side 0, side 1 or this. */
enum { UMP_NOBODY = 2 };

typedef struct ump_objective {
    const char *name;
    int points;
    ump_place north_west, south_east; /* UMP_NOWHERE if it is held as the umpire says */
    int within;                       /* how near to that a unit must be */
    int holder_value;                 /* in the position's clock */
} ump_objective;

typedef enum ump_break_measure {
    UMP_NEVER_BREAKS,
    UMP_BREAKS_BY_PERCENT,
    UMP_BREAKS_BY_UNITS
} ump_break_measure;

typedef struct ump_break_point {
    ump_break_measure measure;
    int limit_value; /* in the position's clock */
} ump_break_point;

typedef struct ump_victory {
    ump_objective objectives[UMP_MOST_OBJECTIVES];
    int objective_count;
    ump_option holders[UMP_NOBODY + 1];
    ump_break_point break_points[2];

    /* The traits that keep the count fair, or -1 where no army is measured in that way. */
    int earlier_losses, counts_as;
} ump_victory;

/* objectives.c. The scenario of each position must have its `victory`. */

static inline int ump_holder_of(const ump_position *position, const ump_objective *objective)
{
    return position->clock[objective->holder_value];
}

/* Whether the unit is near enough, whatever its state. */
bool ump_is_at_objective(const ump_board *board, const ump_unit *unit,
                         const ump_objective *objective);

int ump_points_of(const ump_position *position, int side);

/* Gives each objective that nobody holds to a side that starts alone at it. */
void ump_occupy_objectives(ump_position *position);

/* After an order: passes each objective to a side that is alone at it, and says so. */
void ump_pass_objectives(ump_referee *referee);

/* break_points.c */

/* In strength, or for UMP_BREAKS_BY_UNITS in UMP_WHOLE to a unit. */
typedef struct ump_army_losses {
    long long lost, whole, breaks_at;
    bool is_broken;
} ump_army_losses;

static inline bool ump_is_in_army(const ump_unit *unit, int side)
{
    return unit->side == side && ump_is_mustered(unit);
}

/* All zeros for an army that never breaks. */
ump_army_losses ump_losses_of(const ump_position *position, int side);

/* "5 of its 24 figures", or "2 of its 6 units". */
void ump_write_army_losses(const ump_position *position, int side, ump_text *text);

/* Keeps what a unit has lost before it joins the battle out of its army's losses. */
void ump_discount_earlier_losses(const ump_victory *victory, ump_unit *unit);

/* After an order that adds, splits or merges: leaves each army with the losses that it had. */
void ump_keep_count_fair(ump_referee *referee);

#endif
