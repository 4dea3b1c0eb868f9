/* Compiles a ruleset's game.json: its board, its records and its orders. */
#include "scenario/battle.h"

#include "rules/compile.h"

#include <string.h>

enum { MOST_TERRAIN_KINDS = 32 };

static void compile_terrain(ump_battle *battle, const ump_node *kinds)
{
    static const char *const keys[] = {"symbol", "colour", "edge", NULL};
    ump_plan *plan = &battle->plan;
    if (json_object_size(kinds->json) > MOST_TERRAIN_KINDS)
        ump_node_fail(kinds, "has more than %d kinds", MOST_TERRAIN_KINDS);
    else if (UMP_TAKE(&battle->storage, kinds, plan->terrain, json_object_size(kinds->json)))
        for (ump_node kind = {0}; ump_node_next(kinds, &kind) && ump_node_only(&kind, keys);)
            plan->terrain[plan->terrain_count++] = (ump_terrain_kind){
                kind.key, ump_node_text(&kind, "symbol", "?"),
                ump_node_text(&kind, "colour", "#999"), ump_node_flag(&kind, "edge"), 0};
}

static void compile_sites(ump_battle *battle, const ump_node *sites)
{
    ump_plan *plan = &battle->plan;
    if (!UMP_TAKE(&battle->storage, sites, plan->sites, json_array_size(sites->json)))
        return;
    for (; plan->site_count < (int)json_array_size(sites->json); plan->site_count++) {
        ump_node name = ump_node_element(sites, plan->site_count);
        plan->sites[plan->site_count] = (ump_option){ump_node_string(&name), "", plan->site_count};
    }
}

static void compile_record(ump_battle *battle, const ump_node *node, ump_action_def *record,
                           const char *c_names)
{
    record->name = node->key;
    ump_compile_params(&battle->storage, node, record, c_names ? c_names : "");
    if (record->param_count > UMP_MOST_TRAITS)
        ump_node_fail(node, "has more than %d members", UMP_MOST_TRAITS);
}

static void read_bounds(const ump_node *node, const char *key, int bounds[2])
{
    json_t *pair = json_object_get(node->json, key);
    for (int i = 0; i < 2; i++)
        bounds[i] =
            ump_min((int)json_integer_value(json_array_get(pair, (size_t)i)), UMP_MOST_NAMED);
}

static void vary_param(const ump_node *node, ump_verb *verb)
{
    int own = ump_find_param(&verb->own, ump_node_string(node));
    int passed = verb->action ? ump_find_param(verb->action, ump_node_string(node)) : -1;
    if ((own < 0 && passed < 0) || verb->varied_count == UMP_MOST_VARIED)
        ump_node_fail(node, "must be to, at, facing, or one of up to %d parameters of the order",
                      UMP_MOST_VARIED);
    else
        verb->varied[verb->varied_count++] = own >= 0 ? (ump_setting){UMP_OWN_PARAM, own, 0}
                                                      : (ump_setting){UMP_ACTION_PARAM, passed, 0};
}

static void compile_varied(const ump_node *list, ump_verb *verb)
{
    for (int i = 0; i < (int)json_array_size(list->json); i++) {
        ump_node word = ump_node_element(list, i);
        if (strcmp(ump_node_string(&word), "to") == 0)
            verb->varies_to = true;
        else if (strcmp(ump_node_string(&word), "at") == 0)
            verb->varies_at = true;
        else if (strcmp(ump_node_string(&word), "facing") == 0)
            verb->varies_facing = true;
        else
            vary_param(&word, verb);
    }
}

static void compile_verb(ump_battle *battle, const ump_node *node, ump_verb *verb)
{
    static const char *const keys[] = {"help",       "usage",  "action", "units",    "targets",
                                       "at_friends", "params", "varies", "unlisted", NULL};
    ump_plan *plan = &battle->plan;
    ump_node_only(node, keys);
    verb->code = plan->hooks->verbs[node->index];
    if (strcmp(node->key, "next") == 0) {
        plan->next_verb = node->index;
        verb->code.carry_out = ump_end_phase;
    }
    if (!verb->code.carry_out)
        ump_node_fail(node, "has no function in the ruleset's list of orders");
    verb->own.name = node->key;
    verb->own.help = ump_node_text(node, "help", "");
    verb->own.example = ump_node_text(node, "usage", node->key);
    ump_node params = ump_node_member(node, "params");
    ump_compile_params(&battle->storage, &params, &verb->own,
                       verb->code.param_names ? verb->code.param_names : "");
    int action = ump_node_pick(node, "action",
                               UMP_NAMES(plan->rules->actions, plan->rules->action_count), -1);
    verb->action = action < 0 ? NULL : &plan->rules->actions[action];
    verb->range_param = verb->action ? ump_find_param(verb->action, "range") : -1;
    verb->at_friends = ump_node_flag(node, "at_friends");
    verb->is_unlisted = ump_node_flag(node, "unlisted");
    read_bounds(node, "units", verb->units);
    read_bounds(node, "targets", verb->targets);
    ump_node varied = ump_node_member(node, "varies");
    compile_varied(&varied, verb);
}

