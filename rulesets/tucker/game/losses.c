/* Losses, and the morale tests that they call for. */
#include "game.h"

static const char rule[] = "Morale";

static bool owes_test(const ump_unit *unit)
{
    return traits(unit)->owes_test && ump_in_play(unit);
}

/* Each action of the optional sequence counts as a step, and no `next` comes between them. */
static bool in_action(ump_play *play)
{
    return play->now.phase == ACTIONS_STEP;
}

void ump_tucker_test_before_acting(ump_play *play, const ump_unit *unit)
{
    if (!owes_test(unit) || !(in_action(play) || tests_each_loss(play)))
        return;
    if (ump_order_lapses(play, MORALE, unit, NULL))
        traits(unit)->owes_test = false;
    else
        ump_out_of_turn(play, in_action(play) ? rule : UMP_BY_FIGURE(play, morale_tests),
                        "%s has taken losses, and must first test with 'morale'", unit->name);
}

void ump_tucker_test_before_attack(ump_play *play, const ump_unit *unit)
{
    if (owes_test(unit) && (!traits(unit)->tested || tests_each_loss(play)))
        ump_tucker_test_before_acting(play, unit);
}

/* A ruling's own words would have a routed unit hold. */
static void take_result(ump_play *play, ump_unit *unit, int state)
{
    static const char *const results[] = {"holds",  "retreats",   "disorganized",
                                          "routed", "surrenders", "eliminated"};
    if (state < unit->state)
        UMP_EXPLAIN(play, ump_reading(play, rule), "A better result does not restore %s",
                    unit->name);
    bool no_worse = unit->state != UMP_HOLDS && state <= unit->state;
    unit->state = ump_max(unit->state, state);
    ump_announce(play, "%s: Unit %s%s", unit->name, results[unit->state],
                 no_worse ? ", as before" : "");
    ump_lose(play, unit, state == UMP_ELIMINATED ? unit->strength : 0);
    traits(unit)->owes_test = false;
    traits(unit)->tested |= !in_action(play);
}

static void call_for_test(ump_play *play, ump_unit *unit)
{
    if (!traits(unit)->tested || tests_each_loss(play))
        traits(unit)->owes_test = true;
    else
        UMP_EXPLAIN(play, UMP_BY_FIGURE(play, morale_tests), "%s tests only once for this %s",
                    unit->name, in_action(play) ? "action" : "step");
}

void ump_tucker_suffer(ump_play *play, ump_unit *unit, int losses, int state, bool was_tested)
{
    ump_lose(play, unit, state == UMP_ELIMINATED ? unit->strength : losses);
    if (!ump_in_play(unit)) {
        ump_announce(play, "%s is destroyed", unit->name);
        traits(unit)->owes_test = false;
        return;
    }
    if (losses && (was_tested || state != UMP_HOLDS))
        take_result(play, unit, state);
    else if (losses)
        call_for_test(play, unit);
    else
        unit->state = ump_max(unit->state, state);
    traits(unit)->tested |= losses && in_action(play);
}

void ump_tucker_after_umpires_loss(ump_play *play, ump_unit *unit)
{
    traits(unit)->owes_test = ump_in_play(unit);
    if (!ump_in_play(unit) && traits(unit)->acting)
        ump_tucker_finish(play, unit);
}

void ump_tucker_test(ump_play *play, ump_unit *unit)
{
    UMP_ASK(play, morale, unit, NULL)->modifier = traits(unit)->morale_modifier;
    ump_let_lapse_once_thrown(play);
    int state = UMP_CONSULT(play, morale).state;
    if (ump_has_lapsed(play))
        traits(unit)->owes_test = false;
    else
        take_result(play, unit, state);
}

ump_next ump_tucker_order_morale(ump_play *play)
{
    ump_unit *unit = play->unit;
    if (!traits(unit)->owes_test)
        ump_out_of_turn(play, traits(unit)->tested ? UMP_BY_FIGURE(play, morale_tests) : rule,
                        "%s owes no test", unit->name);
    ump_tucker_test(play, unit);
    return UMP_DONE;
}
