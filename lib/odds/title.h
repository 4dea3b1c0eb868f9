/* What some odds are of, and how they were found, in words. */
#ifndef UMP_ODDS_TITLE_H
#define UMP_ODDS_TITLE_H

#include "odds/odds.h"

void ump_write_odds_title(const ump_odds *odds, ump_text *text);

/* With `fallback_trials`, the words are for a mixture of exact and simulated odds. */
void ump_write_odds_method(const ump_request *request, const ump_odds_options *options,
                           ump_text *text);

#endif
