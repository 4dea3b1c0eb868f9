/* Odds summed up as JSON, and set against other odds. */
#ifndef UMP_STUDY_SUMMARY_H
#define UMP_STUDY_SUMMARY_H

#include "odds/odds_json.h"

/* Probabilities agree across machines to this, so anything less is no change. */
#define UMP_NO_CHANGE 1e-12

/* A summary of odds: the status, the basis, the means, and the chance of each value of the fields
 * that are not numbers, or of every field if `in_full`. */
json_t *ump_summary_json(const ump_odds *odds, bool in_full);

/* The total variation between two distributions, over the fields that both have. Names compare by
 * their text. NaN if memory runs out. */
double ump_odds_distance(const ump_odds *a, const ump_odds *b);

/* Adds to `summary` its difference in means from `base`, and the distance. */
void ump_contrast_json(json_t **summary, const ump_odds *base, const ump_odds *odds,
                       double distance);

/* As ump_json_push, for a list in order of the number at `key`. Equal items stay as they came. */
void ump_insert_largest_first(json_t **list, json_t *item, const char *key);

#endif
