/* Roster games for a ruleset with no hooks. Any action is an order at any time, and the common
 * vocabulary says what the units supply and what a ruling does to them. */
#include "game/play.h"

#include "rules/compile.h"

#include <string.h>

/* The trait that a parameter would take from a unit. `*side` is whose. */
static const char *trait_for(const char *param, int *side)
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

static void give_trait(ump_play *play, const ump_param *param, ump_unit *const *named[UMP_SIDES])
{
    int side;
    int trait = ump_find_param(&play->game->plan.traits, trait_for(param->spec.name, &side));
    const ump_unit *unit = named[side][0];
    if (trait >= 0 && unit && ump_given(unit->traits[trait]) &&
        param->spec.options == play->game->plan.traits.params[trait].spec.options)
        ump_give(&play->turn, param->spec.name, unit->traits[trait]);
}

static void give_strength(ump_turn *turn, const ump_action_def *action, const char *name,
                          ump_unit *const *units, int count)
{
    int param = ump_find_param(action, name);
    int strength = 0;
    for (int i = 0; i < count; i++)
        strength += units[i]->strength;
    if (param >= 0 && count)
        ump_give(turn, name,
                 ump_min(strength, UMP_MOST_COUNT) * ump_spec_scale(&action->params[param].spec));
}

/* Losses fall on the units in the order that they were named. */
static void take_fate(ump_turn *turn, const ump_action_def *action, const char *losses_field,
                      const char *state_field, ump_unit *const *units, int count)
{
    int losses = ump_names_find(ump_action_fields(action), losses_field) < 0
                     ? 0
                     : ump_ruled(turn, losses_field);
    int state = ump_names_find(ump_action_fields(action), state_field) < 0
                    ? UMP_HOLDS
                    : ump_ruled(turn, state_field);
    for (int i = 0; i < count; i++) {
        int taken =
            state == UMP_ELIMINATED ? units[i]->strength : ump_min(losses, units[i]->strength);
        losses -= taken;
        if (state != UMP_HOLDS)
            units[i]->state = state;
        ump_lose(units[i], taken);
    }
}

static ump_next act(ump_turn *turn, const void *figures, const void *params, void *outcome)
{
    (void)figures, (void)params, (void)outcome;
    ump_play *play = ump_play_of(turn);
    const ump_order *order = &play->order;
    const ump_action_def *action = play->verb->action;
    ump_unit *const *named[UMP_SIDES] = {order->units, order->targets};
    ump_ask(turn, action->name, order->units[0], order->targets[0]);
    give_strength(turn, action, "attackers", order->units, order->unit_count);
    give_strength(turn, action, "defenders", order->targets, order->target_count);
    for (int i = 0; i < action->param_count; i++)
        give_trait(play, &action->params[i], named);
    ump_rule(turn);
    take_fate(turn, action, "losses", "state", order->units, order->unit_count);
    take_fate(turn, action, "attacker_losses", "attacker_state", order->units, order->unit_count);
    take_fate(turn, action, "defender_losses", "defender_state", order->targets,
              order->target_count);
    return UMP_DONE;
}

static ump_next next(ump_turn *turn, const void *figures, const void *params, void *outcome)
{
    (void)figures, (void)params, (void)outcome;
    ump_position *position = ump_position_of(turn);
    position->turn += position->active;
    position->active = !position->active;
    UMP_EACH_UNIT(unit, position)
        if (unit->state == UMP_RETREATS)
            unit->state = UMP_HOLDS;
    return UMP_DONE;
}

static void set_up(ump_turn *turn, const void *figures)
{
    (void)figures;
    UMP_EACH_UNIT(unit, ump_position_of(turn))
        if (!ump_given(unit->full) && ump_given(unit->strength))
            unit->full = ump_max(unit->strength, 1);
}

static bool is_from_table(const ump_rules *rules, const ump_param *param)
{
    for (int i = 0; param->list < 0 && i < rules->table_count; i++)
        if (rules->tables[i].rows == param->spec.options && !rules->tables[i].chart)
            return true;
    return false;
}

static void add_traits(ump_plan *plan, const ump_action_def *action)
{
    ump_action_def *traits = &plan->traits;
    for (const ump_param *param = action->params; param < action->params + action->param_count;
         param++) {
        int side;
        const char *name = trait_for(param->spec.name, &side);
        if (!is_from_table(plan->rules, param) || ump_find_param(traits, name) >= 0 ||
            traits->param_count == UMP_MOST_TRAITS || strcmp(name, "state") == 0)
            continue;
        traits->params[traits->param_count] =
            (ump_param){.spec = param->spec, .fallback = UMP_UNSET};
        traits->params[traits->param_count++].spec.name = name;
    }
}

void ump_plan_free_play(ump_plan *plan, const ump_node *root)
{
    static const struct ump_game_hooks hooks = {.set_up = set_up};
    const ump_rules *rules = plan->rules;
    int actions = ump_min(rules->action_count, 63 - UMP_UMPIRE_VERBS);
    plan->hooks = &hooks;
    plan->strength_unit = "";
    if (!UMP_TAKE(&plan->scratch, root, plan->verbs, actions + 1 + UMP_UMPIRE_VERBS) ||
        !UMP_TAKE(&plan->scratch, root, plan->phases, 1) ||
        !UMP_TAKE(&plan->scratch, root, plan->phase_verbs, 1) ||
        !UMP_TAKE(&plan->scratch, root, plan->traits.params, UMP_MOST_TRAITS))
        return;
    for (const ump_action_def *action = rules->actions; action < rules->actions + actions;
         action++) {
        bool combat = action->kind == UMP_COMBAT;
        const char *usage =
            ump_compile_join(&plan->scratch, root, ' ', action->name,
                             combat ? "UNIT... against UNIT..." : "[UNIT]", "[KEY=VALUE...]");
        plan->verbs[plan->verb_count++] = (ump_verb){
            .own = {.name = action->name, .help = action->help, .example = usage, .resolve = act},
            .action = action,
            .units = {combat, UMP_MOST_NAMED},
            .targets = {combat, UMP_MOST_NAMED}};
        add_traits(plan, action);
    }
    plan->verbs[plan->verb_count++] = (ump_verb){.own = {.name = "next",
                                                         .help = "Pass the turn to the other side",
                                                         .example = "next",
                                                         .resolve = next}};
    plan->phases[0] = (ump_option){"play", "Either side acts, in any order", 0};
    plan->phase_verbs[plan->phase_count++] = UINT64_MAX;
}
