/* Man against man, and how many men an infantry charge brings to it. */
#include "grant.h"

enum { SUM, BEST_DIE };
enum { TIES_STAND, TIES_RETHROWN, TIES_TO_ATTACKER, TIES_TO_DEFENDER };
enum { SPARE_MEN_FIGHT, SPARE_MEN_WAIT };
enum { MOST_DICE = 3 };

static int dice_against(ump_turn *turn, const struct rules *rules, int fighter, int enemy)
{
    bool horse = ump_cell(turn, rules->fighters_mounted, enemy);
    return ump_cell(turn, horse ? rules->fighters_against_horse : rules->fighters_against_foot,
                    fighter);
}

static int throw_for(ump_turn *turn, int dice, int reading, const char *side)
{
    static const ump_scores pips = {{0, 1, 2, 3, 4, 5, 6}};
    if (dice > 1 && reading == SUM)
        return ump_pool(turn, dice, &pips, side);
    int faces[MOST_DICE] = {0};
    ump_roll_each(turn, dice, faces, side);
    return ump_max(faces[0], ump_max(faces[1], faces[2]));
}

/* How many dice each man throws, and how several are read. */
struct hands {
    int attacker, defender, reading;
};

static struct hands hands_for(ump_turn *turn, const struct rules *rules, struct duel duel)
{
    struct hands hands = {.reading = SUM};
    hands.attacker = dice_against(turn, rules, duel.attacker, duel.defender);
    hands.defender = dice_against(turn, rules, duel.defender, duel.attacker);
    if (hands.attacker > 1 || hands.defender > 1)
        hands.reading = ump_figure(turn, rules->melee_two_dice);
    return hands;
}

void ump_grant_announce_duels(ump_turn *turn, const struct rules *rules, struct duel duel)
{
    struct hands hands = hands_for(turn, rules, duel);
    UMP_SAY(turn, NULL, "%s throws %d {die|dice} against %s's %d%s",
            ump_row_name(rules->fighters_mounted, duel.attacker), hands.attacker,
            ump_row_name(rules->fighters_mounted, duel.defender), hands.defender,
            hands.reading == BEST_DIE ? ", and the best counts" : "");
}

bool ump_grant_duel(ump_turn *turn, const struct rules *rules, struct duel duel,
                    int *attacker_losses, int *defender_losses)
{
    struct hands hands = hands_for(turn, rules, duel);
    int attack =
        throw_for(turn, hands.attacker, hands.reading, "the attacker") + duel.attacker_bonus;
    int defence =
        throw_for(turn, hands.defender, hands.reading, "the defender") + duel.defender_bonus;

    int ties = attack == defence ? ump_figure(turn, rules->melee_ties) : TIES_STAND;
    const char *result = ties == TIES_RETHROWN ? "throw again" : "they stay in contact";
    if (attack > defence || ties == TIES_TO_ATTACKER) {
        ++*defender_losses;
        result = "the defender falls";
    } else if (attack < defence || ties == TIES_TO_DEFENDER) {
        ++*attacker_losses;
        result = "the attacker falls";
    }
    UMP_SAY(turn, NULL, "%d against %d: %s", attack, defence, result);
    return ties != TIES_RETHROWN;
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

/* One duel to a stage. The men pair off, and then each spare man may take on a survivor in turn. */
static ump_next melee(ump_turn *turn, const struct rules *rules, const struct melee *melee,
                      struct losses *out)
{
    int attackers = ump_strength(turn, &melee->attacker_strength, melee->attackers);
    int defenders = ump_strength(turn, &melee->defender_strength, melee->defenders);
    struct duel duel = {.attacker = melee->attacker, .defender = melee->defender};
    int pairs = ump_min(attackers, defenders);
    int spare = ump_max(attackers, defenders) - pairs;
    if (out->duels == 0) {
        UMP_SAY_READING(turn, "Charging", "Men fight in pairs, and the loser falls");
        if (spare) {
            bool fight = ump_grant_spare_men_fight(turn, rules);
            UMP_SAY(turn, NULL, "Spare men %s",
                    fight ? "then fight the survivors in turn" : "wait for the next round");
        }
        ump_grant_announce_duels(turn, rules, duel);
    }

    duel.attacker_bonus = ump_grant_impetus(turn, rules, melee->impetus && !out->has_charged);
    duel.attacker_bonus += ump_modifier(turn, &melee->attacker_modifier);
    duel.defender_bonus = ump_modifier(turn, &melee->defender_modifier);
    out->duels += ump_grant_duel(turn, rules, duel, &out->attacker_losses, &out->defender_losses);

    bool both_stand = out->attacker_losses < attackers && out->defender_losses < defenders;
    if (both_stand && out->duels < pairs)
        return UMP_AGAIN;
    if (both_stand && out->duels < pairs + spare && ump_grant_spare_men_fight(turn, rules))
        return UMP_AGAIN;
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
