/* The exact losses of both sides over a series of like bouts. */
#ifndef UMP_DICE_BOUTS_H
#define UMP_DICE_BOUTS_H

#include "dice/exact.h"

typedef struct ump_bouts {
    int count;
    const ump_pair *results; /* of one bout: what each side loses */
    int result_count;
    int before[2], caps[2]; /* each side's losses so far, and those at which the series ends */
} ump_bouts;

/* The room that the work needs, and how many chances it passes on. */
double ump_bouts_cells(const ump_bouts *bouts);
double ump_bouts_steps(const ump_bouts *bouts);

/* Writes each pair of total losses that can come about, and returns how many there are. */
int ump_fight_bouts(const ump_bouts *bouts, ump_pair *grid);

#endif
