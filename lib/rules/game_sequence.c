/* Compiles the phases, the orders and the tests of a "game" section. */
#include "rules/compile.h"
#include "rules/declare.h"
#include "rules/game_section.h"

static ump_names action_names(const ump_rules *rules)
{
    return UMP_NAMES(rules->actions, ump_min(rules->action_count, UMP_MOST_FREE_ORDERS));
}

static bool needs_plain_move(const ump_rules *rules)
{
    for (int i = 0; i < rules->action_count; i++)
        if (rules->actions[i].kind == UMP_MOVE)
            return false;
    return rules->game->board_kind >= 0 && rules->action_count < UMP_MOST_FREE_ORDERS &&
           ump_names_find_same(action_names(rules), "move") < 0;
}

static bool name_orders(ump_rules *rules, const ump_node *section)
{
    int count = action_names(rules).count;
    const char **names;
    if (!UMP_TAKE(rules, section, names, count + 1))
        return false;
    for (int i = 0; i < count; i++)
        names[i] = rules->actions[i].name;
    names[count] = "move";
    rules->game->has_plain_move = needs_plain_move(rules);
    rules->game->order_names = UMP_NAMES(names, count + rules->game->has_plain_move);
    return true;
}

/* The action that a member is named for, or -1 with a fault. */
static int action_of(ump_names names, const ump_node *node)
{
    int action = ump_names_find(names, node->key);
    if (action < 0)
        ump_node_fail_unknown(node, "action", node->key, names);
    return action;
}

static void add_test_marker(ump_rules *rules, const ump_node *node)
{
    int action = action_of(action_names(rules), node);
    if (action < 0)
        return;
    if (rules->actions[action].kind != UMP_OTHER)
        ump_node_fail(node, "is a %s, but a test is an action of one unit that stands still",
                      ump_kind_names[rules->actions[action].kind]);
    rules->game->orders[action].owed = ump_add_marker(
        rules, node, ump_compile_join(rules, node, '_', "owes", rules->actions[action].name, NULL),
        UMP_FLAG,
        ump_compile_join(rules, node, ' ', "It has yet to take the", rules->actions[action].name,
                         "test for its losses"));
}

void ump_add_sequence_markers(ump_rules *rules, const ump_node *section)
{
    ump_node phases = ump_node_member(section, "phases");
    ump_node tests = ump_node_member(section, "tests");
    if (phases.json)
        rules->game->acted =
            ump_add_marker(rules, &phases, "acted", UMP_FLAG, "It has had its order in this phase");
    if (json_object_size(tests.json))
        rules->game->untested_losses = ump_add_marker(rules, &tests, "untested_losses", UMP_COUNT,
                                                      "Losses that it has yet to test for");
    for (ump_node test = {0}; !ump_is_full(tests.faults) && ump_node_next(&tests, &test);)
        add_test_marker(rules, &test);
}

static void compile_test(ump_rules *rules, const ump_node *node, ump_order_rules *test)
{
    static const char *const keys[] = {"after", "when", NULL};
    ump_node after = ump_node_member(node, "after");
    ump_node when = ump_node_member(node, "when");
    ump_node_only(node, keys);
    test->after = after.json ? ump_compile_mask(&after, "action", action_names(rules)) : UINT64_MAX;
    test->when = ump_compile_condition(rules, &when);
}

static const ump_spec distance = {.type = UMP_DISTANCE, .max = UMP_MOST_INCHES * UMP_INCH};

static void compile_allowance(ump_rules *rules, const ump_node *node, ump_order_rules *order)
{
    const char *name = json_string_value(node->json);
    if (name && !(*name >= '0' && *name <= '9'))
        order->allowance_trait = ump_pick_trait(rules, node, name);
    else if (node->json)
        ump_node_value(node, &distance, &order->allowance);
    int trait = order->allowance_trait;
    if (trait >= 0 && !ump_spec_numeric(&rules->game->traits.params[trait].spec))
        ump_node_fail(node, "must be a number, or a trait that is one");
}

