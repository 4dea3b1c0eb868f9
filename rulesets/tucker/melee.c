/* Melee. Each stand throws for its own survival, both sides at once. */
#include "tucker.h"

static void throw_to_survive(ump_turn *turn, const struct rules *rules, const char *side,
                             int stands, int modifier, int *losses)
{
    if (!stands)
        return;
    int survives_on = ump_figure(turn, rules->melee_survives_on) - modifier;
    UMP_SAY(turn, "Melee",
            "%s has %d {stand, which survives|stands, and each survives} on %d or more", side,
            stands, survives_on);
    ump_scores falls = {{0}};
    for (int face = 1; face <= 6; face++)
        falls.of[face] = face < survives_on;
    ump_tally(turn, losses, stands, stands, &falls, side);
}

static ump_next melee(ump_turn *turn, const struct rules *rules, const struct melee *melee,
                      struct losses *out)
{
    int attackers = ump_strength(turn, &melee->attacker_strength, melee->attackers);
    int defenders = ump_strength(turn, &melee->defender_strength, melee->defenders);
    if (out->fought) {
        out->attacker_state = ump_tucker_after_losses(
            turn, rules, "the attacker", out->attacker_losses, attackers, &melee->attacker_morale);
        out->defender_state = ump_tucker_after_losses(
            turn, rules, "the defender", out->defender_losses, defenders, &melee->defender_morale);
        return UMP_DONE;
    }

    UMP_SAY_READING(turn, "Melee", "Both sides throw at once, and a stand that fails is removed");
    int modifier = ump_tucker_condition(turn, rules, &melee->attacker_state);
    modifier += ump_modifier(turn, &melee->attacker_modifier);
    throw_to_survive(turn, rules, "the attacker", attackers, modifier, &out->attacker_losses);

    /* A routed unit cannot attack, but it can be caught. */
    modifier = ump_cell(turn, rules->conditions_modifier, melee->defender_state);
    if (modifier)
        UMP_SAY(turn, NULL, "A %s unit: %+d", ump_name(turn, &melee->defender_state), modifier);
    modifier += ump_modifier(turn, &melee->defender_modifier);
    throw_to_survive(turn, rules, "the defender", defenders, modifier, &out->defender_losses);
    out->fought = true;
    return melee->morale ? UMP_AGAIN : UMP_DONE;
}

UMP_ACTION(ump_tucker_melee, "melee", melee, melee, losses);
