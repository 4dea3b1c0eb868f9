/* The traits of a game's units: those that are declared, implied, or kept by the game itself. */
#include "rules/compile.h"
#include "rules/declare.h"
#include "rules/game_section.h"

#include <string.h>

const char *ump_trait_for(const char *param, int *side)
{
    static const char *const prefixes[UMP_SIDES] = {"attacker", "defender"};
    *side = strcmp(param, "target") == 0;
    if (*side || strcmp(param, "unit") == 0)
        return "type";
    for (int i = 0; i < UMP_SIDES; i++) {
        size_t length = strlen(prefixes[i]);
        if (strncmp(param, prefixes[i], length) == 0 && (!param[length] || param[length] == '_')) {
            *side = i;
            return param[length] ? param + length + 1 : "type";
        }
    }
    return param;
}

int ump_pick_trait(const ump_rules *rules, const ump_node *node, const char *name)
{
    const ump_action_def *traits = &rules->game->traits;
    int trait = ump_find_param(traits, name);
    if (!traits->param_count)
        ump_node_fail(node, "names a trait, but these rules have none. Declare it under \"game\"");
    else if (trait < 0)
        ump_node_fail_unknown(node, "trait", name, UMP_NAMES(traits->params, traits->param_count));
    return trait;
}

static bool is_from_table(const ump_rules *rules, const ump_param *param)
{
    for (int i = 0; param->list < 0 && i < rules->table_count; i++)
        if (rules->tables[i].rows == param->spec.options && !rules->tables[i].charts)
            return true;
    return false;
}

void ump_add_implied_traits(const ump_rules *rules, ump_action_def *traits)
{
    for (int i = 0; i < ump_min(rules->action_count, UMP_MOST_FREE_ORDERS); i++) {
        const ump_action_def *action = &rules->actions[i];
        for (const ump_param *param = action->params; param < action->params + action->param_count;
             param++) {
            int side;
            const char *name = ump_trait_for(param->spec.name, &side);
            if (!is_from_table(rules, param) || ump_find_param(traits, name) >= 0 ||
                traits->param_count == UMP_MOST_TRAITS || strcmp(name, "state") == 0)
                continue;
            traits->params[traits->param_count] =
                (ump_param){.spec = param->spec, .fallback = UMP_UNSET};
            traits->params[traits->param_count++].spec.name = name;
        }
    }
}

static int add_trait(ump_action_def *traits, const ump_node *node, const ump_param *trait)
{
    if (!ump_node_within(node, (size_t)traits->param_count + 1, UMP_MOST_TRAITS,
                         "traits, with those that the game keeps"))
        return -1;
    if (ump_find_param(traits, trait->spec.name) >= 0) {
        ump_node_fail(node, "the game has a trait called '%s' already. Give yours another name",
                      trait->spec.name);
        return -1;
    }
    traits->params[traits->param_count] = *trait;
    return traits->param_count++;
}

int ump_add_marker(ump_rules *rules, const ump_node *node, const char *name, ump_type type,
                   const char *help)
{
    ump_spec spec = {name, help, "", type, .max = type == UMP_FLAG ? 1 : UMP_MOST_COUNT};
    return add_trait(&rules->game->traits, node,
                     &(ump_param){.spec = spec, .rare = true, .list = -1, .deciding_choice = -1});
}

static void check_trait(const ump_node *node, const ump_param *trait)
{
    static const char *const keys[] = {"type", "help",    "unit",     "min",  "max",     "options",
                                       "from", "default", "optional", "rare", "aliases", NULL};
    static const char *const taken[] = {"name",   "side",  "strength", "full", "state",  "at",
                                        "facing", "width", "depth",    "note", "labels", "lost"};
    const ump_spec *spec = &trait->spec;
    ump_node_only(node, keys);
    if (ump_names_find_same(UMP_NAMES(taken, UMP_LENGTH(taken)), node->key) >= 0)
        ump_node_fail(node, "is a value that every unit has. Give the trait another name");
    else if (spec->min > spec->max ||
             (spec->type == UMP_CHOICE && (spec->min < 0 || spec->max >= spec->option_count)))
        ump_node_fail(node, "allows no value. Check its \"options\", \"min\" and \"max\"");
    else if (ump_given(trait->fallback) &&
             (trait->fallback < spec->min || trait->fallback > spec->max))
        ump_node_fail(node, "needs a \"default\" between its \"min\" and its \"max\"");
}

static void add_traits(ump_rules *rules, const ump_node *list, bool are_declared)
{
    ump_action_def compiled = {0};
    if (ump_node_within(list, json_object_size(list->json), UMP_MOST_TRAITS, "traits"))
        ump_compile_params(rules, list, &compiled, NULL);
    bool is_sound = compiled.params && !*list->faults;
    for (ump_node node = {0}; is_sound && ump_node_next(list, &node);) {
        if (are_declared)
            check_trait(&node, &compiled.params[node.index]);
        add_trait(&rules->game->traits, &node, &compiled.params[node.index]);
    }
}

void ump_compile_traits(ump_rules *rules, const ump_node *section)
{
    ump_game_section *game = rules->game;
    ump_node plan = ump_node_root(game->built_in, "game.json", section->faults);
    ump_node own = ump_node_member(&plan, "traits");
    ump_node declared = ump_node_member(section, "traits");
    game->traits.name = "traits";
    if (!UMP_TAKE(rules, section, game->traits.params, UMP_MOST_TRAITS))
        return;
    add_traits(rules, &own, false);
    game->first_declared_trait = game->traits.param_count;
    if (json_object_size(declared.json) <= UMP_MOST_TRAITS)
        ump_declare_check_names(section, "traits");
    add_traits(rules, &declared, true);
    game->end_of_declared_traits = game->traits.param_count;
}
