#include "io/json.h"

#include <math.h>

static void drop(json_t **container)
{
    json_decref(*container);
    *container = NULL;
}

void ump_json_set(json_t **object, const char *key, json_t *value)
{
    if (json_object_set_new(*object, key, value) != 0)
        drop(object);
}

void ump_json_push(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0)
        drop(array);
}

void ump_json_set_text(json_t **object, const char *key, const char *text)
{
    if (text && *text)
        ump_json_set(object, key, json_string(text));
}

json_t *ump_json_from_text(ump_text *text)
{
    json_t *string = text->failed ? NULL : json_string(ump_text_string(text));
    ump_text_free(text);
    return string;
}

json_t *ump_json_number(double value)
{
    bool whole = value == floor(value) && fabs(value) < 1e15;
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *ump_json_ints(const int *values, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        ump_json_push(&list, json_integer(values[i]));
    return list;
}

json_t *ump_json_names(ump_names names)
{
    json_t *list = json_array();
    for (int i = 0; i < names.count; i++)
        ump_json_push(&list, json_string(ump_names_at(names, i)));
    return list;
}

const char *ump_json_text(json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
