/* Dice for exact odds. A resolver is run again and again, and a path steers each run down the
 * next combination of throws, as an odometer counts. */
#ifndef UMP_DICE_PATH_H
#define UMP_DICE_PATH_H

#include "dice/spread.h"

enum { UMP_MOST_FORKS = 64, UMP_MOST_TALLIES = 4 };

/* A pool that is to be added to an outcome field, and is not yet spread out. */
typedef struct ump_open_tally {
    const ump_spread *spread;
    int slot, cap;
} ump_open_tally;

typedef struct ump_fork {
    int taken, count;
    const ump_spread *spread; /* NULL for a single die */
} ump_fork;

typedef struct ump_path {
    ump_fork forks[UMP_MOST_FORKS];
    int length; /* forks that are steered */
    int depth;  /* forks that this run has passed */
    ump_open_tally tallies[UMP_MOST_TALLIES];
    int tally_count;
    ump_spreads spreads;
    double budget; /* operations left */
} ump_path;

/* The way that this run takes among `count`, or -1 if it has met too many forks. */
int ump_path_fork(ump_path *path, int count, const ump_spread *spread);

/* The chance of the run just made. */
ump_chance ump_path_chance(const ump_path *path, bool with_fraction);

/* Steers the next run. False once every run has been made. */
bool ump_path_advance(ump_path *path);

#endif
