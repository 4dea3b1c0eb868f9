/* Which totals of an expression can come up at all, however unlikely they are. */
#ifndef UMP_DICE_REACH_H
#define UMP_DICE_REACH_H

#include "dice/expression.h"

enum { UMP_WIDEST_REACH = 4096 };

typedef struct ump_reach {
    int least;
    int count; /* of the totals that are known, from the least on */
    bool comes_up[UMP_WIDEST_REACH];
} ump_reach;

/* No total is known if they span more than UMP_WIDEST_REACH. */
void ump_find_reach(const ump_expression *expression, ump_reach *reach);

/* Whether a total lies between the least and the greatest, and is known never to come up. */
static inline bool ump_is_skipped(const ump_reach *reach, int total)
{
    return total >= reach->least && total < reach->least + reach->count &&
           !reach->comes_up[total - reach->least];
}

#endif
