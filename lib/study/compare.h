/* Finds the odds of several cases at every point of one or two sweeps. */
#ifndef UMP_STUDY_COMPARE_H
#define UMP_STUDY_COMPARE_H

#include "io/json.h"

#include <umpire/compare.h>

/* What ump_compare reports, or NULL with a fault. */
json_t *ump_compare_json(const ump_comparison *comparison, const ump_odds_options *options,
                         ump_status *status, ump_error **error);

#endif
