/* Finds the odds of several cases at every point of one or two sweeps. */
#ifndef UMP_STUDY_COMPARE_H
#define UMP_STUDY_COMPARE_H

#include "io/json.h"
#include "study/points.h"

/* What ump_compare reports, or NULL with a fault. `part` is NULL for the whole, and ends with the
 * sweeps if it would pass their end. */
json_t *ump_compare_json(const ump_comparison *comparison, const ump_odds_options *options,
                         const ump_part *part, ump_status *status, ump_error **error);

#endif
