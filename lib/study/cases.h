/* The cases that the author of a ruleset has worked out for himself. */
#ifndef UMP_STUDY_CASES_H
#define UMP_STUDY_CASES_H

#include "io/json.h"
#include "rules/model.h"

/* Adds a sentence to `failures` for each expectation that is not met, or cannot be read. Returns
 * how many there were in all. `error` is only for memory. */
int ump_run_cases(const ump_rules *rules, json_t **failures, ump_error **error);

#endif
