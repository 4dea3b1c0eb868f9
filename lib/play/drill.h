/* What each kind of unit can do, found by trying its orders on an empty field. Every answer follows
 * from the rules and the question alone, so it makes no difference which are remembered. */
#ifndef UMP_PLAY_DRILL_H
#define UMP_PLAY_DRILL_H

#include "play/foresight.h"

/* Distances are in cells, or in UMP_INCH on a table. */
typedef struct ump_abilities {
    bool is_known;
    int pace;
    int reach;       /* of its attacks, or UMP_UNSET if it makes none */
    int facing_step; /* in degrees */
    int on_the_move; /* the kind that it is for the rest of a turn in which it has marched */
    int in_action;   /* the kind that it is when formed to fight, which is mostly its own */
} ump_abilities;

/* How two units stand to each other. */
typedef struct ump_stance {
    int range;
    bool is_askew;   /* on squares, they share no rank, file or long diagonal */
    unsigned ground; /* under the defender */
} ump_stance;

/* The shares of two fit units that one's attacks on the other cost in a turn. */
typedef struct ump_exchange {
    int dealt, taken;
    bool can_wait; /* some of them come after the defender's next move */
    bool can_hurt; /* even if it would be unwise to try */
} ump_exchange;

enum { UMP_DRILL_FILES = 5, UMP_DRILL_RANKS = 40 };

typedef struct ump_drill {
    ump_foresight foresight; /* after any trouble in this, the answers mean nothing */

    ump_scenario scenario;
    ump_board board;
    ump_cell_terrain cells[UMP_DRILL_FILES * UMP_DRILL_RANKS];
    ump_area area;
    int phase;

    ump_states kinds, duels;
    ump_abilities *abilities; /* by kind */
    ump_exchange *exchanges;  /* by duel */
    int ability_capacity, exchange_capacity;
} ump_drill;

/* Free it even if this fails. */
bool ump_drill_init(ump_drill *drill);
void ump_drill_free(ump_drill *drill);

void ump_drill_forget(ump_drill *drill);

/* Comes before the questions about a position. Earlier numbers of kinds no longer hold. */
void ump_drill_for(ump_drill *drill, const ump_position *position);

/* Units are of a kind if they differ only in their losses, their places, what they have done
 * this turn and any state short of a rout. With `before`, what the unit has done since then counts
 * too. */
int ump_kind_number(ump_drill *drill, const ump_unit *unit, const ump_unit *before);

ump_abilities ump_abilities_of(ump_drill *drill, int kind);
ump_exchange ump_duel(ump_drill *drill, int attacker, int defender, ump_stance stance);

/* One cell or one inch, and the range of units in contact. */
static inline int ump_step_of(const ump_board *board)
{
    return board->kind == UMP_TABLE ? UMP_INCH : 1;
}

static inline int ump_contact_range(const ump_board *board)
{
    return board->kind != UMP_TABLE;
}

#endif
