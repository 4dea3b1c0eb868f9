/* A cavalry charge on infantry: its dice-off, its breakthrough, and the whole as one action. */
#include "grant.h"

enum { DEFENDER_HIGHER, TIES_TO_DEFENDER, TIES_RETHROWN };
enum { FIRST_VOLLEY, MORALE, DICE_OFF, BREAKTHROUGH, CONTACT, MELEE };

/* The first rows of the fighters table. A variant can only add rows after them. */
enum { CAVALRY, INFANTRY };

UMP_RECORD(charge, attackers, defenders, ranks, distance, weapon, cover, first_volley, impetus,
           ride_on, volley_modifier, morale_modifier, attacker_strength, defender_strength);
UMP_RECORD(progress, attacker_losses, defender_losses, breakthroughs, attacker_state, phase,
           duels_left, has_fired);

static const char rule[] = "Charging";

/* Whether the infantry gets off another volley, or UMP_UNSET if the sides must throw again. */
static int throw_dice_off(ump_turn *turn, const struct rules *rules, int attacker, int defender)
{
    int ties = ump_figure(turn, rules->charge_dice_off);
    attacker += ump_roll(turn, "the cavalry");
    defender += ump_roll(turn, "the infantry");
    if (attacker == defender && ties == TIES_RETHROWN) {
        UMP_SAY(turn, rule, "The dice-off is tied at %d: throw again", attacker);
        return UMP_UNSET;
    }
    bool volleys = defender > attacker || (defender == attacker && ties == TIES_TO_DEFENDER);
    UMP_SAY(turn, rule, "Dice-off, cavalry %d and infantry %d: %s second volley", attacker,
            defender, volleys ? "a" : "no");
    return volleys;
}

static ump_next dice_off(ump_turn *turn, const struct rules *rules, const struct sides *sides,
                         struct nerve *out)
{
    int attacker = ump_modifier(turn, &sides->attacker_modifier);
    int volleys =
        throw_dice_off(turn, rules, attacker, ump_modifier(turn, &sides->defender_modifier));
    if (!ump_given(volleys))
        return UMP_AGAIN;
    out->second_volley = volleys;
    return UMP_DONE;
}

static void ride_down(ump_turn *turn, const struct rules *rules, struct run run, int *ridden)
{
    int longest = ump_figure(turn, rules->breakthrough_longest_run);
    if (run.distance > longest) {
        UMP_SAY(turn, rule, "After more than %g inches there is no breakthrough",
                ump_inches(longest));
        return;
    }
    int needed = UMP_UNSET;
    if (run.ranks <= 2)
        needed = ump_figure(turn, run.ranks == 1 ? rules->breakthrough_one_rank
                                                 : rules->breakthrough_two_ranks);
    if (!ump_given(needed)) {
        UMP_SAY(turn, run.ranks > 2 ? rule : NULL, "There is no breaking through %d {rank|ranks}",
                run.ranks);
        return;
    }
    int further = ump_figure(turn, rules->breakthrough_rides_on);
    UMP_SAY(turn, rule,
            "Against %d {rank|ranks} a trooper rides his man down on %d or more, and may go on %g "
            "inches",
            run.ranks, needed, ump_inches(further));
    if (run.ranks == 2) {
        int aside = ump_figure(turn, rules->breakthrough_steps_aside);
        UMP_SAY(turn, rule, "The man behind is moved %g inches aside", ump_inches(aside));
    }
    ump_scores scores = ump_scores_from(needed - run.modifier);
    ump_tally(turn, ridden, UMP_NO_CAP, run.attackers, &scores, "the cavalry");
}

static ump_next breakthrough(ump_turn *turn, const struct rules *rules, const struct run *given,
                             struct ridden *out)
{
    struct run run = *given;
    run.modifier = ump_modifier(turn, &given->modifier);
    ride_down(turn, rules, run, &out->breakthroughs);
    return UMP_DONE;
}

/* The men on each side when the charge began. */
struct forces {
    int troopers, infantry;
};

static void take_volley(ump_turn *turn, const struct rules *rules, const struct charge *charge,
                        struct forces forces, int range, struct progress *out)
{
    bool first = charge->first_volley && !out->has_fired;
    struct volley volley = {"the infantry",
                            &charge->weapon,
                            &charge->volley_modifier,
                            forces.infantry,
                            range,
                            charge->cover,
                            first};
    if (ump_grant_volley(turn, rules, volley, &out->attacker_losses, forces.troopers))
        out->has_fired = charge->first_volley;
}

