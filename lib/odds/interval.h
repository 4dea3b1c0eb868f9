/* The 95% intervals round what a simulation finds. Each is its low end and then its high end. */
#ifndef UMP_ODDS_INTERVAL_H
#define UMP_ODDS_INTERVAL_H

#include "odds/odds.h"

#include <math.h>

/* For the mean of values that cannot lie outside these bounds. */
void ump_bounded_interval(ump_sample sample, double least, double most, double interval[2]);

void ump_chance_interval(double p, double trials, double interval[2]);
void ump_odds_mean_interval(const ump_odds *odds, int field, double interval[2]);
void ump_odds_rounds_interval(const ump_odds *odds, double interval[2]);

static inline void ump_odds_interval(const ump_odds *odds, double p, double interval[2])
{
    ump_chance_interval(p, (double)odds->options.trials, interval);
}

/* An interval may be lopsided, and "±" must span its longer side. */
static inline double ump_margin(double value, const double interval[2])
{
    return fmax(value - interval[0], interval[1] - value);
}

#endif
