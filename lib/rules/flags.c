/* Turns each named modifier into a flag of the actions that it applies to. */
#include "rules/compile.h"

#include <string.h>

static const char *const side_names[UMP_SIDES] = {"attacker", "defender"};

/* The side whose name starts the parameter's, or -1. */
static int side_of(const char *name)
{
    for (int side = 0; side < UMP_SIDES; side++)
        if (strncmp(name, side_names[side], strlen(side_names[side])) == 0)
            return side;
    return -1;
}

static bool is_die_modifier(const ump_param *param)
{
    const char *suffix = strstr(param->spec.name, "modifier");
    return param->spec.type == UMP_MODIFIER && suffix && !suffix[strlen("modifier")];
}

static void add_flag(ump_rules *rules, const ump_node *node, ump_action_def *action, int target,
                     const ump_named_modifier *modifier, bool of_target)
{
    /* Cover belongs to the side that is shot at, though it changes the other side's dice. */
    int side = side_of(action->params[target].spec.name);
    const char *owner = side < 0 ? NULL : side_names[of_target ? !side : side];
    const char *name = ump_compile_join(rules, node, '_', owner, modifier->figure.spec.name, NULL);
    if (ump_find_param(action, name) >= 0) {
        ump_node_fail(node, "cannot add '%s' to %s, which already has a parameter of that name",
                      name, action->name);
        return;
    }
    int *link = &action->params[target].next_flag;
    while (*link >= 0)
        link = &action->params[*link].next_flag;
    *link = action->param_count;
    action->params[action->param_count++] = (ump_param){.spec = {.name = name,
                                                                 .help = modifier->figure.spec.help,
                                                                 .unit = "",
                                                                 .type = UMP_FLAG,
                                                                 .max = 1},
                                                        .list = -1,
                                                        .deciding_choice = -1,
                                                        .usual_max = 1,
                                                        .next_flag = -1,
                                                        .modifier = modifier};
}

/* `node` names an action, for all of its die modifiers, or one parameter as "action.parameter". */
static void apply(ump_rules *rules, const ump_node *node, const ump_named_modifier *modifier,
                  bool of_target)
{
    const char *wanted = ump_node_string(node);
    const char *valid[UMP_MOST_PARAMS];
    int valid_count = 0;
    bool applied = false;
    for (int i = 0; i < rules->action_count; i++) {
        ump_action_def *action = &rules->actions[i];
        for (int p = 0; p < action->param_count; p++) {
            const ump_param *param = &action->params[p];
            if (param->spec.type != UMP_MODIFIER)
                continue;
            const char *path =
                ump_compile_join(rules, node, '.', action->name, param->spec.name, NULL);
            if (valid_count < UMP_LENGTH(valid))
                valid[valid_count++] = path;
            if (ump_same_name(wanted, path) ||
                (is_die_modifier(param) && ump_same_name(wanted, action->name))) {
                add_flag(rules, node, action, p, modifier, of_target);
                applied = true;
            }
        }
    }
    if (!applied)
        ump_node_fail_unknown(node, "place for a modifier", wanted, UMP_NAMES(valid, valid_count));
}

void ump_compile_flags(ump_rules *rules, const ump_node *node, const ump_named_modifier *modifier)
{
    ump_node places = ump_node_member(node, "applies_to");
    if (json_array_size(places.json) == 0)
        ump_node_fail(&places, "must list the actions that the modifier applies to, as [\"fire\"]");
    for (int i = 0; i < (int)json_array_size(places.json) && !ump_is_full(node->faults); i++) {
        ump_node place = ump_node_element(&places, i);
        apply(rules, &place, modifier, ump_node_flag(node, "of_target"));
    }
}
