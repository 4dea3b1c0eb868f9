/* Compiles the actions, and checks each against the C that resolves it. */
#include "rules/compile.h"

#include <string.h>

enum { USUAL_COUNT = 6, USUAL_MODIFIER = 2, USUAL_INCHES = 40 };

const char *const ump_losses_names[UMP_SIDES] = {"attacker_losses", "defender_losses"};
const char *const ump_state_names[UMP_SIDES] = {"attacker_state", "defender_state"};
const char *const ump_kind_names[UMP_KINDS] = {"other", "combat", "move"};

const ump_action_def *ump_find_action(const ump_rules *rules, const char *name, ump_error **error)
{
    ump_names names = UMP_NAMES(rules->actions, rules->action_count);
    int found = ump_names_find(names, name);
    if (found < 0)
        ump_fail_unknown(error, UMP_ERROR_NAME, rules->id, "action", name, names);
    return found < 0 ? NULL : &rules->actions[found];
}

int ump_find_param(const ump_action_def *action, const char *name)
{
    int found = ump_names_find(UMP_NAMES(action->params, action->param_count), name);
    for (int i = 0; found < 0 && i < action->param_count; i++)
        if (ump_names_find(UMP_NAMES(action->params[i].aliases, action->params[i].alias_count),
                           name) >= 0)
            found = i;
    return found;
}

int ump_find_field(ump_names fields, const char *name, ump_error **error)
{
    int found = ump_names_find(fields, name);
    if (found < 0)
        ump_fail_unknown(error, UMP_ERROR_NAME, "outcome", "field", name, fields);
    return found;
}

/* The resolver's struct is laid over the values, so both must list the same names in order. */
static void match_c_name(const ump_node *node, const char *declared, const char **c_names)
{
    if (!*c_names)
        return;
    char name[UMP_C_NAME];
    ump_next_c_name(c_names, name);
    if (strcmp(name, declared) != 0)
        ump_node_fail(node, "has '%s' where the C record has '%s'. List them in the same order",
                      declared, name);
}

static void read_aliases(ump_rules *rules, const ump_node *node, ump_param *param)
{
    ump_node aliases = ump_node_member(node, "aliases");
    int count = (int)json_array_size(aliases.json);
    if (!UMP_TAKE(rules, node, param->aliases, count))
        return;
    for (; param->alias_count < count; param->alias_count++) {
        ump_node alias = ump_node_element(&aliases, param->alias_count);
        param->aliases[param->alias_count] = ump_node_string(&alias);
    }
}

static void read_condition(const ump_node *node, const ump_action_def *action, ump_param *param)
{
    ump_node when = ump_node_member(node, "when");
    ump_node options = {0};
    param->deciding_choice = -1;
    if (!ump_node_next(&when, &options))
        return;
    param->deciding_choice = ump_find_param(action, options.key);
    if (param->deciding_choice < 0) {
        ump_node_fail(&options, "must be an earlier parameter");
        return;
    }
    for (int i = 0; i < (int)json_array_size(options.json); i++) {
        ump_node option = ump_node_element(&options, i);
        int value;
        if (ump_node_value(&option, &action->params[param->deciding_choice].spec, &value) &&
            value >= 0 && value < 64)
            param->deciding_options |= UINT64_C(1) << value;
    }
}

static void read_usual_range(const ump_node *node, ump_param *param)
{
    const ump_spec *spec = &param->spec;
    int usual_max = spec->max;
    if (spec->type == UMP_MODIFIER)
        usual_max = USUAL_MODIFIER;
    else if (ump_spec_numeric(spec))
        usual_max =
            (spec->type == UMP_DISTANCE ? USUAL_INCHES : USUAL_COUNT) * ump_spec_scale(spec);
    param->usual_min = ump_max(spec->min, -USUAL_MODIFIER);
    param->usual_max = ump_max(param->usual_min, ump_min(spec->max, usual_max));

    ump_node usual = ump_node_member(node, "usual");
    ump_node low = ump_node_element(&usual, 0);
    ump_node high = ump_node_element(&usual, 1);
    if (usual.json && ump_node_value(&low, spec, &param->usual_min))
        ump_node_value(&high, spec, &param->usual_max);
}

