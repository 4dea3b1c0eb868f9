/* Single values, as JSON and as text. */
#include "render/render.h"

#include <math.h>

const char *ump_status_name(ump_status status)
{
    static const char *const names[] = {"resolved", "not_allowed", "needs_dice", "needs_choice",
                                        "needs_value"};
    return status == UMP_FAILED ? "error" : names[status];
}

json_t *ump_value_json(const ump_spec *spec, int value)
{
    if (!ump_given(value))
        return json_null();
    if (spec->type == UMP_FLAG)
        return json_boolean(value);
    if (ump_spec_numeric(spec) && !ump_value_word(spec, value))
        return ump_json_number(ump_value_number(spec, value));
    ump_text text = {0};
    ump_value_write(spec, value, &text);
    return ump_json_from_text(&text);
}

json_t *ump_options_json(const ump_spec *spec, uint64_t mask)
{
    json_t *names = json_array();
    for (int i = 0; i < spec->option_count; i++)
        if (ump_option_in(mask, i))
            ump_json_push(&names, json_string(spec->options[i].name));
    return names;
}

void ump_spec_json(json_t **object, const ump_spec *spec)
{
    ump_json_set_text(object, "type", ump_type_names[spec->type]);
    ump_json_set_text(object, "help", spec->help);
    ump_json_set_text(object, "unit", spec->unit);
    if (ump_spec_numeric(spec)) {
        ump_json_set(object, "min", ump_json_number(ump_value_number(spec, spec->min)));
        ump_json_set(object, "max", ump_json_number(ump_value_number(spec, spec->max)));
    }
    if (spec->type != UMP_CHOICE && !spec->option_count)
        return;
    json_t *options = json_array();
    for (int i = 0; i < spec->option_count; i++) {
        json_t *option = json_object();
        ump_json_set_text(&option, "name", spec->options[i].name);
        ump_json_set_text(&option, "help", spec->options[i].help);
        ump_json_push(&options, option);
    }
    ump_json_set(object, "options", options);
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

/* A string, since JSON readers round large integers. */
json_t *ump_seed_json(uint64_t seed)
{
    ump_text text = {0};
    ump_text_add(&text, "%llu", (unsigned long long)seed);
    return ump_json_from_text(&text);
}

void ump_write_json_value(json_t *value, ump_text *text)
{
    if (json_is_string(value))
        ump_text_add(text, "%s", json_string_value(value));
    else if (json_is_number(value))
        ump_text_add(text, "%g", json_number_value(value));
    else if (json_is_boolean(value))
        ump_text_put(text, json_is_true(value) ? "yes" : "no");
    else if (!json_is_array(value))
        ump_text_put(text, "none");
    for (size_t i = 0; i < json_array_size(value); i++) {
        ump_text_put(text, i ? "+" : "");
        ump_write_json_value(json_array_get(value, i), text);
    }
}

void ump_write_basis(unsigned basis, ump_text *text)
{
    for (unsigned bit = UMP_PRINTED; bit <= UMP_USER; bit <<= 1)
        if (basis & bit)
            ump_text_add(text, "%s%s", basis & (bit - 1) ? " " : "", ump_basis_name(bit));
}

void ump_print_paragraph(ump_text *words, int indent, ump_text *text)
{
    ump_text_pad(text, indent);
    ump_text_wrap(text, ump_text_string(words), indent, UMP_PAGE_WIDTH);
    ump_text_release(words, text);
}

void ump_write_label(const ump_spec *spec, ump_text *text)
{
    int start = text->length;
    ump_text_add(text, "%s", spec->name);
    for (int at = start; at < text->length; at++)
        if (text->bytes[at] == '_')
            text->bytes[at] = ' ';
    ump_text_capitalize(text, start);
    if (*spec->unit)
        ump_text_add(text, " (%s)", spec->unit);
}

void ump_write_percent(double p, ump_text *text)
{
    if (p > 0 && p < 0.00005)
        ump_text_put(text, "<0.01%");
    else if (p < 1 - 1e-12 && p >= 0.99995)
        ump_text_put(text, ">99.99%");
    else
        ump_text_add(text, "%.2f%%", 100 * fmax(p, 0));
}

void ump_write_fraction(ump_chance chance, ump_text *text)
{
    chance = ump_chance_reduce(chance);
    if (chance.denominator)
        ump_text_add(text, "%llu/%llu", (unsigned long long)chance.numerator,
                     (unsigned long long)chance.denominator);
}
