/* Searches every action for the rulings that a variant changes. */
#ifndef UMP_STUDY_DIFF_H
#define UMP_STUDY_DIFF_H

#include "io/json.h"

#include <umpire/compare.h>

/* What ump_diff reports, or NULL with a fault. */
json_t *ump_diff_json(const ump_rules *rules, const ump_rules *variant,
                      const ump_diff_options *options, ump_error **error);

#endif
