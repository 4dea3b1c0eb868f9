/* Roster games for a ruleset with no hooks. Any action is an order at any time, and the common
 * vocabulary says what the units supply and what a ruling does to them. */
#include "game/declared.h"

/* On a table, unless the unit gives its own. */
enum { USUAL_WIDTH = 4 * UMP_INCH, USUAL_DEPTH = UMP_INCH };

static void give(ump_play *play, const ump_param *param, int *asked, int value)
{
    if (param->list >= 0)
        ump_add_item(play, asked, value);
    else
        *asked = value;
}

static void give_trait(ump_play *play, const ump_param *param, int *asked)
{
    const ump_referee *referee = ump_referee_of(play);
    const ump_action_def *traits = &referee->plan->traits;
    int side;
    int trait = ump_find_param(traits, ump_trait_for(param->spec.name, &side));
    const ump_unit *unit = side == UMP_ATTACKER ? referee->asked_unit : referee->asked_target;
    /* Declared traits are converted, and so are given later. */
    const ump_game_section *game = ump_section_of(play);
    bool is_fed = game && param->list < 0 && trait >= game->first_declared_trait &&
                  trait < game->end_of_declared_traits;
    if (trait >= 0 && !is_fed && unit && ump_given(unit->traits[trait]) &&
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

/* In a declared game a unit keeps a state that is worse than the new one, unless it rallies. */
static int state_after(const ump_play *play, const ump_unit *unit, int state)
{
    if (!ump_is_declared_game(play))
        return state == UMP_HOLDS ? unit->state : state;
    return ump_max(unit->state, state);
}

/* Losses fall on the units in the order that they were named. */
static void take_fate(ump_play *play, const ump_group *group, int losses, int state)
{
    UMP_EACH_OF(unit, group) {
        int taken = state == UMP_ELIMINATED ? unit->strength : ump_min(losses, unit->strength);
        losses -= taken;
        unit->state = state_after(play, unit, state);
        ump_lose(play, unit, taken);
        ump_call_for_tests(play, unit, taken, ump_referee_of(play)->asked.action);
    }
}

int *ump_ask_freely(ump_play *play, const ump_action_def *action, const ump_group *units,
                    const ump_group *targets)
{
    int *request = ump_ask_action(ump_referee_of(play), action, units->count ? *units->units : NULL,
                                  targets->count ? *targets->units : NULL);
    if (ump_stopped(play))
        return request;
    give_strength(play, action, "attackers", request, units);
    give_strength(play, action, "defenders", request, targets);
    for (int i = 0; i < action->param_count; i++)
        give_trait(play, &action->params[i], &request[i]);
    return request;
}

void ump_take_outcome(ump_play *play, const int *outcome, const ump_group *units,
                      const ump_group *targets)
{
    const ump_action_def *action = ump_referee_of(play)->asked.action;
    if (ump_stopped(play) || ump_referee_of(play)->has_lapsed)
        return;
    if (ump_section_of(play)) {
        ump_write_traits(play, outcome, units, targets);
        UMP_EACH_OF(unit, units)
            if (ump_order_rules_of(play, action)->rallies)
                unit->state = UMP_HOLDS;
    }
    take_fate(play, units, field_of(action, outcome, "losses"), field_of(action, outcome, "state"));
    for (int side = 0; side < UMP_SIDES; side++)
        take_fate(play, side == UMP_ATTACKER ? units : targets,
                  field_of(action, outcome, ump_losses_names[side]),
                  field_of(action, outcome, ump_state_names[side]));
}

ump_next ump_act_freely(ump_play *play)
{
    ump_referee *referee = ump_referee_of(play);
    ump_ask_freely(play, referee->verb->action, &play->units, &play->targets);
    ump_take_outcome(play, ump_rule_on_asked(referee, true), &play->units, &play->targets);
    return UMP_DONE;
}

/* Where there are phases, a retreat lasts to the end of the side's own turn. */
static bool ends_retreat(const ump_play *play, const ump_unit *unit)
{
    const ump_game_section *game = ump_section_of(play);
    return !game || !game->phase_count ||
           (play->now.phase == game->phase_count - 1 &&
            (game->is_simultaneous || ump_is_active(play, unit)));
}

static void end_phase(ump_play *play)
{
    UMP_EACH_UNIT(unit, play)
        if (unit->state == UMP_RETREATS && ends_retreat(play, unit))
            unit->state = UMP_HOLDS;
    ump_take_due_tests(play);
}

static void set_up(ump_play *play)
{
    ump_warn_of_missed_names(play);
    UMP_EACH_UNIT(unit, play) {
        if (!ump_given(unit->full) && ump_given(unit->strength))
            unit->full = ump_max(unit->strength, unit->state == UMP_ELIMINATED);
        if (play->board && play->board->kind == UMP_TABLE) {
            unit->width = ump_given_or(unit->width, USUAL_WIDTH);
            unit->depth = ump_given_or(unit->depth, USUAL_DEPTH);
        }
    }
}

const struct ump_game_hooks ump_free_play_hooks = {.end_phase = end_phase,
                                                   .set_up = set_up,
                                                   .check = ump_check_place,
                                                   .after_losses = ump_test_umpires_loss,
                                                   .sight = ump_trace_sight,
                                                   .owes = ump_owe_tests,
                                                   .suggest = ump_suggest_as_declared};
