/* Turns a host's order form into an order, checking every part of it. */
#include "host/host.h"

#include "journal/order_text.h"

static bool read_value(const ump_spec *spec, const ump_value *given, int *value, ump_error **error)
{
    return given->word ? ump_value_parse(spec, given->word, value, given->name, error)
                       : ump_value_convert(spec, given->number, value, given->name, error);
}

/* `param` is NULL for anything but a parameter. */
static bool add_once(ump_order *order, ump_setting setting, const ump_param *param,
                     const char *name, ump_error **error)
{
    bool is_list = param && param->list >= 0;
    int items = 0;
    for (const ump_setting *other = order->settings; other < order->settings + order->setting_count;
         other++) {
        if (other->kind != setting.kind || other->index != setting.index)
            continue;
        if (!is_list || (!param->repeats && other->value == setting.value))
            return ump_fail(error, UMP_ERROR_VALUE, name, "is given twice");
        items++;
    }
    if (items == UMP_MOST_ITEMS)
        return ump_fail(error, UMP_ERROR_LIMIT, name, "has more than %d items", UMP_MOST_ITEMS);
    ump_add_setting(order, setting.kind, (size_t)setting.index, setting.value);
    return true;
}

/* A name is the order's own, or else its action's, or else part of the outcome. */
static bool read_setting(ump_order *order, const ump_value *given, ump_error **error)
{
    const ump_verb *verb = ump_verb_of(order);
    const char *name = given->name;
    ump_setting setting = {UMP_OWN_PARAM, ump_find_param(&verb->own, name), 0};
    if (setting.index < 0 && verb->action)
        setting = (ump_setting){UMP_ACTION_PARAM, ump_find_param(verb->action, name), 0};
    if (setting.index < 0 && verb->action)
        setting = (ump_setting){UMP_GIVEN_OUTCOME,
                                ump_names_find(ump_action_fields(verb->action), name), 0};
    if (setting.index < 0) {
        const char *valid[UMP_MOST_KEYS];
        int count = ump_list_keys(verb, valid);
        return ump_fail_unknown(error, UMP_ERROR_NAME, verb->own.name, "parameter", name,
                                UMP_NAMES(valid, count));
    }
    const ump_param *param =
        setting.kind == UMP_GIVEN_OUTCOME ? NULL : ump_param_set_by(verb, &setting);
    return read_value(ump_spec_set_by(verb, &setting), given, &setting.value, error) &&
           (!ump_given(setting.value) || add_once(order, setting, param, name, error));
}

static bool read_loss(ump_order *order, const ump_unit *unit, const ump_value *given,
                      ump_error **error)
{
    static const char *const names[] = {"losses"};
    ump_spec spec = {.type = UMP_COUNT,
                     .min = 1,
                     .max = unit && ump_in_play(unit) ? unit->strength : UMP_MOST_COUNT};
    ump_setting setting = {UMP_ASSIGNMENT, UMP_STRENGTH_VALUE, 0};
    if (!ump_same_name(given->name, names[0]))
        return ump_fail_unknown(error, UMP_ERROR_NAME, "loss", "parameter", given->name,
                                UMP_NAMES(names, 1));
    return read_value(&spec, given, &setting.value, error) &&
           add_once(order, setting, NULL, given->name, error);
}

static bool read_assignment(ump_order *order, const ump_unit *unit, const ump_value *given,
                            ump_error **error)
{
    if (given->word)
        return ump_read_assignment(order, unit, given->name, given->word, error);
    int index = ump_find_value(order->scenario->plan, unit, given->name, "set", error);
    if (index < 0)
        return false;
    if (unit && index == UMP_X_VALUE)
        return ump_fail(error, UMP_ERROR_VALUE, given->name,
                        "takes the name of a place as its word");
    ump_spec spec = ump_value_spec(order->scenario, unit, index);
    int value = UMP_UNSET;
    if (!(isnan(given->number) && spec.may_be_empty) && !read_value(&spec, given, &value, error))
        return false;
    if (unit && index == UMP_FACING_VALUE &&
        !ump_check_facing(order->scenario->board, value, error))
        return false;
    ump_replace_setting(order, UMP_ASSIGNMENT, index, value);
    return true;
}

static bool read_values(const ump_position *position, const ump_order_form *form, ump_order *order,
                        ump_error **error)
{
    const ump_plan *plan = position->scenario->plan;
    const ump_unit *unit = order->unit_count ? &position->units[order->units[0]] : NULL;
    if (form->value_count > UMP_MOST_SETTINGS)
        return ump_fail(error, UMP_ERROR_LIMIT, form->verb, "has more than %d values",
                        UMP_MOST_SETTINGS);
    bool good = true;
    for (size_t i = 0; good && i < form->value_count; i++) {
        if (!form->values || !form->values[i].name)
            good = ump_fail_null(error);
        else if (order->verb == plan->loss_verb)
            good = read_loss(order, unit, &form->values[i], error);
        else if (order->verb == plan->set_verb)
            good = read_assignment(order, unit, &form->values[i], error);
        else
            good = read_setting(order, &form->values[i], error);
    }
    return good;
}

static bool name_units(const ump_position *position, const int *units, size_t count,
                       bool are_targets, ump_order *order, ump_error **error)
{
    if (count && !units)
        return ump_fail_null(error);
    for (size_t i = 0; i < count; i++)
        if (!ump_check_unit(position, units[i], error) ||
            !ump_order_name(order, position, units[i], are_targets, error))
            return false;
    return true;
}

static bool read_places(const ump_order_form *form, ump_order *order, ump_error **error)
{
    const ump_board *board = order->scenario->board;
    if (ump_verb_of(order)->by_umpire && (form->to || form->at || form->facing || form->anyway))
        return ump_fail(error, UMP_ERROR_VALUE, form->verb,
                        "takes only a unit and values. Give a place or a facing as a value");
    order->facing = form->facing ? *form->facing : UMP_UNSET;
    return (!form->to || ump_read_point(board, form->to, &order->to, "to", error)) &&
           (!form->at || ump_read_point(board, form->at, &order->at, "at", error)) &&
           (!form->facing || ump_check_facing(board, *form->facing, error));
}

bool ump_read_form(const ump_position *position, const ump_order_form *given, ump_order *order,
                   ump_error **error)
{
    ump_order_form form;
    if (given && given->size <= sizeof given->size)
        return ump_fail(error, UMP_ERROR_USAGE, "size", "must be set to the size of the form");
    if (!ump_read_options(&form, sizeof form, given, error))
        return false;
    if (!position || !form.verb)
        return ump_fail_null(error);
    int verb = ump_find_verb(position->scenario->plan, form.verb, error);
    if (verb < 0)
        return false;
    if (verb > position->scenario->plan->set_verb &&
        position->scenario->plan->verbs[verb].takes_words)
        return ump_fail(error, UMP_ERROR_USAGE, form.verb,
                        "takes words, so give it as text, with ump_game_order");
    ump_order_init(order, position->scenario, verb);
    order->anyway = form.anyway;
    return name_units(position, form.units, form.unit_count, false, order, error) &&
           name_units(position, form.targets, form.target_count, true, order, error) &&
           ump_check_unit_counts(order, error) && read_places(&form, order, error) &&
           read_values(position, &form, order, error);
}

char *ump_order_line(const ump_position *position, const ump_order_form *form, ump_error **error)
{
    ump_order order;
    ump_text line = {0};
    if (!ump_read_form(position, form, &order, error))
        return NULL;
    ump_write_order(position, &order, &line);
    return ump_text_take(&line, error);
}