static void compile_param(ump_rules *rules, const ump_node *node, ump_action_def *action,
                          int *lists)
{
    static const char *const keys[] = {UMP_SPEC_KEYS, "aliases",      "default", "optional",
                                       "rare",        "list",         "repeats", "when",
                                       "usual",       UMP_INNER_KEYS, "added",   NULL};
    ump_param *param = &action->params[action->param_count];
    ump_node_only(node, keys);
    ump_compile_spec(rules, node, &param->spec);
    read_aliases(rules, node, param);
    read_condition(node, action, param);
    read_usual_range(node, param);
    param->is_added = ump_node_flag(node, "added");
    param->rare = ump_node_flag(node, "rare");
    param->list = ump_node_flag(node, "list") ? (*lists)++ : -1;
    param->repeats = ump_node_flag(node, "repeats");
    param->next_flag = -1;
    if (*lists > UMP_MOST_LISTS)
        ump_node_fail(node, "is one list too many: an action may have %d", UMP_MOST_LISTS);

    ump_node fallback = ump_node_member(node, "default");
    bool optional = ump_node_flag(node, "optional");
    bool starts_at_zero = param->spec.type == UMP_FLAG || param->spec.type == UMP_MODIFIER;
    param->fallback = starts_at_zero || param->list >= 0 ? 0 : UMP_UNSET;
    if (fallback.json && param->list < 0)
        ump_node_value(&fallback, &param->spec, &param->fallback);
    param->required = !optional && !fallback.json && !starts_at_zero;
    action->param_count++;
}

void ump_compile_params(ump_rules *rules, const ump_node *node, ump_action_def *action,
                        const char *c_names)
{
    size_t declared = json_object_size(node->json);
    /* A named modifier's flag is for one side or for neither, and names cannot repeat. */
    size_t flags = (UMP_SIDES + 1) * (size_t)rules->modifier_count;
    if (!UMP_TAKE(rules, node, action->params, declared + flags + ump_room_for_chart_params(rules)))
        return;
    int lists = 0;
    for (ump_node param = {0}; ump_node_next(node, &param);) {
        if (!json_object_get(param.json, "added"))
            match_c_name(node, param.key, &c_names);
        compile_param(rules, &param, action, &lists);
    }
    match_c_name(node, "", &c_names);
    action->strengths[UMP_ATTACKER] = ump_find_param(action, "attacker_strength");
    action->strengths[UMP_DEFENDER] = ump_find_param(action, "defender_strength");
}

static void compile_field(ump_rules *rules, const ump_node *node, ump_action_def *action)
{
    static const char *const keys[] = {UMP_SPEC_KEYS, "says", "quiet", "needs", NULL};
    ump_node_only(node, keys);
    ump_node needs = ump_node_member(node, "needs");
    if (needs.json && !ump_charts_have(rules, &needs))
        return;
    ump_field *field = &action->fields[action->field_count++];
    ump_compile_spec(rules, node, &field->spec);
    field->verdict_wording = ump_node_text(node, "says", NULL);
    field->silent_if_zero = ump_node_flag(node, "quiet");
    field->slot = node->index;
}

static void compile_outcome(ump_rules *rules, const ump_node *node, ump_action_def *action,
                            const char *c_names)
{
    ump_node outcome = ump_node_member(node, "outcome");
    ump_node kept = ump_node_member(node, "keeps");
    action->outcome_width = (int)json_object_size(outcome.json);
    action->state_width = action->outcome_width + (int)json_array_size(kept.json);
    if (action->outcome_width < 1 || action->state_width > UMP_MOST_STATE) {
        ump_node_fail(node, "needs an outcome, with at most %d fields and kept integers in all",
                      UMP_MOST_STATE);
        return;
    }
    if (!UMP_TAKE(rules, node, action->fields, action->outcome_width) ||
        !UMP_TAKE(rules, node, action->kept, json_array_size(kept.json)))
        return;
    for (ump_node field = {0}; ump_node_next(&outcome, &field);) {
        match_c_name(&outcome, field.key, &c_names);
        compile_field(rules, &field, action);
    }
    for (int i = 0; i < (int)json_array_size(kept.json); i++) {
        ump_node name = ump_node_element(&kept, i);
        action->kept[i] = ump_node_string(&name);
        match_c_name(&kept, action->kept[i], &c_names);
    }
    match_c_name(&outcome, "", &c_names);
}

static int field_slot(const ump_action_def *action, const char *name)
{
    int found = ump_names_find(ump_action_fields(action), name);
    return found < 0 ? -1 : action->fields[found].slot;
}

