/* A request and its outcome as JSON. */
#ifndef UMP_RESOLVE_REQUEST_JSON_H
#define UMP_RESOLVE_REQUEST_JSON_H

#include "io/value_json.h"
#include "resolve/request.h"

/* The parameters that were given. */
json_t *ump_request_json(const ump_request *request);

json_t *ump_outcome_json(const ump_field *fields, int field_count, const int *state);

#endif
