/* Roster games for a ruleset with no hooks. Any action is an order at any time, and the common
 * vocabulary says what the units supply and what a ruling does to them. */
#include "game/referee.h"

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

static void give(ump_play *play, const ump_param *param, int *asked, int value)
{
    if (param->list >= 0)
        ump_add_item(play, asked, value);
    else
        *asked = value;
}

static void give_trait(ump_play *play, const ump_param *param, int *asked)
{
    const ump_action_def *traits = &ump_referee_of(play)->plan->traits;
    int side;
    int trait = ump_find_param(traits, ump_trait_for(param->spec.name, &side));
    const ump_unit *unit = side == UMP_ATTACKER ? play->unit : play->target;
    if (trait >= 0 && unit && ump_given(unit->traits[trait]) &&
        param->spec.options == traits->params[trait].spec.options)
        give(play, param, asked, unit->traits[trait]);
}

static void give_strength(ump_play *play, const ump_action_def *action, const char *name,
                          int *request, const ump_group *group)
{
    int param = ump_find_param(action, name);
    int strength = 0;
    UMP_EACH_OF(unit, group)
        strength += unit->strength;
    if (param >= 0 && group->count)
        give(play, &action->params[param], &request[param],
             ump_min(strength, UMP_MOST_COUNT) * ump_spec_scale(&action->params[param].spec));
}

/* 0, which as a state is UMP_HOLDS, if the action has no such field. */
static int field_of(const ump_action_def *action, const int *outcome, const char *name)
{
    int field = ump_names_find(ump_action_fields(action), name);
    return field < 0 ? 0 : outcome[action->fields[field].slot];
}

/* Losses fall on the units in the order that they were named. */
static void take_fate(ump_play *play, const ump_group *group, int losses, int state)
{
    UMP_EACH_OF(unit, group) {
        int taken = state == UMP_ELIMINATED ? unit->strength : ump_min(losses, unit->strength);
        losses -= taken;
        if (state != UMP_HOLDS)
            unit->state = state;
        ump_lose(play, unit, taken);
    }
}

ump_next ump_act_freely(ump_play *play)
{
    ump_referee *referee = ump_referee_of(play);
    const ump_action_def *action = referee->verb->action;
    int *request = ump_ask_action(referee, action, play->unit, play->target);
    give_strength(play, action, "attackers", request, &play->units);
    give_strength(play, action, "defenders", request, &play->targets);
    for (int i = 0; i < action->param_count; i++)
        give_trait(play, &action->params[i], &request[i]);
    const int *outcome = ump_rule_on_asked(referee, true);
    take_fate(play, &play->units, field_of(action, outcome, "losses"),
              field_of(action, outcome, "state"));
    for (int side = 0; side < UMP_SIDES; side++)
        take_fate(play, side == UMP_ATTACKER ? &play->units : &play->targets,
                  field_of(action, outcome, ump_losses_names[side]),
                  field_of(action, outcome, ump_state_names[side]));
    return UMP_DONE;
}

static void end_retreats(ump_play *play)
{
    UMP_EACH_UNIT(unit, play)
        if (unit->state == UMP_RETREATS)
            unit->state = UMP_HOLDS;
}

static void set_up(ump_play *play)
{
    UMP_EACH_UNIT(unit, play)
        if (!ump_given(unit->full) && ump_given(unit->strength))
            unit->full = ump_max(unit->strength, unit->state == UMP_ELIMINATED);
}

const struct ump_game_hooks ump_free_play_hooks = {.end_phase = end_retreats, .set_up = set_up};
