/* What differs between two rules of one ruleset. */
#ifndef UMP_RULES_DIFFERENCES_H
#define UMP_RULES_DIFFERENCES_H

#include "io/json.h"
#include "rules/model.h"

/* Every figure and chart cell that differs between two rules: [{key, from, to, basis}]. `from` or
 * `to` is absent if only one of the two has it. */
json_t *ump_differences_json(const ump_rules *before, const ump_rules *after);

#endif
