/* The limit on a comparison's exact work: what is refused, and what is simulated instead. */
#ifndef UMP_STUDY_BUDGET_H
#define UMP_STUDY_BUDGET_H

#include "study/points.h"

/* Fails, before any time is spent, if the part is too large and there is no fallback. Otherwise
 * `*share` is the most work that a case may take at a point before it is simulated, or 0 for all
 * that its own limit allows. */
bool ump_plan_work(const ump_points *points, ump_part part, const ump_odds_options *options,
                   double *share, ump_error **error);

/* The odds of one case at one point, held to that share. */
ump_odds *ump_odds_at(const ump_points *points, ump_case_point at, const ump_request *request,
                      const ump_odds_options *options, double share, ump_error **error);

#endif
