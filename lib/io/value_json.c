#include "io/value_json.h"

json_t *ump_value_json(const ump_spec *spec, int value)
{
    if (!ump_given(value))
        return json_null();
    if (spec->type == UMP_FLAG)
        return json_boolean(value);
    if (ump_spec_numeric(spec) && !ump_value_word(spec, value) && !ump_is_amount(spec, value))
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

json_t *ump_json_basis(unsigned basis)
{
    json_t *list = json_array();
    for (unsigned bit = UMP_PRINTED; bit <= UMP_USER; bit <<= 1)
        if (basis & bit)
            ump_json_push(&list, json_string(ump_basis_name(bit)));
    return list;
}
