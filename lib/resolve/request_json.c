#include "resolve/request_json.h"

static json_t *list_json(const ump_request *request, int param)
{
    const ump_param *declared = &request->action->params[param];
    json_t *list = json_array();
    for (int i = 0; i < request->values[param]; i++)
        ump_json_push(&list, ump_value_json(&declared->spec, request->items[declared->list][i]));
    return list;
}

json_t *ump_request_json(const ump_request *request)
{
    json_t *params = json_object();
    for (int i = 0; i < request->action->param_count; i++) {
        const ump_param *param = &request->action->params[i];
        if (request->given[i])
            ump_json_set(&params, param->spec.name,
                         param->list >= 0 ? list_json(request, i)
                                          : ump_value_json(&param->spec, request->values[i]));
    }
    return params;
}

json_t *ump_outcome_json(const ump_field *fields, int field_count, const int *state)
{
    json_t *outcome = json_object();
    for (const ump_field *field = fields; field < fields + field_count; field++)
        if (ump_given(state[field->slot]))
            ump_json_set(&outcome, field->spec.name,
                         ump_value_json(&field->spec, state[field->slot]));
    return outcome;
}
