/* What stands in for the dice while exact odds are worked out. */
#ifndef UMP_DICE_EXACT_H
#define UMP_DICE_EXACT_H

#include "base/limits.h"
#include "dice/path.h"
#include "dice/spread.h"

enum { UMP_MOST_PENDING = 4 };

/* In operations. */
enum { UMP_RUN_COST = 500, UMP_STATE_COST = 200 };

/* One way for two fields to come out. */
typedef struct ump_pair {
    int values[2];
    ump_chance chance;
} ump_pair;

/* Chances that belong to one or two outcome fields, and on which the run has not forked. Those of
 * one run are independent, so they need never be multiplied out to run the resolver. */
typedef struct ump_pending {
    int slots[2];             /* the second is -1 for a tally */
    const ump_spread *spread; /* of a tally: added to the field, which stops at `cap` */
    int cap;
    int first, count; /* otherwise the pairs, whose values replace the fields */
} ump_pending;

/* One way for an action to end, when it is called by another. */
typedef struct ump_row {
    int state[UMP_MOST_STATE];
    ump_chance chance;
} ump_row;

typedef struct ump_exact {
    ump_path *path; /* of the stage, or of a step within it that is being worked alone */
    bool with_fractions;
    bool settles_at_once;   /* leaves nothing pending, which is slow, but as a ruling goes */
    unsigned settled_slots; /* a bit for each that would have been left pending */
    ump_spreads spreads;
    ump_pending pending[UMP_MOST_PENDING];
    int pending_count;
    ump_pair *pairs;
    int pair_count, pair_capacity;
    ump_row *rows;
    int row_count, row_capacity;
} ump_exact;

#endif
