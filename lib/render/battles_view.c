/* Finding things in a report on battles. */
#include "render/battles.h"

static int length_of(json_t *object, const char *list)
{
    return (int)json_array_size(json_object_get(object, list));
}

int ump_found_cases(json_t *data)
{
    return 1 + length_of(data, "against");
}

int ump_found_points(json_t *data)
{
    return 1 + length_of(data, "rows");
}

json_t *ump_found_at(json_t *data, int point, int index)
{
    json_t *base = point ? ump_item_in(data, "rows", point - 1) : data;
    return index ? ump_item_in(base, "against", index - 1) : base;
}

const char *ump_found_case_name(json_t *data, int index)
{
    return index ? ump_json_text(ump_found_at(data, 0, index), "variant") : "base";
}

const char *ump_found_side(json_t *data, int side)
{
    return json_string_value(ump_item_in(data, "sides", side));
}

int ump_found_sweeps(json_t *data)
{
    return length_of(data, "vary");
}

const char *ump_found_sweep_key(json_t *data, int sweep)
{
    return ump_json_text(ump_item_in(data, "vary", sweep), "key");
}

const char *ump_found_sweep_value(json_t *data, int sweep, int point)
{
    return ump_json_text(json_object_get(ump_found_at(data, point, 0), "params"),
                         ump_found_sweep_key(data, sweep));
}

static json_t *measure_in(json_t *data, json_t *section, int measure)
{
    const ump_battle_measure *what = &ump_battle_measures[measure];
    json_t *value = json_object_get(section, what->key);
    return what->side < 0 ? value : json_object_get(value, ump_found_side(data, what->side));
}

static ump_estimate estimate_in(json_t *data, json_t *means, json_t *intervals, int measure)
{
    json_t *interval = measure_in(data, intervals, measure);
    return (ump_estimate){json_number_value(measure_in(data, means, measure)),
                          {json_number_value(json_array_get(interval, 0)),
                           json_number_value(json_array_get(interval, 1))}};
}

ump_estimate ump_found_mean(json_t *data, json_t *found, int measure)
{
    return estimate_in(data, found, json_object_get(found, "intervals"), measure);
}

ump_estimate ump_found_difference(json_t *data, json_t *found, int measure)
{
    return estimate_in(data, json_object_get(found, "difference"),
                       json_object_get(found, "difference_intervals"), measure);
}

bool ump_is_more_than_chance(json_t *data, json_t *found, int measure)
{
    return json_is_true(measure_in(data, json_object_get(found, "more_than_chance"), measure));
}

void ump_write_measure_name(json_t *data, int measure, ump_text *text)
{
    int start = text->length;
    for (const char *letter = ump_battle_measures[measure].key; *letter; letter++)
        ump_text_write(text, *letter == '_' ? " " : letter, 1);
    ump_text_capitalize(text, start);
    if (ump_battle_measures[measure].side >= 0)
        ump_text_add(text, ": %s", ump_found_side(data, ump_battle_measures[measure].side));
}