static unsigned carried_slots(const ump_node *carries, json_t *kept, int first_slot)
{
    unsigned slots = 0;
    for (int i = 0; i < (int)json_array_size(carries->json); i++) {
        ump_node name = ump_node_element(carries, i);
        size_t place = 0;
        while (place < json_array_size(kept) && !json_equal(json_array_get(kept, place), name.json))
            place++;
        if (place == json_array_size(kept))
            ump_node_fail(&name, "is not among the integers that the action keeps");
        else
            slots |= 1U << (first_slot + (int)place);
    }
    return slots;
}

static void compile_finish(const ump_node *node, ump_action_def *action)
{
    static const char *const keys[] = {"carries", "morale", NULL};
    ump_finish *finish = &action->finish;
    for (int side = 0; side < UMP_SIDES; side++) {
        finish->losses[side] = field_slot(action, ump_losses_names[side]);
        finish->states[side] = field_slot(action, ump_state_names[side]);
    }
    ump_node declared = ump_node_member(node, "finish");
    if (!declared.json || !ump_node_only(&declared, keys))
        return;
    if (action->strengths[UMP_ATTACKER] < 0 || action->strengths[UMP_DEFENDER] < 0)
        ump_node_fail(&declared, "needs the parameters attacker_strength and defender_strength");
    ump_node carries = ump_node_member(&declared, "carries");
    finish->carried_slots =
        carried_slots(&carries, json_object_get(node->json, "keeps"), action->outcome_width);
    finish->morale =
        ump_node_pick(&declared, "morale", UMP_NAMES(action->params, action->param_count), -1);
    finish->declared = finish->losses[UMP_ATTACKER] >= 0 && finish->losses[UMP_DEFENDER] >= 0;
}

static void compile_action(ump_rules *rules, const ump_node *node, ump_action_def *action)
{
    static const char *const keys[] = {"kind",    "help",         "example",  "params",
                                       "outcome", "keeps",        "finish",   "charts",
                                       "title",   UMP_INNER_KEYS, "scripted", NULL};
    const ump_action *const *code = rules->ruleset->actions;
    while (*code && strcmp((*code)->name, node->key) != 0)
        code++;
    action->name = node->key;
    if (!*code && !(rules->script_count && json_object_get(node->json, "scripted"))) {
        ump_node_fail(node, json_object_get(node->json, "scripted")
                                ? "is a new action, so it needs a \"script\""
                                : "has no resolver in the ruleset's list of actions");
        return;
    }
    if (!ump_node_only(node, keys))
        return;
    action->native = action->resolve = *code ? (*code)->resolve : NULL;
    if (rules->script_count)
        action->resolve = rules->engine ? rules->engine->resolve : NULL;
    action->help = ump_node_text(node, "help", "");
    action->title = ump_node_text(node, "title", NULL);
    action->example = ump_node_text(node, "example", "");
    action->kind = ump_node_pick(node, "kind", UMP_NAMES(ump_kind_names, UMP_KINDS), UMP_OTHER);
    ump_node params = ump_node_member(node, "params");
    ump_compile_params(rules, &params, action, *code ? (*code)->param_names : NULL);
    compile_outcome(rules, node, action, *code ? (*code)->outcome_names : NULL);
    if (!*node->faults)
        compile_finish(node, action);
}

void ump_compile_actions(ump_rules *rules, const ump_node *root)
{
    ump_node actions = ump_node_member(root, "actions");
    if (!UMP_TAKE(rules, root, rules->actions, json_object_size(actions.json)))
        return;
    for (ump_node action = {0}; ump_node_next(&actions, &action); rules->action_count++)
        compile_action(rules, &action, &rules->actions[action.index]);

    ump_node modifiers = ump_node_member(root, "modifiers");
    for (ump_node modifier = {0}; !*root->faults && ump_node_next(&modifiers, &modifier);)
        ump_compile_flags(rules, &modifier, &rules->modifiers[modifier.index]);
    for (ump_node action = {0}; !*root->faults && ump_node_next(&actions, &action);)
        ump_compile_chart_params(rules, &action, &rules->actions[action.index]);
    for (int i = 0; i < rules->action_count; i++) {
        ump_node action = ump_node_member(root, rules->actions[i].name);
        ump_node_within(&action, (size_t)rules->actions[i].param_count, UMP_MOST_PARAMS,
                        "parameters and named modifiers");
    }
}
