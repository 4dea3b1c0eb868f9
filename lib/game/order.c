#include "game/order.h"

#include <stdlib.h>
#include <string.h>

void ump_order_init(ump_order *order, const ump_scenario *scenario, int verb)
{
    order->scenario = scenario;
    order->verb = verb;
    order->unit_count = order->target_count = order->setting_count = 0;
    order->formation_length = order->text_length = 0;
    order->at = order->to = UMP_NOWHERE;
    order->facing = UMP_UNSET;
    order->anyway = false;
}

static bool is_among(int unit, const int *units, int count)
{
    for (int i = 0; i < count; i++)
        if (units[i] == unit)
            return true;
    return false;
}

bool ump_order_name(ump_order *order, const ump_position *position, int unit, bool is_target,
                    ump_error **error)
{
    const char *verb = ump_verb_of(order)->own.name;
    int *count = is_target ? &order->target_count : &order->unit_count;
    if (is_among(unit, order->units, order->unit_count) ||
        is_among(unit, order->targets, order->target_count))
        return ump_fail(error, UMP_ERROR_VALUE, verb, "names '%s' twice",
                        position->units[unit].name);
    if (*count == UMP_MOST_NAMED)
        return ump_fail(error, UMP_ERROR_LIMIT, verb, "names more than %d units", UMP_MOST_NAMED);
    (is_target ? order->targets : order->units)[(*count)++] = unit;
    return true;
}

bool ump_check_unit_counts(const ump_order *order, ump_error **error)
{
    const ump_verb *verb = ump_verb_of(order);
    return (order->unit_count >= verb->units[0] && order->unit_count <= verb->units[1] &&
            order->target_count >= verb->targets[0] && order->target_count <= verb->targets[1]) ||
           ump_fail(error, UMP_ERROR_VALUE, verb->own.name,
                    "names the wrong number of units. Its form is: %s", verb->own.example);
}

bool ump_form_shows(const ump_verb *verb, const char *word)
{
    const char *form = verb->own.example;
    size_t length = strlen(word);
    for (const char *at = strstr(form, word); at; at = strstr(at + 1, word))
        if (at > form && strchr(" [|", at[-1]) && strchr(" ]|=", at[length]))
            return true;
    return false;
}

/* Nothing is set twice, so there is always room. */
_Static_assert(UMP_MOST_SETTINGS >= UMP_MOST_PARAMS + UMP_MOST_LISTS * UMP_MOST_ITEMS +
                                        UMP_MOST_STATE + UMP_MOST_VALUES,
               "an order cannot hold all that may be set");

void ump_add_setting(ump_order *order, ump_setting_kind kind, size_t index, int value)
{
    if (order->setting_count < UMP_MOST_SETTINGS)
        order->settings[order->setting_count++] = (ump_setting){kind, (int)index, value};
}

const ump_setting *ump_find_setting(const ump_order *order, ump_setting_kind kind, int index)
{
    for (int i = 0; i < order->setting_count; i++)
        if (order->settings[i].kind == kind && order->settings[i].index == index)
            return &order->settings[i];
    return NULL;
}

const char *ump_name_given_by(const ump_order *order)
{
    const ump_setting *name = ump_find_setting(order, UMP_NEW_NAME, 0);
    return name ? order->text + name->value : NULL;
}

int ump_add_order_text(ump_order *order, const char *text)
{
    size_t size = strlen(text) + 1;
    if (size > (size_t)(UMP_ORDER_TEXT - order->text_length))
        return -1;
    memcpy(order->text + order->text_length, text, size);
    return (order->text_length += (int)size) - (int)size;
}

void ump_replace_setting(ump_order *order, ump_setting_kind kind, int index, int value)
{
    for (int i = 0; i < order->setting_count; i++) {
        if (order->settings[i].kind == kind && order->settings[i].index == index) {
            order->settings[i].value = value;
            return;
        }
    }
    ump_add_setting(order, kind, (size_t)index, value);
}

