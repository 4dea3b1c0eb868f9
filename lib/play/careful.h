/* The careful player. It knows no ruleset, and learns each by trying its orders on clones. */
#ifndef UMP_PLAY_CAREFUL_H
#define UMP_PLAY_CAREFUL_H

#include "game/order.h"

typedef struct ump_careful ump_careful;

/* All that the player is told. Its choice follows from this alone. */
typedef struct ump_situation {
    const ump_position *position; /* as the side knows it. It must have a board */
    int side;
    int last_to_act;               /* the unit of that side's that had the last order, or -1 */
    uint64_t seed;                 /* of its whims */
    bool only_due;                 /* it is to choose among the orders that the side owes */
    const ump_order_list *refused; /* its earlier choices in this position */
} ump_situation;

/* NULL for want of memory. */
ump_careful *ump_careful_new(void);
void ump_careful_free(ump_careful *careful);

/* It remembers what it has learnt of a scenario's rules, until it meets another or is told this. */
void ump_careful_forget(ump_careful *careful);

typedef enum ump_decision {
    UMP_GIVES_ORDER,
    UMP_PASSES,
    UMP_GIVES_UP, /* since a script has failed */
    UMP_RUNS_OUT  /* of memory */
} ump_decision;

ump_decision ump_choose_carefully(ump_careful *careful, const ump_situation *situation,
                                  ump_order *order);

/* Why it has just given up. */
const ump_stop *ump_careful_fault(const ump_careful *careful);

#endif
