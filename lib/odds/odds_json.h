/* Odds as JSON. */
#ifndef UMP_ODDS_ODDS_JSON_H
#define UMP_ODDS_ODDS_JSON_H

#include "odds/odds.h"
#include "resolve/ruling_json.h"

json_t *ump_odds_json(const ump_odds *odds);

json_t *ump_means_json(const ump_odds *odds, bool as_intervals);

json_t *ump_finish_json(const ump_odds *odds);

/* Adds whether the figures are exact or simulated. */
void ump_method_json(json_t **reply, const ump_odds_options *options);

#endif
