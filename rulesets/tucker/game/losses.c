/* Losses, and the morale tests that they call for. */
#include "game.h"

enum { EACH_STEP, EACH_LOSS };

static const char rule[] = "Morale";

bool ump_tucker_tests_each_loss(ump_turn *turn, const struct rules *rules)
{
    return ump_figure(turn, rules->morale_tests) == EACH_LOSS;
}

static bool owes_test(const ump_unit *unit)
{
    return traits(unit)->owes_test && ump_in_play(unit);
}

/* Each action of the optional sequence counts as a step, and no `next` comes between them. */
static bool in_action(ump_turn *turn)
{
    return ump_position_of(turn)->phase == ACTIONS;
}

void ump_tucker_test_before_acting(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    if (owes_test(unit) && (in_action(turn) || ump_tucker_tests_each_loss(turn, rules)))
        ump_out_of_turn(turn, in_action(turn) ? rule : ump_by_figure(turn, rules->morale_tests),
                        "%s has taken losses, and must first test with 'morale'", unit->name);
}

void ump_tucker_test_before_attack(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    if (owes_test(unit) && (!traits(unit)->tested || ump_tucker_tests_each_loss(turn, rules)))
        ump_tucker_test_before_acting(turn, rules, unit);
}

/* A ruling's own words would have a routed unit hold. */
static void take_result(ump_turn *turn, ump_unit *unit, int state)
{
    static const char *const results[] = {"holds",  "retreats",   "disorganized",
                                          "routed", "surrenders", "eliminated"};
    if (state < unit->state)
        UMP_SAY(turn, ump_our_reading(turn, rule), "A better result does not restore %s",
                unit->name);
    bool no_worse = unit->state != UMP_HOLDS && state <= unit->state;
    unit->state = ump_max(unit->state, state);
    ump_announce(turn, "%s: Unit %s%s", unit->name, results[unit->state],
                 no_worse ? ", as before" : "");
    ump_lose(unit, state == UMP_ELIMINATED ? unit->strength : 0);
    traits(unit)->owes_test = false;
    traits(unit)->tested |= !in_action(turn);
}

static void call_for_test(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    if (!traits(unit)->tested || ump_tucker_tests_each_loss(turn, rules))
        traits(unit)->owes_test = true;
    else
        UMP_SAY(turn, ump_by_figure(turn, rules->morale_tests), "%s tests only once for this %s",
                unit->name, in_action(turn) ? "action" : "step");
}

int ump_tucker_ruled_state(ump_turn *turn, const char *field)
{
    int state = ump_ruled(turn, field);
    return state != UMP_HOLDS || ump_passed_or(turn, "morale", false) ? state : UMP_UNSET;
}

void ump_tucker_suffer(ump_turn *turn, const struct rules *rules, ump_unit *unit, int losses,
                       int state)
{
    ump_lose(unit, state == UMP_ELIMINATED ? unit->strength : losses);
    if (!ump_in_play(unit)) {
        ump_announce(turn, "%s is destroyed", unit->name);
        traits(unit)->owes_test = false;
        return;
    }
    if (losses && ump_given(state))
        take_result(turn, unit, state);
    else if (losses)
        call_for_test(turn, rules, unit);
    else
        unit->state = ump_max(unit->state, state);
    traits(unit)->tested |= losses && in_action(turn);
}

void ump_tucker_after_umpires_loss(ump_turn *turn, const void *figures, ump_unit *unit)
{
    (void)figures;
    traits(unit)->owes_test = ump_in_play(unit);
    if (!ump_in_play(unit) && traits(unit)->acting)
        ump_tucker_finish(turn, unit);
}

static void test_morale(ump_turn *turn, ump_unit *unit)
{
    ump_ask(turn, "morale", unit, NULL);
    ump_give(turn, "modifier", traits(unit)->morale_modifier);
    ump_consult(turn);
    take_result(turn, unit, ump_ruled(turn, "state"));
}

void ump_tucker_take_tests(ump_turn *turn)
{
    UMP_EACH_UNIT(unit, ump_position_of(turn))
        if (owes_test(unit))
            test_morale(turn, unit);
}

static ump_next morale(ump_turn *turn, const struct rules *rules)
{
    ump_unit *unit = ump_order_of(turn)->units[0];
    if (!traits(unit)->owes_test)
        ump_out_of_turn(turn,
                        traits(unit)->tested ? ump_by_figure(turn, rules->morale_tests) : rule,
                        "%s owes no test", unit->name);
    test_morale(turn, unit);
    return UMP_DONE;
}

UMP_ORDER(ump_tucker_order_morale, "morale", morale);
