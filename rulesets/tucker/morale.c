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
    int die = ump_roll(turn, side);
    UMP_SAY(turn, NULL, "Thrown %d, for a score of %d", die, die + added);
    if (die + added <= routed)
        return UMP_ROUTED;
    return die + added <= disorganized ? UMP_DISORGANIZED : UMP_HOLDS;
}

int ump_tucker_after_losses(ump_turn *turn, const struct rules *rules, const char *side, int lost,
                            int strength, const int *modifier)
{
    if (lost >= strength)
        return UMP_ELIMINATED;
    if (lost > 0)
        return test_morale(turn, rules, side, modifier);
    UMP_SAY(turn, ump_as_printed(turn, "Morale"), "%s lost nothing, and has no test", side);
    return UMP_HOLDS;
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