void ump_order_take_params(ump_order *order, ump_setting_kind kind, const ump_request *request)
{
    for (int param = 0; param < request->action->param_count; param++) {
        int list = request->action->params[param].list;
        if (list < 0 && request->given[param])
            ump_add_setting(order, kind, (size_t)param, request->values[param]);
        for (int i = 0; list >= 0 && i < request->values[param]; i++)
            ump_add_setting(order, kind, (size_t)param, request->items[list][i]);
    }
}

int ump_list_keys(const ump_verb *verb, const char *keys[UMP_MOST_KEYS])
{
    int count = 0;
    for (int i = 0; i < verb->own.param_count; i++)
        keys[count++] = verb->own.params[i].spec.name;
    for (int i = 0; verb->action && i < verb->action->param_count; i++)
        keys[count++] = verb->action->params[i].spec.name;
    for (int i = 0; verb->action && i < verb->action->field_count; i++)
        keys[count++] = verb->action->fields[i].spec.name;
    return count;
}

const ump_param *ump_param_set_by(const ump_verb *verb, const ump_setting *setting)
{
    return &(setting->kind == UMP_OWN_PARAM ? &verb->own : verb->action)->params[setting->index];
}

const ump_spec *ump_spec_set_by(const ump_verb *verb, const ump_setting *setting)
{
    return setting->kind == UMP_GIVEN_OUTCOME ? &verb->action->fields[setting->index].spec
                                              : &ump_param_set_by(verb, setting)->spec;
}

/* In the pool, this is followed by the units, the targets and the settings. */
struct packed {
    int verb, unit_count, target_count, setting_count, facing;
    ump_place at, to;
};

void ump_list_clear(ump_order_list *list, const ump_scenario *scenario)
{
    list->scenario = scenario;
    list->count = list->setting_count = list->pool_size = 0;
    list->failed = false;
}

static void pack(ump_order_list *list, const void *items, int count, size_t size)
{
    if (count)
        memcpy(list->pool + list->pool_size, items, (size_t)count * size);
    list->pool_size += count * (int)(size / sizeof(int));
}

void ump_list_add(ump_order_list *list, const ump_order *order, ump_listed entry)
{
    struct packed head = {
        order->verb, order->unit_count, order->target_count, order->setting_count, order->facing,
        order->at,   order->to};
    if (!UMP_RESERVE(list->entries, list->capacity, list->count + 1) ||
        !UMP_RESERVE(list->pool, list->pool_capacity,
                     list->pool_size + (int)(sizeof *order / sizeof(int)))) {
        list->failed = true;
        return;
    }
    entry.start = list->pool_size;
    list->entries[list->count++] = entry;
    list->setting_count += order->setting_count;
    pack(list, &head, 1, sizeof head);
    pack(list, order->units, order->unit_count, sizeof(int));
    pack(list, order->targets, order->target_count, sizeof(int));
    pack(list, order->settings, order->setting_count, sizeof(ump_setting));
}

static const int *unpack(const int *pool, void *items, int count, size_t size)
{
    memcpy(items, pool, (size_t)count * size);
    return pool + (size_t)count * (size / sizeof(int));
}

void ump_list_get(const ump_order_list *list, int index, ump_order *order)
{
    struct packed head;
    const int *pool = unpack(list->pool + list->entries[index].start, &head, 1, sizeof head);
    ump_order_init(order, list->scenario, head.verb);
    order->unit_count = head.unit_count;
    order->target_count = head.target_count;
    order->setting_count = head.setting_count;
    order->facing = head.facing;
    order->at = head.at;
    order->to = head.to;
    pool = unpack(pool, order->units, order->unit_count, sizeof(int));
    pool = unpack(pool, order->targets, order->target_count, sizeof(int));
    unpack(pool, order->settings, order->setting_count, sizeof(ump_setting));
}

const int *ump_list_units(const ump_order_list *list, int index)
{
    return list->pool + list->entries[index].start + sizeof(struct packed) / sizeof(int);
}

void ump_list_free(ump_order_list *list)
{
    free(list->entries);
    free(list->pool);
}