static ump_next close_in(ump_turn *turn, const struct rules *rules, const struct charge *charge,
                         struct forces forces, struct progress *out)
{
    int troopers = forces.troopers - out->attacker_losses;
    if (out->phase == FIRST_VOLLEY) {
        int reach = ump_figure(turn, rules->charge_reach);
        if (charge->distance > reach)
            return ump_forbid(turn, rule, "the first move must end within %g inches, not %g",
                              ump_inches(reach), ump_inches(charge->distance));
        UMP_SAY(turn, rule, "First move: the cavalry comes to %g {inch|inches}, and takes a volley",
                ump_inches(charge->distance));
        take_volley(turn, rules, charge, forces, charge->distance, out);
    } else if (out->phase == MORALE) {
        UMP_SAY(turn, rule, "Second move: the cavalry tests its morale");
        out->attacker_state =
            ump_grant_test_morale(turn, rules, "the cavalry", charge->attackers,
                                  charge->attackers - troopers, &charge->morale_modifier);
        if (out->attacker_state != UMP_HOLDS)
            return UMP_DONE;
    } else if (out->phase == DICE_OFF) {
        int volleys = throw_dice_off(turn, rules, 0, 0);
        if (!ump_given(volleys))
            return UMP_AGAIN;
        if (volleys) {
            UMP_SAY_READING(turn, rule, "It is fired as the cavalry arrives");
            take_volley(turn, rules, charge, forces, 0, out);
        }
    } else {
        /* Only a trooper with a man in front of him can ride one down. */
        int in_contact = ump_min(troopers, ump_pieces(forces.infantry, charge->ranks));
        ride_down(turn, rules, (struct run){in_contact, charge->ranks, charge->distance, 0},
                  &out->breakthroughs);
    }
    out->phase++;
    return UMP_AGAIN;
}

static ump_next charge(ump_turn *turn, const struct rules *rules, const struct charge *charge,
                       struct progress *out)
{
    struct forces forces = {.troopers =
                                ump_strength(turn, &charge->attacker_strength, charge->attackers)};
    forces.infantry = ump_strength(turn, &charge->defender_strength, charge->defenders);
    int troopers = forces.troopers - out->attacker_losses;
    if (out->phase < CONTACT && troopers == 0) {
        out->attacker_state = UMP_ELIMINATED;
        return UMP_DONE;
    }
    if (out->phase < CONTACT)
        return close_in(turn, rules, charge, forces, out);

    struct duel duel = {.attacker = CAVALRY, .defender = INFANTRY};
    if (out->phase == CONTACT) {
        out->defender_losses = out->breakthroughs;
        out->duels_left = charge->ride_on ? troopers : troopers - out->breakthroughs;
        int standing = forces.infantry - out->breakthroughs;
        if (out->duels_left > standing && !ump_grant_spare_men_fight(turn, rules)) {
            UMP_SAY(turn, NULL, "%d spare {trooper waits|troopers wait}",
                    out->duels_left - standing);
            out->duels_left = standing;
        }
        UMP_SAY_READING(turn, rule,
                        "%d ridden down and lost; %d {trooper fights|troopers fight} one man each",
                        out->breakthroughs, out->duels_left);
        if (out->duels_left && out->defender_losses < forces.infantry)
            ump_grant_announce_duels(turn, rules, duel);
        out->phase = MELEE;
    } else {
        duel.attacker_bonus = ump_grant_impetus(turn, rules, charge->impetus);
        out->duels_left -=
            ump_grant_duel(turn, rules, duel, &out->attacker_losses, &out->defender_losses);
    }
    if (out->attacker_losses == forces.troopers)
        out->attacker_state = UMP_ELIMINATED;
    return out->duels_left && out->defender_losses < forces.infantry ? UMP_AGAIN : UMP_DONE;
}

UMP_ACTION(ump_grant_dice_off, "dice-off", dice_off, sides, nerve);
UMP_ACTION(ump_grant_breakthrough, "breakthrough", breakthrough, run, ridden);
UMP_ACTION(ump_grant_charge, "charge", charge, charge, progress);
