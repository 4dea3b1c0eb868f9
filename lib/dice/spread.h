/* The distribution of a whole number, and the arithmetic that builds one from others. */
#ifndef UMP_DICE_SPREAD_H
#define UMP_DICE_SPREAD_H

#include "base/memory.h"
#include "dice/chance.h"

/* A fight to the finish drops smaller factors, so that no product is denormal, which is slow. */
#define UMP_NEGLIGIBLE 1e-150

/* Below this a chance is taken as none, for the same reason. */
#define UMP_TINY 1e-300

typedef struct ump_spread {
    int lowest; /* the total at place 0, which is 0 for a pool */
    int last;   /* places run from 0 to this, though some may have no chance */
    double *exactly;
    double *at_least;
    uint64_t *ways; /* out of `throws`, which is 0 if it would not fit */
    uint64_t throws;
    bool has_negligible_total;
} ump_spread;

/* Those that have been worked out for one piece of work, and what that may still spend. */
typedef struct ump_spreads {
    ump_arena arena;
    double budget; /* in operations. A function that returns NULL has spent it, or else memory */
    struct ump_pool_family *pools;
    struct ump_known_totals *totals;
} ump_spreads;

static inline bool ump_spend(ump_spreads *spreads, double operations)
{
    return (spreads->budget -= operations) >= 0;
}

/* A spread with no chances yet. Fill in `exactly`, and then end it with one of the next two. */
ump_spread *ump_spread_new(ump_spreads *spreads, int lowest, int last);

/* With `throws` above 0, the caller goes on to fill in the ways. */
const ump_spread *ump_spread_end(ump_spreads *spreads, ump_spread *spread, uint64_t throws);

/* Finds the ways from the chances, if there are few enough equally likely `throws` to be sure. */
const ump_spread *ump_spread_end_of(ump_spreads *spreads, ump_spread *spread, double throws);

/* The throws of a spread for ump_spread_end_of, which are infinite if they were lost. */
double ump_spread_throws(const ump_spread *spread);

/* The spread of a + b, or of a - b. NULL if either is. */
const ump_spread *ump_spread_sum(ump_spreads *spreads, const ump_spread *a, const ump_spread *b,
                                 bool subtracts);

const ump_spread *ump_spread_certain(ump_spreads *spreads, int total);

/* The chance of the places from `first` to `last`, which need not be within the spread. */
ump_chance ump_spread_between(const ump_spread *spread, int first, int last);

/* The chance of one place, and of that place or a later one. */
static inline ump_chance ump_spread_at(const ump_spread *spread, int place)
{
    return (ump_chance){spread->exactly[place], spread->throws ? spread->ways[place] : 0,
                        spread->throws};
}

static inline ump_chance ump_spread_from(const ump_spread *spread, int place)
{
    return spread->throws ? ump_spread_between(spread, place, spread->last)
                          : ump_inexact(spread->at_least[place]);
}

#endif
