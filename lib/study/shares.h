/* Losses as shares of a usual unit, for a comparison of rulesets that count them differently. */
#ifndef UMP_STUDY_SHARES_H
#define UMP_STUDY_SHARES_H

#include "io/json.h"
#include "odds/odds.h"

/* Each mean loss over the size of a usual unit, by field. */
json_t *ump_shares_json(const ump_odds *odds);

/* The unit that those are shares of, or null if the rules state none for the action's losses. */
json_t *ump_usual_unit_json(const ump_request *request);

#endif
