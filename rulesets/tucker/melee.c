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
    ump_pool_rule falls = {
        {.name = "Melee", .by = side}, .needs = survives_on, .counts_failures = true};
    ump_count_into(turn, losses, stands, stands, &falls);
}

static ump_next melee(ump_turn *turn, const struct rules *rules, const struct melee *melee,
                      struct losses *out)
{
    int attackers = ump_strength(turn, &melee->attacker_strength, melee->attackers);
    int defenders = ump_strength(turn, &melee->defender_strength, melee->defenders);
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

    if (melee->morale) {
        struct shaken attacker = {rules, "the attacker", attackers, &melee->attacker_morale};
        struct shaken defender = {rules, "the defender", defenders, &melee->defender_morale};
        ump_tucker_after_losses(turn, attacker, &out->attacker_losses, &out->attacker_state);
        ump_tucker_after_losses(turn, defender, &out->defender_losses, &out->defender_state);
    }
    return UMP_DONE;
}

UMP_ACTION(ump_tucker_melee, "melee", melee, melee, losses);
