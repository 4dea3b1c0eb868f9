/* Actions and stopped rulings, described for a host. */
#include "resolve/ruling.h"

const char *ump_rules_action(const ump_rules *rules, size_t index)
{
    return rules && index < (size_t)rules->action_count ? rules->actions[index].name : NULL;
}

static ump_description describe(const ump_spec *spec)
{
    return (ump_description){.name = spec->name,
                             .help = spec->help ? spec->help : "",
                             .type = ump_type_names[spec->type],
                             .unit = spec->unit ? spec->unit : "",
                             .min = ump_value_number(spec, spec->min),
                             .max = ump_value_number(spec, spec->max),
                             .by_default = NAN,
                             .options = spec->options,
                             .option_count = (size_t)spec->option_count};
}

static bool check_index(const ump_action_def *action, const char *what, int index, int count,
                        ump_error **error)
{
    return (index >= 0 && index < count) ||
           ump_fail(error, UMP_ERROR_VALUE, action->name,
                    "has no %s number %d. It has %d, which count from 0", what, index, count);
}

bool ump_request_describe_param(const ump_request *request, int param, ump_description *description,
                                ump_error **error)
{
    if (!request)
        return ump_fail_null(error);
    if (!check_index(request->action, "parameter", param, request->action->param_count, error))
        return false;
    const ump_param *declared = &request->action->params[param];
    ump_description whole = describe(&declared->spec);
    whole.is_required = declared->required;
    whole.is_list = declared->list >= 0;
    if (!whole.is_list)
        whole.by_default = ump_value_number(&declared->spec, declared->fallback);
    return ump_fill_in(description, &whole, sizeof whole, error);
}

bool ump_request_describe_field(const ump_request *request, int field, ump_description *description,
                                ump_error **error)
{
    if (!request)
        return ump_fail_null(error);
    if (!check_index(request->action, "field", field, request->action->field_count, error))
        return false;
    ump_description whole = describe(&request->action->fields[field].spec);
    return ump_fill_in(description, &whole, sizeof whole, error);
}

static ump_needs key_needed(const char *key, const ump_spec *spec, uint64_t allowed)
{
    return (ump_needs){.key = key,
                       .options = spec ? spec->options : NULL,
                       .option_count = spec ? (size_t)spec->option_count : 0,
                       .allowed = allowed};
}

bool ump_turn_needs(const ump_turn *turn, const ump_action_def *action, ump_needs *needs,
                    ump_error **error)
{
    ump_needs whole;
    if (action && turn->status == UMP_NEEDS_DICE) {
        whole = (ump_needs){.dice = turn->stop.dice,
                            .lowest = turn->die.lowest,
                            .highest = turn->die.highest,
                            .thrower = turn->stop.thrower,
                            .throw_name = turn->stop.throw_name,
                            .faces = ump_turn_die_list(turn)};
    } else if (action && turn->status == UMP_NEEDS_VALUE) {
        const ump_entry *figure = turn->house_values[0];
        whole = key_needed(figure->name, figure->spec, UMP_ANY_OPTION);
    } else if (action && turn->status == UMP_NEEDS_CHOICE) {
        const ump_spec *choice = &action->params[turn->stop.param].spec;
        whole = key_needed(choice->name, choice, turn->stop.options);
    } else {
        return ump_fail(error, UMP_ERROR_USAGE, "needs",
                        "nothing is waiting for dice, a choice or a value");
    }
    return ump_fill_in(needs, &whole, sizeof whole, error);
}

bool ump_ruling_needs(const ump_ruling *ruling, ump_needs *needs, ump_error **error)
{
    return ruling ? ump_turn_needs(&ruling->turn, ruling->action, needs, error)
                  : ump_fail_null(error);
}
