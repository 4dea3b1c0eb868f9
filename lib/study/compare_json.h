/* The pieces of a comparison's JSON. */
#ifndef UMP_STUDY_COMPARE_JSON_H
#define UMP_STUDY_COMPARE_JSON_H

#include "io/json.h"
#include "study/points.h"

/* A point's row, from the odds of each case. If methods may be mixed, each simulated case says so,
 * as does each contrast that rests on one. */
json_t *ump_row_json(const ump_points *points, int point, ump_odds *const *odds, bool may_mix);

/* Adds the label of each outcome field that `fields` lacks. */
void ump_note_fields(const ump_points *points, const ump_odds *odds, json_t **fields);

/* `method` is as ump_write_odds_method takes it. */
json_t *ump_case_json(const ump_points *points, int index, const ump_request *request,
                      const ump_odds_options *method);

json_t *ump_sweeps_json(const ump_points *points);

#endif
