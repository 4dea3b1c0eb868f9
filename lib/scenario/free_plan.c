/* The plan of a ruleset that has no game.json: one phase, in which each action is an order. */
#include "scenario/battle.h"

#include "rules/compile.h"

#include <string.h>

/* A phase keeps its verbs in 64 bits, and one of them is `next`. */
enum { MOST_ACTIONS = 61 };

static bool is_from_table(const ump_rules *rules, const ump_param *param)
{
    for (int i = 0; param->list < 0 && i < rules->table_count; i++)
        if (rules->tables[i].rows == param->spec.options && !rules->tables[i].charts)
            return true;
    return false;
}

static void add_traits(ump_plan *plan, const ump_action_def *action)
{
    ump_action_def *traits = &plan->traits;
    for (const ump_param *param = action->params; param < action->params + action->param_count;
         param++) {
        int side;
        const char *name = ump_trait_for(param->spec.name, &side);
        if (!is_from_table(plan->rules, param) || ump_find_param(traits, name) >= 0 ||
            traits->param_count == UMP_MOST_TRAITS || strcmp(name, "state") == 0)
            continue;
        traits->params[traits->param_count] =
            (ump_param){.spec = param->spec, .fallback = UMP_UNSET};
        traits->params[traits->param_count++].spec.name = name;
    }
}

ump_verb ump_free_verb(ump_battle *battle, const ump_node *root, const ump_action_def *action)
{
    bool combat = action->kind == UMP_COMBAT;
    const char *usage =
        ump_compile_join(&battle->storage, root, ' ', action->name,
                         combat ? "UNIT... against UNIT..." : "[UNIT]", "[KEY=VALUE...]");
    return (ump_verb){.own = {.name = action->name, .help = action->help, .example = usage},
                      .code = {.carry_out = ump_act_freely},
                      .action = action,
                      .range_param = -1,
                      .units = {combat, UMP_MOST_NAMED},
                      .targets = {combat, UMP_MOST_NAMED}};
}

void ump_plan_free_play(ump_battle *battle, const ump_node *root)
{
    ump_plan *plan = &battle->plan;
    ump_phase *phase = plan->phases;
    int actions = ump_min(plan->rules->action_count, MOST_ACTIONS);
    plan->strength_unit = "";
    if (!UMP_TAKE(&battle->storage, root, plan->verbs, actions + 1 + UMP_UMPIRE_VERBS) ||
        !UMP_TAKE(&battle->storage, root, phase->sequels, 1) ||
        !UMP_TAKE(&battle->storage, root, plan->traits.params, UMP_MOST_TRAITS))
        return;
    for (int i = 0; i < actions; i++) {
        plan->verbs[plan->verb_count++] = ump_free_verb(battle, root, &plan->rules->actions[i]);
        add_traits(plan, &plan->rules->actions[i]);
    }
    plan->next_verb = plan->verb_count++;
    plan->verbs[plan->next_verb] = (ump_verb){
        .own = {.name = "next", .help = "Pass the turn to the other side", .example = "next"},
        .code = {.carry_out = ump_end_phase},
        .range_param = -1};
    plan->phase_names[plan->phase_count++] =
        (ump_option){"play", "Either side acts, in any order", 0};
    phase->verbs = UINT64_MAX;
    *phase->sequels = (ump_sequel){.side = UMP_OTHER_SIDE, .ending = UMP_ENDS_SIDES_TURN};
}
