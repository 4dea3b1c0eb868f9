/* Finds the value of a parameter or a figure at which a fight is even, or meets a target. */
#ifndef UMP_STUDY_SOLVE_H
#define UMP_STUDY_SOLVE_H

#include "io/json.h"

#include <umpire/questions.h>

/* What ump_solve reports, or NULL with a fault. */
json_t *ump_solve_json(const ump_rules *rules, const ump_request *request, const char *key,
                       const ump_solve_options *options, ump_status *status, ump_error **error);

#endif
