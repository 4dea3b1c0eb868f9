/* The plan of a ruleset that has no game.json: one phase, in which each action is an order. */
#include "scenario/battle.h"

#include "rules/compile.h"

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
    int actions = ump_min(plan->rules->action_count, UMP_MOST_FREE_ORDERS);
    bool has_plain_move = plan->rules->game && plan->rules->game->has_plain_move;
    plan->strength_unit = "";
    if (!UMP_TAKE(&battle->storage, root, plan->verbs,
                  actions + has_plain_move + 1 + UMP_UMPIRE_VERBS) ||
        !UMP_TAKE(&battle->storage, root, phase->sequels, 1) ||
        !UMP_TAKE(&battle->storage, root, plan->traits.params, UMP_MOST_TRAITS))
        return;
    for (int i = 0; i < actions; i++)
        plan->verbs[plan->verb_count++] = ump_free_verb(battle, root, &plan->rules->actions[i]);
    if (has_plain_move)
        plan->verbs[plan->verb_count++] = (ump_verb){
            .own = {.name = "move", .help = "Move a unit on the board"}, .range_param = -1};
    ump_add_implied_traits(plan->rules, &plan->traits);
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
