/* Man against man, and how many men an infantry charge brings to it. */
#include "grant.h"

enum { SUM, BEST_DIE };
enum { TIES_STAND, TIES_RETHROWN, TIES_TO_ATTACKER, TIES_TO_DEFENDER };
enum { SPARE_MEN_FIGHT, SPARE_MEN_WAIT };

static int dice_against(ump_turn *turn, const struct rules *rules, int fighter, int enemy)
{
    bool horse = ump_cell(turn, rules->fighters_mounted, enemy);
    return ump_cell(turn, horse ? rules->fighters_against_horse : rules->fighters_against_foot,
                    fighter);
}

struct duel ump_grant_pair_off(ump_turn *turn, const struct rules *rules, int attacker,
                               int defender)
{
    static const char *const dice[][3] = {
        [SUM] = {NULL, "2d6", "3d6"}, [BEST_DIE] = {NULL, "2d6kh1", "3d6kh1"}};
    int attack = dice_against(turn, rules, attacker, defender);
    int defence = dice_against(turn, rules, defender, attacker);
    int reading = attack > 1 || defence > 1 ? ump_figure(turn, rules->melee_two_dice) : SUM;
    UMP_SAY(turn, NULL, "%s throws %d {die|dice} against %s's %d%s",
            ump_row_name(rules->fighters_mounted, attacker), attack,
            ump_row_name(rules->fighters_mounted, defender), defence,
            reading == BEST_DIE ? ", and the best counts" : "");
    return (struct duel){
        rules,
        {.name = "Duel", .by = "the attacker", .dice = dice[reading][attack - 1]},
        {.name = "Duel", .by = "the defender", .dice = dice[reading][defence - 1]}};
}

ump_next ump_grant_duel(ump_turn *turn, const void *context, int *attacker_falls,
                        int *defender_falls)
{
    const struct duel *duel = context;
    int higher = ump_contest(turn, &duel->attack, &duel->defence, UMP_TIES_STAND);
    int ties = higher ? TIES_STAND : ump_figure(turn, duel->rules->melee_ties);
    *defender_falls = higher > 0 || ties == TIES_TO_ATTACKER;
    *attacker_falls = higher < 0 || ties == TIES_TO_DEFENDER;
    if (*attacker_falls || *defender_falls)
        UMP_SAY(turn, NULL, "The %s falls", *defender_falls ? "defender" : "attacker");
    else
        UMP_SAY(turn, NULL, "A tie: %s",
                ties == TIES_RETHROWN ? "throw again" : "they stay in contact");
    return ties == TIES_RETHROWN ? UMP_AGAIN : UMP_DONE;
}

int ump_grant_impetus(ump_turn *turn, const struct rules *rules, bool has_impetus)
{
    if (!has_impetus)
        return 0;
    int bonus = ump_figure(turn, rules->melee_impetus);
    UMP_SAY(turn, NULL, "Impetus: %+d", bonus);
    return bonus;
}

bool ump_grant_spare_men_fight(ump_turn *turn, const struct rules *rules)
{
    return ump_figure(turn, rules->melee_spare_men) == SPARE_MEN_FIGHT;
}

/* The men pair off, and then each spare man may take on a survivor in turn. */
static ump_next melee(ump_turn *turn, const struct rules *rules, const struct melee *melee,
                      struct losses *out)
{
    int attackers = ump_strength(turn, &melee->attacker_strength, melee->attackers);
    int defenders = ump_strength(turn, &melee->defender_strength, melee->defenders);
    int duels = ump_min(attackers, defenders);
    UMP_SAY_READING(turn, "Charging", "Men fight in pairs, and the loser falls");
    if (attackers != defenders) {
        bool fight = ump_grant_spare_men_fight(turn, rules);
        UMP_SAY(turn, NULL, "Spare men %s",
                fight ? "then fight the survivors in turn" : "wait for the next round");
        duels = fight ? ump_max(attackers, defenders) : duels;
    }

    struct duel duel = ump_grant_pair_off(turn, rules, melee->attacker, melee->defender);
    duel.attack.modifier = ump_grant_impetus(turn, rules, melee->impetus && !out->has_charged);
    duel.attack.modifier += ump_modifier(turn, &melee->attacker_modifier);
    duel.defence.modifier = ump_modifier(turn, &melee->defender_modifier);
    ump_repeat(turn, &(ump_series){duels, ump_grant_duel, &duel, &out->attacker_losses,
                                   &out->defender_losses, attackers, defenders});
    out->has_charged = melee->impetus;
    return UMP_DONE;
}

static ump_next contact(ump_turn *turn, const struct rules *rules, const struct column *column,
                        struct contact *out)
{
    out->in_contact = column->wide;
    UMP_SAY(turn, "Charging", "The front rank of %d goes straight into contact", column->wide);
    int ranks = ump_min(column->deep, ump_figure(turn, rules->contact_ranks));
    for (int rank = 2; rank <= ranks; rank++) {
        int each_flank =
            ump_figure(turn, rank == 2 ? rules->contact_second_rank : rules->contact_later_ranks);
        int men = ump_min(2 * each_flank, column->wide);
        UMP_SAY(turn, "Charging", "Rank %d sends %d from its flanks", rank, men);
        out->in_contact += men;
    }
    return UMP_DONE;
}

UMP_ACTION(ump_grant_melee, "melee", melee, melee, losses);
UMP_ACTION(ump_grant_contact, "contact", contact, column, contact);
