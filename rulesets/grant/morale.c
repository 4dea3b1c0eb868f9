/* Morale. Retiring and returning are as Horne reports them; the test itself is lost. */
#include "grant.h"

static const char rule[] = "Horne's report";

bool ump_grant_retires(ump_turn *turn, const struct rules *rules, const char *side, int men,
                       int lost)
{
    bool retires = lost * 100 >= men * ump_figure(turn, rules->morale_retires_percent);
    UMP_SAY(turn, ump_by_figure(turn, rules->morale_retires_percent),
            "%s has lost %d of %d, and %s", side, lost, men,
            retires ? "retires" : "need not retire");
    return retires;
}

int ump_grant_test_morale(ump_turn *turn, const struct rules *rules, const char *side, int men,
                          int lost, const int *modifier)
{
    if (lost && ump_grant_retires(turn, rules, side, men, lost))
        return UMP_RETREATS;
    int needed = ump_figure(turn, rules->morale_passes_on);
    needed += lost && lost * 100 >= men * ump_figure(turn, rules->morale_shaken_percent);
    UMP_SAY(turn, NULL, "%s keeps its nerve on %d or more", side, needed);
    ump_throw test = {.name = "Morale test", .by = side, .modifier = ump_modifier(turn, modifier)};
    bool passes = ump_passes(turn, &test, needed);
    UMP_SAY(turn, ump_by_figure(turn, rules->morale_passes_on), "It %s",
            passes ? "goes on" : "halts");
    return passes ? UMP_HOLDS : UMP_DISORGANIZED;
}

static void check_losses(ump_turn *turn, int men, const int *lost)
{
    if (*lost > men)
        ump_reject(turn, lost, "%d is more than the unit's %d men", *lost, men);
}

static ump_next morale(ump_turn *turn, const struct rules *rules, const struct test *test,
                       struct result *out)
{
    int men = test->lost ? ump_require(turn, &test->men) : 1;
    check_losses(turn, men, &test->lost);
    out->state = ump_grant_test_morale(turn, rules, "the unit", men, test->lost, &test->modifier);
    return UMP_DONE;
}

static ump_next rally(ump_turn *turn, const struct rules *rules, const struct retired *unit,
                      struct rallied *out)
{
    check_losses(turn, unit->men, &unit->lost);
    int moves = ump_figure(turn, rules->rally_moves);
    int percent = ump_figure(turn, rules->rally_percent);
    UMP_SAY(turn, rule, "A unit may return after %d {move|moves}, with %d%% of its men or more",
            moves, percent);
    out->returns = unit->moves >= moves && (unit->men - unit->lost) * 100 >= unit->men * percent;
    return UMP_DONE;
}

UMP_ACTION(ump_grant_morale, "morale", morale, test, result);
UMP_ACTION(ump_grant_rally, "rally", rally, retired, rallied);
