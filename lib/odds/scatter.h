/* The inner loop of a fight to the finish, in the widest vectors that the processor has. */
#ifndef UMP_ODDS_SCATTER_H
#define UMP_ODDS_SCATTER_H

#include <stddef.h>

/* Rows are worked in whole blocks, which need no tail and never straddle a cache line. */
enum { UMP_BLOCK = 8 };

/* grid[i * stride + j] += down[i] * across[j], for i below `rows` and j below `blocks` blocks. */
typedef void ump_scatter_fn(double *restrict grid, size_t stride, const double *restrict down,
                            int rows, const double *restrict across, int blocks);

ump_scatter_fn *ump_best_scatter(void);

#endif
