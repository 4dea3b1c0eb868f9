/* The exact distribution of a pool's count, worked out by convolution and remembered. */
#ifndef UMP_DICE_POOLS_H
#define UMP_DICE_POOLS_H

#include "base/limits.h"
#include "dice/spread.h"

enum { UMP_SCORE_BITS = 0x7F, UMP_REROLLED = 0x80 };

/* All that matters of a chain of pools. Each side of each pool's die has a byte, which holds its
 * score and whether it is rerolled, and the pools follow one another. */
typedef struct ump_scoring {
    int pool_count, side_count;
    int sides[UMP_LONGEST_CHAIN];
    unsigned char of[UMP_LONGEST_CHAIN * UMP_MOST_SIDES];
} ump_scoring;

/* The count at the end of the chain, from `count` dice at its start. */
const ump_spread *ump_pool_spread(ump_spreads *spreads, const ump_scoring *scoring, int count);

#endif
