#include "study/summary.h"

#include <math.h>
#include <string.h>

static json_t *marginal_json(const ump_odds *odds, int field)
{
    ump_states values;
    json_t *chances = ump_odds_marginal(odds, field, &values) ? json_object() : NULL;
    for (int i = 0; i < values.count; i++) {
        ump_text name = {0};
        ump_value_write(&odds->fields[field].spec, values.rows[i], &name);
        if (ump_given(values.rows[i]))
            ump_json_set(&chances, ump_text_string(&name),
                         name.failed ? NULL : json_real(values.chances[i].p));
        ump_text_free(&name);
    }
    ump_states_free(&values);
    return chances;
}

json_t *ump_summary_json(const ump_odds *odds, bool in_full)
{
    json_t *summary = ump_turn_json(&odds->turn, odds->request.action);
    json_object_del(summary, "house_values");
    ump_json_set(&summary, "mean", ump_means_json(odds, false));
    if (odds->turn.status != UMP_RESOLVED)
        return summary;
    if (odds->options.trials)
        ump_json_set(&summary, "mean_interval", ump_means_json(odds, true));
    if (odds->options.finish)
        ump_json_set(&summary, "finish", ump_finish_json(odds));
    if (odds->outcomes.count == 1) {
        ump_text verdict = {0};
        ump_write_outcome(odds->fields, odds->field_count, odds->outcomes.rows, &verdict);
        ump_json_set(&summary, "verdict", ump_json_from_text(&verdict));
    }
    json_t *chances = json_object();
    for (int i = 0; i < odds->field_count; i++)
        if (in_full || !ump_spec_numeric(&odds->fields[i].spec))
            ump_json_set(&chances, odds->fields[i].spec.name, marginal_json(odds, i));
    ump_json_set(&summary, "chances", chances);
    return summary;
}

static int same_field(const ump_odds *odds, const ump_field *field)
{
    return ump_names_find(UMP_NAMES(odds->fields, odds->field_count), field->spec.name);
}

/* A value of `from`'s as the same value of `to`'s. A name that `to` lacks gets a number of its own.
 */
static int translate(const ump_spec *from, int value, const ump_spec *to)
{
    const char *name = from->type == UMP_CHOICE && from != to ? ump_value_word(from, value) : NULL;
    for (int i = 0; name && i < to->option_count; i++)
        if (strcmp(to->options[i].name, name) == 0)
            return i;
    return name ? to->option_count + value : value;
}

/* Adds `sign` times each of the odds' chances, keyed by the fields that `a` and `b` share. */
static bool add_signed(ump_states *sum, const ump_odds *odds, double sign, const ump_odds *a,
                       const ump_odds *b)
{
    int fields[UMP_MOST_STATE];
    for (int i = 0; i < a->field_count; i++)
        fields[i] = same_field(b, &a->fields[i]) < 0 ? -1 : same_field(odds, &a->fields[i]);
    for (int outcome = 0; outcome < odds->outcomes.count; outcome++) {
        int key[UMP_MOST_STATE] = {0};
        for (int i = 0; i < a->field_count; i++)
            if (fields[i] >= 0)
                key[i] = translate(&odds->fields[fields[i]].spec,
                                   ump_odds_value(odds, outcome, fields[i]), &a->fields[i].spec);
        if (!ump_states_add(sum, key, ump_inexact(sign * odds->outcomes.chances[outcome].p)))
            return false;
    }
    return true;
}

double ump_odds_distance(const ump_odds *a, const ump_odds *b)
{
    if (a->turn.status != UMP_RESOLVED || b->turn.status != UMP_RESOLVED)
        return a->turn.status != b->turn.status;
    ump_states sum = {.width = a->field_count};
    double distance = add_signed(&sum, a, 1, a, b) && add_signed(&sum, b, -1, a, b) ? 0 : NAN;
    for (int i = 0; i < sum.count; i++)
        distance += fabs(sum.chances[i].p) / 2;
    ump_states_free(&sum);
    if (distance > 1 - UMP_NO_CHANGE)
        return 1;
    return distance < UMP_NO_CHANGE ? 0 : distance;
}

void ump_contrast_json(json_t **summary, const ump_odds *base, const ump_odds *odds,
                       double distance)
{
    json_t *differences = json_object();
    for (int i = 0; i < odds->field_count; i++) {
        int other = same_field(base, &odds->fields[i]);
        if (other < 0 || !ump_odds_has_mean(odds, i) || !ump_odds_has_mean(base, other))
            continue;
        double difference = ump_odds_mean(odds, i) - ump_odds_mean(base, other);
        ump_json_set(&differences, odds->fields[i].spec.name,
                     json_real(fabs(difference) < UMP_NO_CHANGE ? 0 : difference));
    }
    ump_json_set(summary, "difference", differences);
    ump_json_set(summary, "distance", json_real(distance));
}

void ump_insert_largest_first(json_t **list, json_t *item, const char *key)
{
    size_t place = json_array_size(*list);
    double size = json_number_value(json_object_get(item, key));
    while (place > 0 && json_number_value(json_object_get(json_array_get(*list, place - 1), key)) <
                            size - UMP_NO_CHANGE)
        place--;
    if (json_array_insert_new(*list, place, item) != 0)
        ump_json_push(list, NULL);
}
