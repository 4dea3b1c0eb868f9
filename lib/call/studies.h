/* What the public studies share with the JSON call. */
#ifndef UMP_CALL_STUDIES_H
#define UMP_CALL_STUDIES_H

#include "study/against.h"
#include "study/points.h"

#include <umpire/compare.h>

/* As ump_compare, for some of the points, or for all if `part` is NULL. */
ump_report *ump_compare_part(const ump_comparison *comparison, const ump_odds_options *options,
                             const ump_part *part, ump_error **error);

/* As ump_diff_against, for `rules` that have the changes `in_force` already. */
ump_report *ump_report_diff(const ump_rules *rules, const ump_change_list *in_force,
                            ump_against *against, const ump_diff_options *options,
                            ump_error **error);

#endif
