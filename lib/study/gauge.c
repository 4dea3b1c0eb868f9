#include "study/gauge.h"

#include <math.h>

static const char rounds_name[] = "expected_rounds";

static int find_ending(const char *name)
{
    return ump_names_find(UMP_NAMES(ump_ending_options, UMP_ENDINGS), name);
}

bool ump_has_winner(const ump_action_def *action)
{
    const ump_finish *finish = &action->finish;
    return finish->declared ||
           (finish->states[UMP_ATTACKER] >= 0 && finish->states[UMP_DEFENDER] >= 0);
}

bool ump_is_about_the_fight(const ump_action_def *action, const char *outcome)
{
    return !outcome || (ump_names_find(ump_action_fields(action), outcome) < 0 &&
                        (find_ending(outcome) >= 0 || ump_same_name(outcome, rounds_name)));
}

/* The defender's losses, or else the first number, or else the first value of the first field. */
static ump_gauge usual_gauge(const ump_odds *shape)
{
    int place = ump_names_find(UMP_NAMES(shape->fields, shape->field_count),
                               ump_losses_names[UMP_DEFENDER]);
    for (int i = 0; place < 0 && i < shape->field_count; i++)
        if (ump_spec_numeric(&shape->fields[i].spec))
            place = i;
    if (place >= 0)
        return (ump_gauge){UMP_GAUGE_MEAN, shape->fields[place].spec, 0};
    const ump_spec *first = &shape->fields[0].spec;
    return (ump_gauge){UMP_GAUGE_CHANCE, *first, first->type == UMP_FLAG};
}

static bool fail_unknown_outcome(const ump_odds *shape, const char *name, ump_error **error)
{
    const char *names[UMP_MOST_STATE + UMP_ENDINGS + 1];
    const ump_action_def *action = shape->request.action;
    int count = 0;
    for (int i = 0; i < shape->field_count; i++)
        names[count++] = shape->fields[i].spec.name;
    for (int i = 0; ump_has_winner(action) && i < UMP_ENDINGS; i++)
        if (action->finish.declared || i <= UMP_MUTUAL_DESTRUCTION)
            names[count++] = ump_ending_options[i].name;
    if (action->finish.declared)
        names[count++] = rounds_name;
    return ump_fail_unknown(error, UMP_ERROR_NAME, action->name, "outcome", name,
                            UMP_NAMES(names, count));
}

/* `value` is NULL for a bare name. */
static bool parse_field(ump_gauge *gauge, const ump_spec *field, const char *value,
                        ump_error **error)
{
    *gauge = (ump_gauge){UMP_GAUGE_CHANCE, *field, true};
    if (!value && ump_spec_numeric(field))
        gauge->kind = UMP_GAUGE_MEAN;
    else if (value || field->type != UMP_FLAG)
        return ump_value_parse(field, value ? value : "", &gauge->value, field->name, error);
    return true;
}

static bool parse_named(ump_gauge *gauge, const ump_odds *shape, const char *name,
                        const char *value, ump_error **error)
{
    const ump_action_def *action = shape->request.action;
    int field = ump_names_find(UMP_NAMES(shape->fields, shape->field_count), name);
    if (field >= 0)
        return parse_field(gauge, &shape->fields[field].spec, value, error);
    if (ump_has_winner(action) && find_ending(name) >= 0)
        *gauge = (ump_gauge){.kind = UMP_GAUGE_ENDING, .value = find_ending(name)};
    else if (action->finish.declared && ump_same_name(name, rounds_name))
        *gauge = (ump_gauge){.kind = UMP_GAUGE_ROUNDS};
    else
        return fail_unknown_outcome(shape, name, error);
    return !value || ump_fail(error, UMP_ERROR_VALUE, name, "is an outcome that takes no value");
}

