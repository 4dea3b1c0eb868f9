#include "game/plan.h"

#include "rules/catalog.h"
#include "rules/compile.h"

#include <string.h>

enum { MOST_TERRAIN_KINDS = 32, MOST_VERBS = 64 - UMP_UMPIRE_VERBS };

static void compile_terrain(ump_plan *plan, const ump_node *kinds)
{
    static const char *const keys[] = {"symbol", "colour", "edge", NULL};
    if (json_object_size(kinds->json) > MOST_TERRAIN_KINDS)
        ump_node_fail(kinds, "has more than %d kinds", MOST_TERRAIN_KINDS);
    else if (UMP_TAKE(&plan->scratch, kinds, plan->terrain, json_object_size(kinds->json)))
        for (ump_node kind = {0}; ump_node_next(kinds, &kind) && ump_node_only(&kind, keys);)
            plan->terrain[plan->terrain_count++] = (ump_terrain_kind){
                kind.key, ump_node_text(&kind, "symbol", "?"),
                ump_node_text(&kind, "colour", "#999"), ump_node_flag(&kind, "edge")};
}

static void compile_sites(ump_plan *plan, const ump_node *sites)
{
    if (!UMP_TAKE(&plan->scratch, sites, plan->sites, json_array_size(sites->json)))
        return;
    for (; plan->site_count < (int)json_array_size(sites->json); plan->site_count++) {
        ump_node name = ump_node_element(sites, plan->site_count);
        plan->sites[plan->site_count] = (ump_option){ump_node_string(&name), "", plan->site_count};
    }
}

static void compile_record(ump_plan *plan, const ump_node *node, ump_action_def *record,
                           const char *c_names)
{
    record->name = node->key;
    ump_compile_params(&plan->scratch, node, record, c_names ? c_names : "");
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

static void compile_verb(ump_plan *plan, const ump_node *node, ump_verb *verb)
{
    static const char *const keys[] = {"help",    "usage",      "action", "units",
                                       "targets", "at_friends", "params", NULL};
    const ump_action *const *code = plan->hooks->orders;
    while (*code && strcmp((*code)->name, node->key) != 0)
        code++;
    verb->own.name = node->key;
    if (!*code) {
        ump_node_fail(node, "has no function in the ruleset's list of orders");
        return;
    }
    ump_node_only(node, keys);
    verb->own.help = ump_node_text(node, "help", "");
    verb->own.example = ump_node_text(node, "usage", node->key);
    verb->own.resolve = (*code)->resolve;
    ump_node params = ump_node_member(node, "params");
    ump_compile_params(&plan->scratch, &params, &verb->own, (*code)->param_names);
    int action = ump_node_pick(node, "action",
                               UMP_NAMES(plan->rules->actions, plan->rules->action_count), -1);
    verb->action = action < 0 ? NULL : &plan->rules->actions[action];
    verb->at_friends = ump_node_flag(node, "at_friends");
    read_bounds(node, "units", verb->units);
    read_bounds(node, "targets", verb->targets);
}

static ump_citation read_phase_source(const ump_node *node)
{
    static const char *const bases[] = {"printed", "reading", "house"};
    int basis = ump_node_pick(node, "basis", UMP_NAMES(bases, UMP_LENGTH(bases)), -1);
    return (ump_citation){ump_node_text(node, "rule", ump_house_rule),
                          basis < 0 ? UMP_HOUSE : 1U << basis, false};
}

static void compile_phase(ump_plan *plan, const ump_node *node)
{
    ump_names verbs = UMP_NAMES(plan->verbs, plan->verb_count);
    ump_node orders = ump_node_member(node, "orders");
    plan->phases[node->index] =
        (ump_option){node->key, ump_node_text(node, "help", ""), node->index};
    plan->phase_sources[node->index] = read_phase_source(node);
    for (int i = 0; i < (int)json_array_size(orders.json); i++) {
        ump_node order = ump_node_element(&orders, i);
        int verb = ump_names_find(verbs, ump_node_string(&order));
        if (verb < 0)
            ump_node_fail_unknown(&order, "order", ump_node_string(&order), verbs);
        else
            plan->phase_verbs[node->index] |= UINT64_C(1) << verb;
    }
}

static void compile_sequence(ump_plan *plan, const ump_node *root)
{
    ump_node orders = ump_node_member(root, "orders");
    ump_node phases = ump_node_member(root, "phases");
    size_t phase_count = json_object_size(phases.json);
    if (!json_object_get(orders.json, "next") || json_object_size(orders.json) > MOST_VERBS ||
        phase_count == 0) {
        ump_node_fail(root, "needs phases, and up to %d orders of which one is \"next\"",
                      MOST_VERBS);
        return;
    }
    if (!UMP_TAKE(&plan->scratch, root, plan->verbs,
                  json_object_size(orders.json) + UMP_UMPIRE_VERBS) ||
        !UMP_TAKE(&plan->scratch, root, plan->phases, phase_count) ||
        !UMP_TAKE(&plan->scratch, root, plan->phase_sources, phase_count) ||
        !UMP_TAKE(&plan->scratch, root, plan->phase_verbs, phase_count))
        return;
    for (ump_node order = {0}; ump_node_next(&orders, &order); plan->verb_count++)
        compile_verb(plan, &order, &plan->verbs[order.index]);
    for (ump_node phase = {0}; ump_node_next(&phases, &phase); plan->phase_count++)
        compile_phase(plan, &phase);
}

static void compile_plan(ump_plan *plan, const ump_node *root)
{
    static const char *const keys[] = {"board", "strength", "terrain", "sites", "traits",
                                       "clock", "phases",   "orders",  NULL};
    static const char *const kinds[] = {"squares", "hexes", "table"};
    ump_node_only(root, keys);
    plan->board_kind = ump_node_pick(root, "board", UMP_NAMES(kinds, UMP_LENGTH(kinds)), -1);
    plan->strength_unit = ump_node_text(root, "strength", "");
    ump_node terrain = ump_node_member(root, "terrain");
    ump_node sites = ump_node_member(root, "sites");
    ump_node traits = ump_node_member(root, "traits");
    ump_node clock = ump_node_member(root, "clock");
    compile_terrain(plan, &terrain);
    compile_sites(plan, &sites);
    compile_record(plan, &traits, &plan->traits, plan->hooks->trait_names);
    compile_record(plan, &clock, &plan->clock, plan->hooks->clock_names);
    compile_sequence(plan, root);
}

bool ump_plan_init(ump_plan *plan, const ump_rules *rules, ump_error **error)
{
    const ump_ruleset *ruleset = rules->ruleset;
    const char *text = ruleset->game ? ump_find_file(ruleset->files, "game.json") : NULL;
    *plan = (ump_plan){.rules = rules, .hooks = ruleset->game, .scratch = *rules, .board_kind = -1};
    plan->scratch.arena = (ump_arena){0};
    plan->document = text ? ump_json_read("game.json", text, error) : NULL;
    if (text && !plan->document)
        return false;

    ump_error *faults = NULL;
    ump_node root = ump_node_root(plan->document, "game.json", &faults);
    (text ? compile_plan : ump_plan_free_play)(plan, &root);
    if (!faults)
        ump_plan_umpire_verbs(plan);
    return ump_pass_on(error, faults);
}

void ump_plan_free(ump_plan *plan)
{
    json_decref(plan->document);
    ump_arena_free(&plan->scratch.arena);
}
