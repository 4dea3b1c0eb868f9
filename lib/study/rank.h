/* Ranks the figures by how far a step in each moves one outcome of a request. */
#ifndef UMP_STUDY_RANK_H
#define UMP_STUDY_RANK_H

#include "io/json.h"

#include <umpire/questions.h>

/* What ump_rank reports, or NULL with a fault. */
json_t *ump_rank_json(const ump_rules *rules, const ump_request *request,
                      const ump_rank_options *options, ump_status *status, ump_error **error);

#endif
