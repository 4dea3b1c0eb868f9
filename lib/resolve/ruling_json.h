/* A finished turn as JSON. */
#ifndef UMP_RESOLVE_RULING_JSON_H
#define UMP_RESOLVE_RULING_JSON_H

#include "resolve/request_json.h"
#include "resolve/ruling.h"

/* The status, the basis and the house values, and what stopped the turn if anything did. */
json_t *ump_turn_json(const ump_turn *turn, const ump_action_def *action);

json_t *ump_steps_json(const ump_turn *turn);

json_t *ump_ruling_json(const ump_ruling *ruling);

#endif
