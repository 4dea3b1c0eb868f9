/* A cavalry charge on infantry: its dice-off, its breakthrough, and the whole as one action. */
#include "grant.h"

enum { DEFENDER_HIGHER, TIES_TO_DEFENDER, TIES_RETHROWN };
enum { FIRST_MOVE, SECOND_MOVE, BREAKTHROUGH, MELEE, AFTERMATH };

/* The first rows of the fighters table. A variant can only add rows after them. */
enum { CAVALRY, INFANTRY };

UMP_RECORD(charge, attackers, defenders, ranks, distance, weapon, cover, first_volley, impetus,
           ride_on, volley_modifier, morale_modifier, attacker_strength, defender_strength);
UMP_RECORD(progress, attacker_losses, defender_losses, breakthroughs, attacker_state, phase,
           has_fired);

static const char rule[] = "Charging";

/* Whether the infantry gets off another volley. */
static bool throw_dice_off(ump_turn *turn, const struct rules *rules, int attacker_modifier,
                           int defender_modifier)
{
    const ump_throw cavalry = {"Dice-off", "the cavalry", NULL, attacker_modifier, NULL};
    const ump_throw infantry = {"Dice-off", "the infantry", NULL, defender_modifier, NULL};
    int ties = ump_figure(turn, rules->charge_dice_off);
    UMP_SAY(turn, rule, "The sides dice off for a second volley");
    int higher = ump_contest(turn, &cavalry, &infantry,
                             ties == TIES_RETHROWN ? UMP_TIES_RETHROWN : UMP_TIES_STAND);
    bool volleys = higher < 0 || (!higher && ties == TIES_TO_DEFENDER);
    UMP_SAY(turn, NULL, "There is %s second volley", volleys ? "a" : "no");
    return volleys;
}

static ump_next dice_off(ump_turn *turn, const struct rules *rules, const struct sides *sides,
                         struct nerve *out)
{
    int attacker = ump_modifier(turn, &sides->attacker_modifier);
    out->second_volley =
        throw_dice_off(turn, rules, attacker, ump_modifier(turn, &sides->defender_modifier));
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
    ump_pool_rule rides = {{.name = "Breakthrough", .by = "the cavalry", .modifier = run.modifier},
                           .needs = needed};
    ump_count_into(turn, ridden, UMP_NO_CAP, run.attackers, &rides);
}

static ump_next breakthrough(ump_turn *turn, const struct rules *rules, const struct run *given,
                             struct ridden *out)
{
    struct run run = *given;
    run.modifier = ump_modifier(turn, &given->modifier);
    ride_down(turn, rules, run, &out->breakthroughs);
    return UMP_DONE;
}

/* The men on each side when the charge began, and the troopers who are left. */
struct forces {
    int cavalry, infantry, troopers;
};

static void take_volley(ump_turn *turn, const struct rules *rules, const struct charge *charge,
                        struct forces forces, struct progress *out)
{
    bool on_first_move = out->phase == FIRST_MOVE;
    struct volley volley = {.name = on_first_move ? "First volley" : "Second volley",
                            .side = "the infantry",
                            .weapon = &charge->weapon,
                            .modifier = &charge->volley_modifier,
                            .men = forces.infantry,
                            .range = on_first_move ? charge->distance : 0,
                            .at_cover = charge->cover,
                            .first = charge->first_volley && !out->has_fired};
    if (ump_grant_volley(turn, rules, volley, &out->attacker_losses, forces.cavalry))
        out->has_fired = charge->first_volley;
}

static void first_move(ump_turn *turn, const struct rules *rules, const struct charge *charge,
                       struct forces forces, struct progress *out)
{
    int reach = ump_figure(turn, rules->charge_reach);
    if (charge->distance > reach)
        ump_forbid(turn, rule, "the first move must end within %g inches, not %g",
                   ump_inches(reach), ump_inches(charge->distance));
    UMP_SAY(turn, rule, "First move: the cavalry comes to %g {inch|inches}, and takes a volley",
            ump_inches(charge->distance));
    take_volley(turn, rules, charge, forces, out);
}

static void second_move(ump_turn *turn, const struct rules *rules, const struct charge *charge,
                        struct forces forces, struct progress *out)
{
    UMP_SAY(turn, rule, "Second move: the cavalry tests its morale");
    out->attacker_state =
        ump_grant_test_morale(turn, rules, "the cavalry", charge->attackers,
                              charge->attackers - forces.troopers, &charge->morale_modifier);
    if (out->attacker_state == UMP_HOLDS && throw_dice_off(turn, rules, 0, 0)) {
        UMP_SAY_READING(turn, rule, "It is fired as the cavalry arrives");
        take_volley(turn, rules, charge, forces, out);
    }
}

/* Only a trooper with a man in front of him can ride one down. */
static void break_through(ump_turn *turn, const struct rules *rules, const struct charge *charge,
                          struct forces forces, struct progress *out)
{
    int in_contact = ump_min(forces.troopers, ump_pieces(forces.infantry, charge->ranks));
    ride_down(turn, rules, (struct run){in_contact, charge->ranks, charge->distance, 0},
              &out->breakthroughs);
}

static void melee(ump_turn *turn, const struct rules *rules, const struct charge *charge,
                  struct forces forces, struct progress *out)
{
    out->defender_losses = out->breakthroughs;
    int fighting = charge->ride_on ? forces.troopers : forces.troopers - out->breakthroughs;
    int standing = forces.infantry - out->breakthroughs;
    if (fighting > standing && !ump_grant_spare_men_fight(turn, rules)) {
        UMP_SAY(turn, NULL, "%d spare {trooper waits|troopers wait}", fighting - standing);
        fighting = standing;
    }
    UMP_SAY_READING(turn, rule,
                    "%d ridden down and lost; %d {trooper fights|troopers fight} one man each",
                    out->breakthroughs, fighting);
    if (!fighting || !standing)
        return;
    struct duel duel = ump_grant_pair_off(turn, rules, CAVALRY, INFANTRY);
    duel.attack.modifier = ump_grant_impetus(turn, rules, charge->impetus);
    ump_repeat(turn, &(ump_series){fighting, ump_grant_duel, &duel, &out->attacker_losses,
                                   &out->defender_losses, forces.cavalry, forces.infantry});
}

/* Each phase is a stage, as the next depends on who is left. */
static ump_next charge(ump_turn *turn, const struct rules *rules, const struct charge *charge,
                       struct progress *out)
{
    struct forces forces;
    forces.cavalry = ump_strength(turn, &charge->attacker_strength, charge->attackers);
    forces.infantry = ump_strength(turn, &charge->defender_strength, charge->defenders);
    forces.troopers = forces.cavalry - out->attacker_losses;
    if (forces.troopers == 0)
        out->attacker_state = UMP_ELIMINATED;
    else if (out->phase == FIRST_MOVE)
        first_move(turn, rules, charge, forces, out);
    else if (out->phase == SECOND_MOVE)
        second_move(turn, rules, charge, forces, out);
    else if (out->phase == BREAKTHROUGH)
        break_through(turn, rules, charge, forces, out);
    else if (out->phase == MELEE)
        melee(turn, rules, charge, forces, out);
    return out->attacker_state == UMP_HOLDS && out->phase++ < AFTERMATH ? UMP_AGAIN : UMP_DONE;
}

UMP_ACTION(ump_grant_dice_off, "dice-off", dice_off, sides, nerve);
UMP_ACTION(ump_grant_breakthrough, "breakthrough", breakthrough, run, ridden);
UMP_ACTION(ump_grant_charge, "charge", charge, charge, progress);
