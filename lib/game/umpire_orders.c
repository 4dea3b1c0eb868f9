/* The umpire has the last word: he may set any value, and enter losses settled at the table. */
#include "game/referee.h"

static void say_by_umpire(ump_play *play)
{
    ump_referee_of(play)->overrules = true;
    UMP_EXPLAIN(play, ump_by_umpire(play->run), "Entered by the umpire");
}

/* Strength and state are kept in step, whichever of them was set. */
static void reconcile(ump_play *play, ump_unit *unit, const ump_unit *before)
{
    if (before->strength == 0 && unit->strength == 0 &&
        (unit->state != UMP_ELIMINATED || ump_is_placed(unit)))
        ump_turn_fail(play->run, UMP_ERROR_VALUE, "%s has nothing left. Set its strength too",
                      unit->name);
    if (unit->state == UMP_ELIMINATED && before->state != UMP_ELIMINATED)
        unit->strength = 0;
    if (unit->strength > 0 && unit->state == UMP_ELIMINATED)
        unit->state = UMP_HOLDS;
    if (unit->strength > unit->full && unit->strength == before->strength) {
        ump_warn(play, "%s had a strength of %d, which is cut to its new full strength of %d",
                 unit->name, unit->strength, unit->full);
        unit->strength = unit->full;
    } else if (unit->strength > unit->full) {
        ump_warn(play,
                 "%d is more than the full strength of %s, which was %d and is raised to match. If "
                 "that is a slip, undo it",
                 unit->strength, unit->name, unit->full);
        unit->full = unit->strength;
    }
    ump_lose(play, unit, 0);
}

static ump_next set(ump_play *play)
{
    const ump_order *order = ump_referee_of(play)->order;
    ump_unit *unit = play->unit;
    ump_unit before = unit ? *unit : (ump_unit){0};
    if (!order->setting_count)
        return ump_malformed(play, "sets nothing");
    for (int i = 0; i < order->setting_count; i++)
        ump_values_of(&play->now, unit)[order->settings[i].index] = order->settings[i].value;
    if (unit && play->board && play->board->kind == UMP_TABLE &&
        (!ump_given(unit->width) || !ump_given(unit->depth)))
        return ump_malformed(play, "would leave %s without a size", unit->name);
    if (unit)
        reconcile(play, unit, &before);
    say_by_umpire(play);
    return UMP_DONE;
}

/* Its one setting is the change to the unit's strength. */
static ump_next loss(ump_play *play)
{
    const ump_referee *referee = ump_referee_of(play);
    ump_unit *unit = play->unit;
    if (!unit || referee->order->setting_count != 1)
        return ump_malformed(play, "needs a unit and a number");
    if (!ump_in_play(unit))
        return ump_refuse(play, NULL, "%s is out of the battle", unit->name);
    int losses = ump_min(referee->order->settings[0].value, unit->strength);
    say_by_umpire(play);
    ump_announce(play, "%s loses %d", unit->name, losses);
    ump_lose(play, unit, losses);
    if (referee->plan->hooks->after_losses)
        referee->plan->hooks->after_losses(play, unit);
    return UMP_DONE;
}

static int add_verb(ump_plan *plan, ump_action_def own, ump_order_fn *carry_out)
{
    plan->verbs[plan->verb_count] = (ump_verb){.own = own,
                                               .code = {.carry_out = carry_out},
                                               .range_param = -1,
                                               .units = {0, 1},
                                               .by_umpire = true};
    return plan->verb_count++;
}

void ump_add_umpires_verbs(ump_plan *plan)
{
    plan->loss_verb =
        add_verb(plan,
                 (ump_action_def){.name = "loss",
                                  .help = "Enter losses that were settled at the table",
                                  .example = "loss UNIT NUMBER"},
                 loss);
    plan->set_verb = add_verb(plan,
                              (ump_action_def){.name = "set",
                                               .help = "Set a unit's values, or the game's",
                                               .example = "set [UNIT] KEY=VALUE..."},
                              set);
}
