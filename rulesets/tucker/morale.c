/* Morale, and what a failed test does to a unit. */
#include "tucker.h"

static int test_morale(ump_turn *turn, const struct rules *rules, const char *side,
                       const int *modifier)
{
    int added = ump_modifier(turn, modifier);
    int routed = ump_figure(turn, rules->morale_routed_up_to);
    int disorganized = ump_figure(turn, rules->morale_disorganized_up_to);
    UMP_SAY(turn, "Morale", "%s routs on %d or less, and is disorganized up to %d", side, routed,
            disorganized);
    static const int states[] = {UMP_ROUTED, UMP_DISORGANIZED, UMP_HOLDS};
    const int thresholds[] = {routed + 1, ump_max(routed, disorganized) + 1};
    const ump_throw test = {.name = "Morale test", .by = side, .modifier = added};
    return states[ump_test(turn, &test, thresholds, 2)];
}

static int state_after(ump_turn *turn, const void *context, int lost)
{
    const struct shaken *unit = context;
    if (lost >= unit->strength)
        return UMP_ELIMINATED;
    if (lost > 0)
        return test_morale(turn, unit->rules, unit->side, unit->modifier);
    UMP_SAY(turn, ump_as_printed(turn, "Morale"), "%s lost nothing, and has no test", unit->side);
    return UMP_HOLDS;
}

void ump_tucker_after_losses(ump_turn *turn, struct shaken unit, const int *losses, int *state)
{
    ump_follow_up(turn, state, losses, state_after, &unit);
}

int ump_tucker_condition(ump_turn *turn, const struct rules *rules, const int *condition)
{
    if (!ump_cell(turn, rules->conditions_fights, *condition))
        ump_forbid(turn, ump_by_cell(turn, rules->conditions_fights, *condition),
                   "a %s unit can neither fire nor attack", ump_name(turn, condition));
    int modifier = ump_cell(turn, rules->conditions_modifier, *condition);
    if (modifier)
        UMP_SAY(turn, ump_by_cell(turn, rules->conditions_modifier, *condition), "A %s unit: %+d",
                ump_name(turn, condition), modifier);
    return modifier;
}

static ump_next morale(ump_turn *turn, const struct rules *rules, const struct morale_test *test,
                       struct morale_result *out)
{
    out->state = test_morale(turn, rules, "the unit", &test->modifier);
    return UMP_DONE;
}

UMP_ACTION(ump_tucker_morale, "morale", morale, morale_test, morale_result);