bool ump_gauge_parse(ump_gauge *gauge, const ump_request *request, bool to_finish,
                     const char *outcome, ump_error **error)
{
    const ump_action_def *action = request->action;
    ump_odds shape = {.request = *request, .field_count = action->field_count};
    memcpy(shape.fields, action->fields, (size_t)action->field_count * sizeof *shape.fields);
    if (to_finish)
        ump_fight_declare_fields(&shape);
    if (!outcome) {
        *gauge = ump_has_winner(action)
                     ? (ump_gauge){.kind = UMP_GAUGE_ENDING, .value = UMP_ATTACKER_WINS}
                     : usual_gauge(&shape);
        return shape.field_count ||
               ump_fail(error, UMP_ERROR_USAGE, action->name, "has no outcome to watch");
    }
    ump_text name = {0};
    size_t length = strcspn(outcome, "=");
    ump_text_write(&name, outcome, length);
    bool good = !name.failed && parse_named(gauge, &shape, ump_text_string(&name),
                                            outcome[length] ? outcome + length + 1 : NULL, error);
    return ump_text_end(&name, error) && good;
}

void ump_chances_of_endings(const ump_odds *odds, double chances[UMP_ENDINGS])
{
    if (odds->options.finish) {
        ump_fight_endings(odds, chances);
        return;
    }
    const ump_fight fight = {.declared = &odds->request.action->finish};
    memset(chances, 0, UMP_ENDINGS * sizeof *chances);
    for (int i = 0; i < odds->outcomes.count; i++) {
        int states[UMP_SIDES];
        ump_fight_states(&fight, ump_states_row(&odds->outcomes, i), states);
        chances[ump_ending_of(states[UMP_ATTACKER], states[UMP_DEFENDER], UMP_STALEMATE)] +=
            odds->outcomes.chances[i].p;
    }
}

static double read_field(const ump_gauge *gauge, const ump_odds *odds)
{
    int field = ump_names_find(UMP_NAMES(odds->fields, odds->field_count), gauge->field.name);
    if (field < 0 || gauge->kind == UMP_GAUGE_MEAN)
        return ump_odds_mean(odds, field);
    double chance = 0;
    for (int i = 0; i < odds->outcomes.count; i++)
        if (ump_odds_value(odds, i, field) == gauge->value)
            chance += odds->outcomes.chances[i].p;
    return chance;
}

double ump_gauge_read(const ump_gauge *gauge, const ump_odds *odds)
{
    if (gauge->kind == UMP_GAUGE_ROUNDS)
        return odds->rounds;
    if (gauge->kind == UMP_GAUGE_MEAN || gauge->kind == UMP_GAUGE_CHANCE)
        return read_field(gauge, odds);
    double chances[UMP_ENDINGS];
    ump_chances_of_endings(odds, chances);
    return gauge->kind == UMP_GAUGE_LEAD ? chances[UMP_ATTACKER_WINS] - chances[UMP_DEFENDER_WINS]
                                         : chances[gauge->value];
}

static void describe(const ump_gauge *gauge, ump_text *name, ump_text *label)
{
    switch (gauge->kind) {
    case UMP_GAUGE_LEAD:
        ump_text_put(name, "attacker_lead");
        ump_text_put(label, "Attacker's lead");
        return;
    case UMP_GAUGE_ENDING:
        ump_text_put(name, ump_ending_options[gauge->value].name);
        ump_text_put(label, ump_ending_options[gauge->value].help);
        return;
    case UMP_GAUGE_ROUNDS:
        ump_text_put(name, rounds_name);
        ump_text_put(label, "Expected rounds");
        return;
    case UMP_GAUGE_MEAN:
        ump_text_add(name, "%s", gauge->field.name);
        ump_write_label(&gauge->field, label);
        ump_text_put(label, ", mean");
        return;
    case UMP_GAUGE_CHANCE:
        ump_text_add(name, "%s=", gauge->field.name);
        ump_value_write(&gauge->field, gauge->value, name);
        ump_write_label(&gauge->field, label);
        ump_text_put(label, ": ");
        ump_value_write(&gauge->field, gauge->value, label);
        return;
    }
}

json_t *ump_gauge_json(const ump_gauge *gauge)
{
    ump_text name = {0};
    ump_text label = {0};
    describe(gauge, &name, &label);
    json_t *object = json_object();
    ump_json_set(&object, "name", ump_json_from_text(&name));
    ump_json_set(&object, "label", ump_json_from_text(&label));
    ump_json_set(&object, "is_chance", json_boolean(ump_gauge_is_chance(gauge)));
    return object;
}
