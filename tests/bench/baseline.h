/* Plain C, specialised by hand for each job, for the library to be measured against. */
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include <stdint.h>

/* The attacker's chance of winning a Morschauser firefight of `units` a side. */
double baseline_firefight(int units);

/* How many of `count` attacks by line infantry kill the defender. */
long baseline_melees(uint64_t seed, long count);

/* The mean number of ones among 48 dice, from a histogram of `trials` throws. */
double baseline_pools(uint64_t seed, long trials);

#endif
