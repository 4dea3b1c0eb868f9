/* The distribution of a pool's total, worked out by convolution and remembered. */
#ifndef UMP_DICE_SPREAD_H
#define UMP_DICE_SPREAD_H

#include "base/memory.h"
#include "dice/chance.h"

#include <umpire/ruleset.h>

/* A fight to the finish drops smaller factors, so that no product is denormal, which is slow. */
#define UMP_NEGLIGIBLE 1e-150

typedef struct ump_spread {
    int highest;     /* totals run from 0 to this, though some may have no chance */
    double *exactly; /* the chance of each total */
    double *at_least;
    uint64_t *ways; /* out of `throws`, which is 0 if it would not fit */
    uint64_t throws;
    bool has_negligible_total;
} ump_spread;

typedef struct ump_spreads {
    ump_arena arena;
    struct ump_spread_family *families;
} ump_spreads;

/* The spread of `count` dice. NULL if memory runs out, or if the work, which is taken off
 * `*budget`, would leave it below zero. */
const ump_spread *ump_spread_of(ump_spreads *spreads, const ump_scores *scores, int count,
                                double *budget);

/* The chance of one total, or of that total or more. */
ump_chance ump_spread_chance(const ump_spread *spread, int total, bool or_more);

#endif
