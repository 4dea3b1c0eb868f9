/* The start and end of a battle: sections 7 and 8. */
#include "morschauser.h"

static int bring_on(ump_turn *turn, const char *rule, const char *side, int waiting)
{
    int die =
        ump_throw_total(turn, &(ump_throw){.name = "Units to bring on", .by = side, .rule = rule});
    int units = ump_given(waiting) ? ump_min(die, waiting) : die;
    UMP_SAY(turn, rule, "%s brings on %d {unit|units}", side, units);
    return units;
}

static ump_next deployment(ump_turn *turn, const struct rules *rules, const struct waiting *waiting,
                           struct placed *out)
{
    (void)rules;
    const ump_throw attacker = {.name = "Deployment", .by = "the attacker", .rule = "7.1"};
    const ump_throw defender = {.name = "Deployment", .by = "the defender"};
    int higher = ump_contest(turn, &attacker, &defender, UMP_TIES_STAND);
    if (!higher) {
        UMP_SAY_READING(turn, "7.1", "A tie is thrown again");
        return UMP_AGAIN;
    }
    if (higher > 0)
        out->attacker_places = bring_on(turn, "7.2", "the attacker", waiting->attackers);
    else
        out->defender_places = bring_on(turn, "7.2", "the defender", waiting->defenders);
    return UMP_DONE;
}

static ump_next reinforcements(ump_turn *turn, const struct rules *rules,
                               const struct reserve *reserve, struct arrived *out)
{
    (void)rules;
    out->arrive = bring_on(turn, "7.4", "the low side", reserve->units);
    return UMP_DONE;
}

int ump_morschauser_beaten_at(ump_turn *turn, const struct rules *rules, int units)
{
    return ump_pieces(units * ump_figure(turn, rules->victory_percent_lost), 100);
}

static bool is_beaten(ump_turn *turn, const struct rules *rules, const char *side, int units,
                      const int *lost, bool enemy_holds)
{
    if (*lost > units)
        ump_reject(turn, lost, "%d is more than the %d {unit|units} that %s began with", *lost,
                   units, side);
    int limit = ump_morschauser_beaten_at(turn, rules, units);
    UMP_SAY_READING(turn, "8.3", "%s has lost %d of %d, and is beaten at %d", side, *lost, units,
                    limit);
    if (enemy_holds)
        UMP_SAY(turn, "8.2", "The enemy has held both objectives of %s for a move", side);
    return enemy_holds || *lost >= limit;
}

static ump_next victory(ump_turn *turn, const struct rules *rules, const struct count *count,
                        struct result *out)
{
    bool attacker = is_beaten(turn, rules, "the attacker", count->attackers, &count->attacker_lost,
                              count->defender_holds);
    bool defender = is_beaten(turn, rules, "the defender", count->defenders, &count->defender_lost,
                              count->attacker_holds);
    if (attacker && defender)
        UMP_SAY_READING(turn, "8.3", "Both are beaten at once, which is a draw");
    if (attacker == defender)
        out->winner = attacker ? WINNER_DRAW : WINNER_NONE;
    else
        out->winner = attacker ? WINNER_DEFENDER : WINNER_ATTACKER;
    return UMP_DONE;
}

UMP_ACTION(ump_morschauser_deployment, "deployment", deployment, waiting, placed);
UMP_ACTION(ump_morschauser_reinforcements, "reinforcements", reinforcements, reserve, arrived);
UMP_ACTION(ump_morschauser_victory, "victory", victory, count, result);
