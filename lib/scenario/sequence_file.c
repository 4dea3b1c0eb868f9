/* Compiles the phases of a game.json: the orders of each, what it resets, and what follows it. */
#include "scenario/battle.h"

#include "rules/compile.h"

static ump_citation read_source(const ump_node *node)
{
    static const char *const bases[] = {"printed", "reading", "house"};
    int basis = ump_node_pick(node, "basis", UMP_NAMES(bases, UMP_LENGTH(bases)), -1);
    return (ump_citation){ump_node_text(node, "rule", ump_house_rule),
                          basis < 0 ? UMP_HOUSE : 1U << basis, false};
}

static uint64_t read_verbs(const ump_plan *plan, const ump_node *phase)
{
    ump_names verbs = UMP_NAMES(plan->verbs, plan->verb_count);
    ump_node orders = ump_node_member(phase, "orders");
    uint64_t mask = 0;
    for (int i = 0; i < (int)json_array_size(orders.json); i++) {
        ump_node order = ump_node_element(&orders, i);
        int verb = ump_names_find(verbs, ump_node_string(&order));
        if (verb < 0)
            ump_node_fail_unknown(&order, "order", ump_node_string(&order), verbs);
        else
            mask |= UINT64_C(1) << verb;
    }
    return mask;
}

static void add_resets(const ump_plan *plan, const ump_node *owner, ump_resets *resets)
{
    ump_node list = ump_node_member(owner, "resets");
    for (int i = 0; i < (int)json_array_size(list.json); i++) {
        ump_node name = ump_node_element(&list, i);
        int trait = ump_find_param(&plan->traits, ump_node_string(&name));
        int clock = ump_find_param(&plan->clock, ump_node_string(&name));
        if (trait >= 0)
            resets->traits |= 1U << trait;
        else if (clock >= 0)
            resets->clock |= 1U << clock;
        else
            ump_node_fail(&name, "is in neither \"traits\" nor \"clock\"");
    }
}

/* "if": {FIGURE: VALUE} */
static void read_condition(const ump_rules *rules, const ump_node *node, ump_sequel *sequel)
{
    ump_node condition = ump_node_member(node, "if");
    ump_node wanted = {0};
    if (!ump_node_next(&condition, &wanted))
        return;
    ump_names figures = UMP_NAMES(rules->figures, rules->figure_count);
    int figure = ump_names_find(figures, wanted.key);
    if (figure < 0 || json_object_size(condition.json) > 1)
        ump_node_fail(&condition, "must name one figure of the rules, and its value");
    else if (ump_node_value(&wanted, &rules->figures[figure].spec, &sequel->value))
        sequel->figure = &rules->figures[figure];
}

static ump_sequel read_sequel(const ump_plan *plan, const ump_node *node, int next_phase)
{
    static const char *const keys[] = {"if", "phase", "side", "ends", NULL};
    static const char *const sides[] = {"same", "other", "first"};
    static const char *const endings[] = {"phase", "side's turn", "turn"};
    ump_sequel sequel = {0};
    if (node->json && ump_node_only(node, keys))
        read_condition(plan->rules, node, &sequel);
    sequel.phase =
        ump_node_pick(node, "phase", UMP_NAMES(plan->phase_names, plan->phase_count), next_phase);
    sequel.side = ump_node_pick(node, "side", UMP_NAMES(sides, UMP_LENGTH(sides)), UMP_SAME_SIDE);
    sequel.ending =
        ump_node_pick(node, "ends", UMP_NAMES(endings, UMP_LENGTH(endings)), UMP_ENDS_PHASE);
    return sequel;
}

/* "then" is one sequel or a list. If none holds, the next phase follows, or after the last the
 * first. */
static void read_sequels(ump_battle *battle, const ump_node *node, ump_phase *phase)
{
    const ump_plan *plan = &battle->plan;
    ump_node then = ump_node_member(node, "then");
    int listed = json_is_array(then.json) ? (int)json_array_size(then.json) : 1;
    int next_phase = (node->index + 1) % plan->phase_count;
    if (!UMP_TAKE(&battle->storage, node, phase->sequels, listed + 1))
        return;
    for (int i = 0; i < listed; i++) {
        ump_node sequel = json_is_array(then.json) ? ump_node_element(&then, i) : then;
        phase->sequels[i] = read_sequel(plan, &sequel, next_phase);
    }
    phase->sequels[listed].phase = next_phase;
}

void ump_compile_phases(ump_battle *battle, const ump_node *root)
{
    static const char *const keys[] = {"help", "rule", "basis", "orders", "resets", "then", NULL};
    ump_plan *plan = &battle->plan;
    ump_node phases = ump_node_member(root, "phases");
    size_t count = json_object_size(phases.json);
    if (count < 1 || count > UMP_MOST_PHASES) {
        ump_node_fail(&phases, "must have from 1 to %d phases", UMP_MOST_PHASES);
        return;
    }
    for (ump_node node = {0}; ump_node_next(&phases, &node); plan->phase_count++)
        plan->phase_names[node.index] =
            (ump_option){node.key, ump_node_text(&node, "help", ""), node.index};
    for (ump_node node = {0}; ump_node_next(&phases, &node) && ump_node_only(&node, keys);) {
        ump_phase *phase = &plan->phases[node.index];
        phase->verbs = read_verbs(plan, &node);
        phase->source = read_source(&node);
        add_resets(plan, root, &phase->resets);
        add_resets(plan, &node, &phase->resets);
        read_sequels(battle, &node, phase);
    }
}
