/* Melee and its morale results, from the opening of Part IV. */
#include "1870.h"

#include <umpire/internal/charts.h>

UMP_RECORD(result, result);
UMP_RECORD(fate, state, sectors);

/* `result` is 0 to -4, as the melee table prints it. */
static ump_state morale_state(ump_turn *turn, const struct rules *rules, int result,
                              const char *side)
{
    if (result == 0)
        return UMP_HOLDS;
    if (result > ump_figure(turn, rules->morale_routs_from)) {
        UMP_SAY(turn, "Part IV",
                "%s goes back %d {sector|sectors}, away from the enemy, and may re-form", side,
                -result);
        return UMP_RETREATS;
    }
    UMP_SAY(turn, "Part IV",
            "%s routs %d {sector|sectors}, with limbered guns but not deployed ones", side,
            -result);
    return UMP_ROUTED;
}

static int leaders(ump_turn *turn, const struct rules *rules, int officers, bool general,
                   const char *side)
{
    int value = officers ? officers * ump_figure(turn, rules->melee_officer) : 0;
    value += general ? ump_figure(turn, rules->melee_general) : 0;
    if (value)
        UMP_SAY(turn, "Part IV", "Leaders add %d for %s", value, side);
    return value;
}

/* A user's chart may give several results, which add up as far as the printed ones go. */
static int morale_result(ump_turn *turn, ump_key own, ump_key other)
{
    enum { WORST = -4 };
    return ump_max(ump_chart_sum(turn, own, other), WORST);
}

static void give_way(ump_turn *turn, const struct rules *rules, int result, const char *side,
                     int *state, int *sectors)
{
    if (*state == UMP_ELIMINATED)
        return;
    *state = (int)morale_state(turn, rules, result, side);
    *sectors = -result;
}

static int troops_attack(ump_turn *turn, const struct rules *rules, const struct melee *melee,
                         int troops)
{
    if (ump_given(melee->attack_value)) {
        UMP_SAY(turn, "Part IV", "The troops attack at %d in all", melee->attack_value);
        return melee->attack_value;
    }
    int each = ump_cell(turn, rules->troops_attack, melee->attacker);
    UMP_SAY(turn, NULL, "%d {troop attacks|troops attack} at %d each", troops, each);
    return troops * each;
}

static ump_next melee(ump_turn *turn, const struct rules *rules, const struct melee *melee,
                      struct fates *out)
{
    if (!melee->close_country && !ump_cell(turn, rules->troops_mounted, melee->attacker) &&
        ump_cell(turn, rules->troops_mounted, melee->defender))
        return ump_forbid(turn, "Part IV", "men on foot may attack cavalry only in towns or woods");
    if (ump_given(melee->attack_value) && ump_to_finish(turn))
        return ump_reject(turn, &melee->attack_value,
                          "cannot follow the losses of a fight to the finish");
    int attackers = melee->attackers;
    int defenders = melee->defenders;
    if (ump_to_finish(turn) || ump_given(melee->attacker_strength))
        ump_1870_count_men(turn, rules, &melee->attacker_strength, &attackers);
    if (ump_to_finish(turn) || ump_given(melee->defender_strength))
        ump_1870_count_men(turn, rules, &melee->defender_strength, &defenders);

    int attack = troops_attack(turn, rules, melee, attackers);
    attack +=
        leaders(turn, rules, melee->attacker_officers, melee->attacker_general, "the attacker");
    struct formation formation = ump_1870_form(turn, rules, defenders, melee->formation);
    formation.crews = ump_min(melee->defender_crews, defenders);
    int defence = ump_1870_defence(turn, rules, melee->defender, formation, &melee->from);
    defence +=
        leaders(turn, rules, melee->defender_officers, melee->defender_general, "the defender");

    int column = ump_chart_column_by_morale(
        turn, rules->melee_chart, attack * UMP_WHOLE, defence * UMP_WHOLE,
        rules->melee_results_attacker_morale, rules->melee_results_defender_morale);
    int result = ump_chart_throw(turn, rules->melee_chart, column,
                                 ump_modifier(turn, &melee->modifier), "Melee");
    ump_chart_apply(turn, rules->melee_chart, result);
    int attacker_morale = morale_result(turn, rules->melee_results_attacker_morale,
                                        rules->melee_results_defender_morale);
    int defender_morale = morale_result(turn, rules->melee_results_defender_morale,
                                        rules->melee_results_attacker_morale);
    UMP_SAY(turn, NULL, "Morale results: attacker %d, defender %d", attacker_morale,
            defender_morale);
    give_way(turn, rules, attacker_morale, "the attacker", &out->attacker_state,
             &out->attacker_sectors);
    give_way(turn, rules, defender_morale, "the defender", &out->defender_state,
             &out->defender_sectors);
    return UMP_DONE;
}

static ump_next morale(ump_turn *turn, const struct rules *rules, const struct result *result,
                       struct fate *out)
{
    UMP_SAY(turn, "Part IV", "The melee table gives a morale result of %d", result->result);
    out->state = (int)morale_state(turn, rules, result->result, "the whole sector");
    out->sectors = -result->result;
    return UMP_DONE;
}

UMP_ACTION(ump_1870_melee, "melee", melee, melee, fates);
UMP_ACTION(ump_1870_morale, "morale", morale, result, fate);
