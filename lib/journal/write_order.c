/* Writes an order: VERB UNIT... at UNIT...|PLACE to PLACE facing=F KEY=VALUE... */
#include "journal/order_text.h"

#include "base/words.h"
#include "board/places.h"
#include "io/value_json.h"
#include "scenario/values.h"

static void write_units(const ump_position *position, const int *units, int count, ump_text *text)
{
    for (int i = 0; i < count; i++) {
        ump_text_put(text, " ");
        ump_write_word(position->units[units[i]].name, text);
    }
}

static void write_place(const ump_board *board, const char *word, ump_place place, ump_text *text)
{
    if (!ump_is_place(place))
        return;
    ump_text_put(text, word);
    ump_write_place(board, place, text);
}

static void write_facing(const ump_scenario *scenario, int facing, ump_text *text)
{
    if (!ump_given(facing))
        return;
    ump_text_put(text, " facing=");
    if (scenario->plan->facings_in_degrees)
        ump_text_add(text, "%d", facing);
    else
        ump_write_facing(scenario->board, facing, text);
}

/* A parameter goes by the name that the order's form shows for it. */
static const char *key_of(const ump_verb *verb, const ump_param *param)
{
    for (int i = 0; i < param->alias_count; i++)
        if (ump_form_shows(verb, param->aliases[i]))
            return param->aliases[i];
    return param->spec.name;
}

static bool is_same_key(const ump_setting *a, const ump_setting *b)
{
    return a->kind == b->kind && a->index == b->index;
}

/* Writes the first of some settings, with any later items of the same list. */
static void write_setting(const ump_verb *verb, const ump_setting *first, const ump_setting *end,
                          ump_text *word)
{
    const ump_param *param =
        first->kind == UMP_GIVEN_OUTCOME ? NULL : ump_param_set_by(verb, first);
    const ump_spec *spec = ump_spec_set_by(verb, first);
    ump_text_put(word, param ? key_of(verb, param) : spec->name);
    if (param && spec->type == UMP_FLAG && first->value)
        return;
    for (const ump_setting *item = first; item < end; item++) {
        if (!is_same_key(item, first))
            continue;
        ump_text_put(word, item == first ? "=" : "+");
        ump_value_write(spec, item->value, word);
    }
}

static void write_assignment(const ump_order *order, const ump_setting *setting, ump_text *word)
{
    ump_position game = {.scenario = order->scenario};
    ump_unit unit = {0};
    ump_unit *owner = order->unit_count ? &unit : NULL;
    const char *name = ump_value_name(order->scenario->plan, owner, setting->index);
    if (!name)
        return;
    for (int i = 0; i < order->setting_count; i++)
        ump_values_of(&game, owner)[order->settings[i].index] = order->settings[i].value;
    ump_text_add(word, "%s=", name);
    json_t *value = ump_one_value_json(&game, owner, setting->index);
    word->failed |= !value;
    if (json_is_number(value))
        ump_json_append(json_incref(value), 0, word);
    else if (!json_is_null(value))
        ump_write_json_value(value, word);
    json_decref(value);
}

static void write_settings(const ump_order *order, ump_text *text)
{
    const ump_setting *end = order->settings + order->setting_count;
    ump_text word = {0};
    for (const ump_setting *setting = order->settings; setting < end; setting++) {
        const ump_setting *first = order->settings;
        while (!is_same_key(first, setting))
            first++;
        ump_text_cut(&word, 0);
        if (order->verb == order->scenario->plan->loss_verb)
            ump_text_add(&word, "%d", setting->value);
        else if (setting->kind == UMP_ASSIGNMENT)
            write_assignment(order, setting, &word);
        else if (setting == first)
            write_setting(ump_verb_of(order), setting, end, &word);
        if (word.length) {
            ump_text_put(text, " ");
            ump_write_word(word.bytes, text);
        }
    }
    ump_text_release(&word, text);
}

void ump_write_order(const ump_position *position, const ump_order *order, ump_text *text)
{
    const ump_board *board = position->scenario->board;
    ump_text_put(text, ump_verb_of(order)->own.name);
    write_units(position, order->units, order->unit_count, text);
    write_place(board, " at ", order->at, text);
    ump_text_put(text, order->target_count && !ump_is_place(order->at) ? " at" : "");
    write_units(position, order->targets, order->target_count, text);
    write_place(board, " to ", order->to, text);
    write_facing(position->scenario, order->facing, text);
    write_settings(order, text);
    ump_text_put(text, order->anyway ? " anyway" : "");
}
