/* The legal orders, as forms that can be given. */
#include "game/legal.h"
#include "host/host.h"

#include <stdlib.h>

/* A form, with what it points to. */
struct filled_form {
    ump_order_form form;
    ump_point to, at;
    int facing;
};

struct host_list {
    ump_legal legal; /* first, so that a host's handle leads back here */
    struct filled_form *forms;
    ump_value *values;
    int form_capacity, value_capacity;
};

ump_legal *ump_legal_new(ump_error **error)
{
    struct host_list *list = calloc(1, sizeof *list);
    if (!list)
        ump_fail_memory(error);
    return list ? &list->legal : NULL;
}

void ump_legal_free(ump_legal *legal)
{
    struct host_list *list = (struct host_list *)legal;
    if (!list)
        return;
    ump_legal_release(legal);
    free(list->forms);
    free(list->values);
    free(list);
}

/* Returns how many of `values` it has used. */
static int fill_in(const ump_order_list *orders, int index, struct filled_form *filled,
                   ump_value *values)
{
    const ump_listed *entry = &orders->entries[index];
    const ump_board *board = orders->scenario->board;
    const int *units = ump_list_units(orders, index);
    ump_order order;
    ump_list_get(orders, index, &order);
    for (int i = 0; i < order.setting_count; i++) {
        const ump_spec *spec = ump_spec_set_by(ump_verb_of(&order), &order.settings[i]);
        values[i] = ump_named_value(spec->name, spec, order.settings[i].value);
    }
    filled->to = ump_point_of(board, order.to);
    filled->at = ump_point_of(board, order.at);
    filled->facing = order.facing;
    filled->form = (ump_order_form){.size = sizeof filled->form,
                                    .verb = ump_verb_of(&order)->own.name,
                                    .units = units,
                                    .targets = units + order.unit_count,
                                    .unit_count = (size_t)order.unit_count,
                                    .target_count = (size_t)order.target_count,
                                    .to = ump_is_place(order.to) ? &filled->to : NULL,
                                    .at = ump_is_place(order.at) ? &filled->at : NULL,
                                    .facing = ump_given(order.facing) ? &filled->facing : NULL,
                                    .values = values,
                                    .value_count = (size_t)order.setting_count,
                                    .is_due = entry->score >= UMP_DUE,
                                    .ends_facing = ump_given_or(entry->facing, -1),
                                    .reach = ump_shown_length(board, entry->reach),
                                    .needs = entry->needs ? entry->needs->name : NULL};
    return order.setting_count;
}

static bool fill_in_all(struct host_list *list)
{
    const ump_order_list *orders = &list->legal.list;
    if (!UMP_RESERVE(list->forms, list->form_capacity, orders->count + 1) ||
        !UMP_RESERVE(list->values, list->value_capacity, orders->setting_count + 1))
        return false;
    for (int i = 0, used = 0; i < orders->count; i++)
        used += fill_in(orders, i, &list->forms[i], list->values + used);
    return true;
}

static bool find(ump_legal *legal, const ump_position *position, int unit, ump_error **error)
{
    if (!position)
        return ump_fail_null(error);
    return (unit == UMP_NONE || ump_check_unit(position, unit, error)) &&
           ump_list_legal(legal, position, unit, UMP_IN_FULL, error) &&
           (fill_in_all((struct host_list *)legal) || ump_fail_memory(error));
}

bool ump_legal_find(ump_legal *legal, const ump_position *position, int unit, ump_error **error)
{
    if (!legal)
        return ump_fail_null(error);
    if (find(legal, position, unit, error))
        return true;
    legal->list.count = 0;
    legal->is_complete = false;
    return false;
}

size_t ump_legal_count(const ump_legal *legal)
{
    return legal ? (size_t)legal->list.count : 0;
}

bool ump_legal_is_complete(const ump_legal *legal)
{
    return legal && legal->is_complete;
}

const ump_order_form *ump_legal_order(const ump_legal *legal, size_t index)
{
    return index < ump_legal_count(legal) ? &((const struct host_list *)legal)->forms[index].form
                                          : NULL;
}
