/* The checks that every ruleset must pass, for the author of one to run. */
#ifndef UMP_STUDY_SELF_TEST_H
#define UMP_STUDY_SELF_TEST_H

#include "io/json.h"
#include "rules/model.h"

/* {tried, failures}, or NULL with a fault. */
json_t *ump_self_test_json(const ump_rules *rules, ump_error **error);

#endif
