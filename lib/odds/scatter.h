/* The inner loop of a fight to the finish, in the widest vectors that the processor has. */
#ifndef UMP_ODDS_SCATTER_H
#define UMP_ODDS_SCATTER_H

#include <stddef.h>

/* Rows are worked in whole blocks, which need no tail and never straddle a cache line. */
enum { UMP_BLOCK = 8 };

/* A rectangle of a grid, and the chances of its rows and columns. */
typedef struct ump_patch {
    double *corner;
    size_t stride;
    int rows, blocks;
    double chance;
    const double *down, *across;
    double last_down; /* stands in for the last row's, which takes in all that lie beyond it */
} ump_patch;

/* Adds chance * down[i] * across[j] to each cell. */
typedef void ump_scatter_fn(const ump_patch *patch);

ump_scatter_fn *ump_best_scatter(void);

#endif
