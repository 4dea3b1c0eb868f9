/* The exact distribution of an expression's total, worked out once and remembered. */
#ifndef UMP_DICE_TOTALS_H
#define UMP_DICE_TOTALS_H

#include "dice/expression.h"
#include "dice/spread.h"

/* What has been worked out for this notation, or NULL. */
const ump_spread *ump_known_total(const ump_spreads *spreads, const char *notation);

const ump_spread *ump_work_out_total(ump_spreads *spreads, const char *notation,
                                     const ump_expression *expression);

/* The spread of one total less another, both of which came from the calls above. */
const ump_spread *ump_margin_between(ump_spreads *spreads, const ump_spread *first,
                                     const ump_spread *second);

#endif