static void compile_verbs(ump_battle *battle, const ump_node *orders)
{
    ump_plan *plan = &battle->plan;
    size_t count = json_object_size(orders->json);
    if (!json_object_get(orders->json, "next") || count > UMP_MOST_VERBS)
        ump_node_fail(orders, "must have up to %d orders, of which one is \"next\"",
                      UMP_MOST_VERBS);
    else if (UMP_TAKE(&battle->storage, orders, plan->verbs,
                      count + UMP_MOST_ACTIONS + UMP_UMPIRE_VERBS))
        for (ump_node order = {0}; ump_node_next(orders, &order); plan->verb_count++)
            compile_verb(battle, &order, &plan->verbs[order.index]);
}

/* An action that a variant adds is an order in every phase, for the umpire to give when it is due.
 */
static void add_scripted_verbs(ump_battle *battle, const ump_node *root)
{
    ump_plan *plan = &battle->plan;
    for (int i = 0; i < ump_min(plan->rules->action_count, UMP_MOST_ACTIONS); i++) {
        const ump_action_def *action = &plan->rules->actions[i];
        if (action->native ||
            ump_names_find(UMP_NAMES(plan->verbs, plan->verb_count), action->name) >= 0)
            continue;
        for (int phase = 0; phase < plan->phase_count; phase++)
            plan->phases[phase].verbs |= UINT64_C(1) << plan->verb_count;
        plan->verbs[plan->verb_count] = ump_free_verb(battle, root, action);
        plan->verbs[plan->verb_count++].is_unlisted = true;
    }
}

static int pick_trait(const ump_plan *plan, const ump_node *root, const char *key, bool has_hook)
{
    int trait =
        ump_node_pick(root, key, UMP_NAMES(plan->traits.params, plan->traits.param_count), -1);
    if ((trait >= 0) != has_hook)
        ump_node_fail(root, "must have \"%s\" if, and only if, the ruleset has its hook", key);
    return trait;
}

/* A bit for each member of the record that the list under this key names. */
static uint32_t read_mask(const ump_action_def *record, const ump_node *root, const char *key)
{
    ump_node list = ump_node_member(root, key);
    uint32_t mask = 0;
    for (int i = 0; i < (int)json_array_size(list.json); i++) {
        ump_node name = ump_node_element(&list, i);
        int member = ump_find_param(record, ump_node_string(&name));
        if (member < 0)
            ump_node_fail(&name, "is not in \"%s\"", record->name);
        else
            mask |= 1U << member;
    }
    return mask;
}

void ump_compile_plan(ump_battle *battle, const ump_node *root)
{
    static const char *const keys[] = {
        "board",  "facings",      "strength",      "terrain",        "sites",      "traits",
        "clock",  "phases",       "resets",        "waiting_losses", "owed_tests", "codes",
        "orders", "unit_numbers", "secret_traits", "secret_clock",   NULL};
    static const char *const facings[] = {"compass", "degrees"};
    ump_plan *plan = &battle->plan;
    ump_node_only(root, keys);
    plan->board_kind =
        ump_node_pick(root, "board", UMP_NAMES(ump_board_kind_names, UMP_BOARD_KINDS), -1);
    plan->facings_in_degrees =
        ump_node_pick(root, "facings", UMP_NAMES(facings, UMP_LENGTH(facings)), 0);
    plan->strength_unit = ump_node_text(root, "strength", "");
    ump_node terrain = ump_node_member(root, "terrain");
    ump_node sites = ump_node_member(root, "sites");
    ump_node traits = ump_node_member(root, "traits");
    ump_node clock = ump_node_member(root, "clock");
    ump_node orders = ump_node_member(root, "orders");
    compile_terrain(battle, &terrain);
    compile_sites(battle, &sites);
    compile_record(battle, &traits, &plan->traits, plan->hooks->trait_names);
    compile_record(battle, &clock, &plan->clock, plan->hooks->clock_names);
    compile_verbs(battle, &orders);
    if (*root->faults)
        return;
    plan->waiting_losses = pick_trait(plan, root, "waiting_losses", plan->hooks->suffer);
    plan->owed_tests = pick_trait(plan, root, "owed_tests", plan->hooks->test);
    plan->naming_traits = read_mask(&plan->traits, root, "unit_numbers");
    plan->codes = read_mask(&plan->traits, root, "codes") | plan->naming_traits;
    plan->secret_traits = read_mask(&plan->traits, root, "secret_traits");
    plan->secret_clock = read_mask(&plan->clock, root, "secret_clock");
    ump_compile_phases(battle, root);
    if (!*root->faults)
        ump_check_enums(plan, root);
    if (!*root->faults)
        add_scripted_verbs(battle, root);
}