static void compile_order(ump_rules *rules, const ump_node *node, int action)
{
    static const char *const keys[] = {"takes", "unless", "sets", "reach", "free", "rallies", NULL};
    static const char *const plain_keys[] = {"allowance", "unless", "sets", "free", NULL};
    bool is_plain_move = action == rules->action_count;
    ump_node allowance = ump_node_member(node, "allowance");
    ump_order_rules *order = &rules->game->orders[action];
    ump_node takes = ump_node_member(node, "takes");
    ump_node unless = ump_node_member(node, "unless");
    ump_node sets = ump_node_member(node, "sets");
    ump_node reach = ump_node_member(node, "reach");
    ump_node_only(node, is_plain_move ? plain_keys : keys);
    if (is_plain_move)
        compile_allowance(rules, &allowance, order);
    else
        ump_compile_takes(rules, &takes, action);
    order->unless = ump_compile_condition(rules, &unless);
    order->is_free = ump_node_flag(node, "free");
    order->rallies = ump_node_flag(node, "rallies");
    for (ump_node value = {0}; !ump_is_full(sets.faults) && ump_node_next(&sets, &value);) {
        int trait = ump_pick_trait(rules, &value, value.key);
        if (trait >= 0)
            ump_node_value(&value, &rules->game->traits.params[trait].spec, &order->sets[trait]);
    }
    if (is_plain_move)
        return;
    if (reach.json && (rules->actions[action].kind != UMP_COMBAT || rules->game->board_kind < 0))
        ump_node_fail(&reach, "is only for a combat, under rules with a \"board\". Leave it out");
    else if (reach.json)
        ump_node_value(&reach, &distance, &order->reach);
}

static void compile_phase(ump_rules *rules, const ump_node *node)
{
    static const char *const keys[] = {"help", "orders", "side", "resets", NULL};
    static const char *const sides[] = {"active", "other", "both"};
    static const char *const actors_help[] = {"The side whose turn it is acts",
                                              "The other side acts", "Both sides act"};
    ump_game_section *game = rules->game;
    ump_phase_rules *phase = &game->phases[game->phase_count++];
    ump_node orders = ump_node_member(node, "orders");
    ump_node resets = ump_node_member(node, "resets");
    if (ump_node_only(node, keys) && !orders.json)
        ump_node_fail(node, "needs its \"orders\": a list of the actions that it is for");
    phase->name = node->key;
    phase->actions = ump_compile_mask(&orders, "action", game->order_names);
    phase->actors = ump_node_pick(node, "side", UMP_NAMES(sides, UMP_LENGTH(sides)),
                                  game->is_simultaneous ? UMP_BOTH_ACT : UMP_ACTIVE_ACTS);
    phase->help = ump_node_text(node, "help", actors_help[phase->actors]);
    phase->resets = (uint32_t)ump_compile_mask(
        &resets, "trait", UMP_NAMES(game->traits.params, game->traits.param_count));
    for (int i = 0; i < game->traits.param_count; i++)
        if (phase->resets >> i & 1 && game->traits.params[i].required)
            ump_node_fail(&resets, "names '%s', which has no \"default\" to go back to",
                          game->traits.params[i].spec.name);
    phase->resets |= 1U << game->acted;
    game->phased |= phase->actions;
}

static void compile_phases(ump_rules *rules, const ump_node *section)
{
    static const char *const sequences[] = {"alternate", "simultaneous"};
    ump_node phases = ump_node_member(section, "phases");
    size_t count = json_object_size(phases.json);
    rules->game->is_simultaneous =
        ump_node_pick(section, "sequence", UMP_NAMES(sequences, UMP_LENGTH(sequences)), 0);
    if (phases.json && (count < 1 || count > UMP_MOST_PHASES)) {
        ump_node_fail(&phases, "must have from 1 to %d phases, as {\"move\": {\"orders\": [...]}}",
                      UMP_MOST_PHASES);
        return;
    }
    ump_declare_check_names(section, "phases");
    for (ump_node phase = {0}; ump_node_next(&phases, &phase);)
        compile_phase(rules, &phase);
}

void ump_compile_sequence(ump_rules *rules, const ump_node *section)
{
    ump_node orders = ump_node_member(section, "orders");
    ump_node tests = ump_node_member(section, "tests");
    if (!name_orders(rules, section))
        return;
    compile_phases(rules, section);
    for (ump_node order = {0}; !ump_is_full(orders.faults) && ump_node_next(&orders, &order);) {
        int action = action_of(rules->game->order_names, &order);
        if (action >= 0)
            compile_order(rules, &order, action);
    }
    for (ump_node test = {0}; ump_node_next(&tests, &test);) {
        int action = action_of(action_names(rules), &test);
        if (action >= 0)
            compile_test(rules, &test, &rules->game->orders[action]);
    }
}
