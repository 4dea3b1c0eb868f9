/* Dice for exact odds. A procedure is run again and again, and a path steers each run down the
 * next combination of throws, as an odometer counts. */
#ifndef UMP_DICE_PATH_H
#define UMP_DICE_PATH_H

#include "dice/chance.h"

enum { UMP_MOST_FORKS = 64 };

typedef struct ump_fork {
    int taken;
    int next; /* the way for a later run, or 0 if this is the last */
    /* A fork of one way may note where some work was put, for the runs that pass it again. */
    int first, count;
} ump_fork;

typedef struct ump_path {
    ump_fork forks[UMP_MOST_FORKS];
    int length;        /* forks that are steered */
    int depth;         /* forks that this run has passed */
    ump_chance chance; /* of this run so far */
} ump_path;

static inline void ump_path_start_run(ump_path *path, bool with_fraction)
{
    path->depth = 0;
    path->chance = with_fraction ? UMP_CERTAIN : ump_inexact(1);
}

/* The run's next fork, or NULL if it has met too many. A new one takes its first way and has a
 * `count` of -1. The caller moves on from a way that has no chance, and says which is next. */
static inline ump_fork *ump_path_fork(ump_path *path)
{
    if (path->depth == UMP_MOST_FORKS)
        return NULL;
    if (path->depth == path->length)
        path->forks[path->length++] = (ump_fork){0, 0, 0, -1};
    return &path->forks[path->depth++];
}

/* Steers the next run. False once every run has been made. */
static inline bool ump_path_advance(ump_path *path)
{
    for (; path->length > 0; path->length--) {
        ump_fork *fork = &path->forks[path->length - 1];
        if (fork->next) {
            fork->taken = fork->next;
            fork->next = 0;
            return true;
        }
    }
    return false;
}

#endif
