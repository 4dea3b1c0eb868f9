#include "resolve/ruling_json.h"

static json_t *house_values_json(const ump_turn *turn)
{
    json_t *list = json_array();
    for (int i = 0; i < turn->house_value_count; i++) {
        const ump_entry *entry = turn->house_values[i];
        json_t *value = json_object();
        ump_json_set_text(&value, "key", entry->name);
        if (entry->spec)
            ump_json_set(&value, "value", ump_value_json(entry->spec, entry->value));
        ump_json_set_text(&value, "why", entry->why);
        ump_json_push(&list, value);
    }
    return list;
}

static json_t *key_needed_json(const char *key, const ump_spec *spec, uint64_t allowed)
{
    json_t *needs = json_object();
    ump_json_set_text(&needs, "key", key);
    ump_json_set_text(&needs, "type", spec ? ump_type_names[spec->type] : "chart");
    if (spec && spec->option_count)
        ump_json_set(&needs, "options", ump_options_json(spec, allowed));
    return needs;
}

static json_t *dice_needed_json(const ump_turn *turn)
{
    json_t *needs = json_pack("{si}", "dice", turn->stop.dice);
    ump_json_set_text(&needs, "for", turn->stop.thrower);
    ump_json_set(&needs, "lowest", json_integer(turn->die.lowest));
    ump_json_set(&needs, "highest", json_integer(turn->die.highest));
    ump_json_set_text(&needs, "throw", turn->stop.throw_name);
    if (turn->die.list)
        ump_json_set_text(&needs, "faces", ump_turn_die_list(turn));
    return needs;
}

static json_t *needs_json(const ump_turn *turn, const ump_action_def *action)
{
    if (turn->status == UMP_NEEDS_DICE)
        return dice_needed_json(turn);
    if (turn->status == UMP_NEEDS_VALUE)
        return key_needed_json(turn->house_values[0]->name, turn->house_values[0]->spec,
                               UMP_ANY_OPTION);
    const ump_spec *choice = &action->params[turn->stop.param].spec;
    return key_needed_json(choice->name, choice, turn->stop.options);
}

json_t *ump_turn_json(const ump_turn *turn, const ump_action_def *action)
{
    json_t *reply = json_object();
    ump_json_set_text(&reply, "status", ump_status_name(turn->status));
    if (turn->status != UMP_RESOLVED) {
        ump_text verdict = {0};
        ump_write_verdict(turn, action, &verdict);
        ump_json_set(&reply, "verdict", ump_json_from_text(&verdict));
    }
    if (turn->status == UMP_NOT_ALLOWED)
        ump_json_set_text(&reply, "rule", turn->stop.citation.rule);
    else if (turn->status != UMP_RESOLVED)
        ump_json_set(&reply, "needs", needs_json(turn, action));
    ump_json_set(&reply, "basis", ump_json_basis(turn->basis));
    if (turn->house_value_count)
        ump_json_set(&reply, "house_values", house_values_json(turn));
    return reply;
}

json_t *ump_steps_json(const ump_turn *turn)
{
    json_t *steps = json_array();
    for (int i = 0; i < turn->step_count; i++) {
        const ump_working_step *step = &turn->steps[i];
        ump_json_push(&steps, json_pack("{ssssss}", "text", turn->step_text.bytes + step->text,
                                        "rule", step->citation.rule, "basis",
                                        ump_basis_name(step->citation.basis)));
    }
    return steps;
}

json_t *ump_ruling_json(const ump_ruling *ruling)
{
    const ump_turn *turn = &ruling->turn;
    const ump_action_def *action = ruling->action;
    bool resolved = turn->status == UMP_RESOLVED;
    json_t *reply = ump_turn_json(turn, action);
    if (resolved) {
        ump_text verdict = {0};
        ump_write_verdict(turn, action, &verdict);
        ump_json_set(&reply, "verdict", ump_json_from_text(&verdict));
    }
    ump_json_set(&reply, "outcome",
                 ump_outcome_json(action->fields, resolved ? action->field_count : 0, turn->state));
    ump_json_set(&reply, "dice", ump_json_ints(turn->faces, turn->face_count));
    if (turn->spare_count)
        ump_json_set(&reply, "unused_dice",
                     ump_json_ints(turn->faces + turn->face_count, turn->spare_count));
    if (ruling->from_seed)
        ump_json_set(&reply, "seed", ump_seed_json(ruling->seed));
    ump_json_set(&reply, "steps", ump_steps_json(turn));
    return reply;
}
