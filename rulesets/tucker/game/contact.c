/* Melee: which stands are in contact, and what their throws cost the unit. */
#include "game.h"

static const char rule[] = "Melee";

/* The stands that have still to throw in this step. On a table, those that touch an enemy. */
static int stands_to_throw(ump_play *play, ump_unit *unit)
{
    int stands = stands_of(play, unit);
    if (!play->board)
        return ump_max(stands - traits(unit)->stands_fought, 0);
    if (traits(unit)->stands_fought || !is_engaged(play, unit))
        return 0;
    int touching = 0;
    for (int i = 0; i < stands; i++) {
        ump_footprint stand = ump_tucker_stand(unit, stands, i);
        bool touches = false;
        /* Rounding may let a stand touch what its unit just misses. */
        UMP_EACH_ENEMY(enemy, play, unit, UMP_INCH)
            touches |= ump_gap(stand, ump_footprint_of(enemy)) == 0;
        touching += touches;
    }
    return ump_max(touching, 1);
}

/* Whether a melee between two units has still to be fought in this step. */
static bool is_due(ump_play *play, const ump_unit *unit, const ump_unit *enemy)
{
    return in_contact(play, unit, enemy) && fights(play, unit) &&
           !(traits(unit)->stands_fought && traits(enemy)->stands_fought);
}

/* Marks the stands that throw, and returns how many. The umpire may have `counted` them. */
static int commit(ump_play *play, ump_unit *unit, int counted)
{
    int free_stands = stands_to_throw(play, unit);
    int stands = ump_given_or(counted, free_stands);
    int all = stands_of(play, unit);
    if (stands > free_stands)
        ump_out_of_turn(play, ump_reading(play, rule), "%s has %d {stand|stands} to throw for",
                        unit->name, free_stands);
    if (stands)
        ump_tucker_test_before_attack(play, unit);
    if (play->board && stands)
        UMP_EXPLAIN(play, ump_reading(play, rule), "%s has %d of its %d in contact", unit->name,
                    stands, all);
    traits(unit)->stands_fought =
        play->board ? all : ump_min(traits(unit)->stands_fought + stands, all);
    return stands;
}

static void remove_stands(ump_play *play, ump_unit *unit, int stands, int state)
{
    stands = ump_min(stands, stands_of(play, unit));
    if (!ump_in_play(unit))
        return;
    /* A ruling knows only the stands that threw, so the loss of them all need not be the end. */
    ump_tucker_suffer(play, unit, stands * figures_per_stand(play, unit),
                      state == UMP_ELIMINATED ? UMP_HOLDS : state,
                      state != UMP_ELIMINATED && asks_for(UMP_PASSED(play, melee)->morale));
    traits(unit)->stands_fought = ump_max(traits(unit)->stands_fought - stands, 0);
}

static struct losses throw_to_survive(ump_play *play, ump_unit *attacker, ump_unit *defender)
{
    const struct melee *passed = UMP_PASSED(play, melee);
    int attackers = commit(play, attacker, passed->attackers);
    int defenders = commit(play, defender, passed->defenders);
    if (!attackers && !defenders)
        ump_refuse(play, ump_reading(play, rule), "neither %s nor %s has a stand left to throw for",
                   attacker->name, defender->name);
    struct melee *melee = UMP_ASK(play, melee, attacker, defender);
    melee->attackers = attackers;
    melee->defenders = defenders;
    melee->attacker_state = condition_of(attacker);
    melee->defender_state = condition_of(defender);
    if (attacker != play->unit || defender != play->target) /* it is only linked to the order's */
        ump_let_lapse(play);
    if (!asks_for(passed->morale))
        return UMP_RULE(play, melee);
    melee->attacker_morale = traits(attacker)->morale_modifier;
    melee->defender_morale = traits(defender)->morale_modifier;
    struct losses lost = UMP_CONSULT(play, melee);
    ump_announce(play, "%s loses %d {stand|stands}, and %s loses %d", attacker->name,
                 lost.attacker_losses, defender->name, lost.defender_losses);
    return lost;
}

/* All throw at once, so every unit that is linked by contact throws before any stand is removed. */
static void fight(ump_play *play, ump_unit *attacker, ump_unit *defender)
{
    const struct melee *passed = UMP_PASSED(play, melee);
    struct losses lost = throw_to_survive(play, attacker, defender);
    ump_count_in_pieces(play, figures_per_stand(play, attacker), figures_per_stand(play, defender));
    ump_unit *const pair[] = {attacker, defender};
    for (int i = 0; i < 2 && !ump_given(passed->attackers) && !ump_given(passed->defenders); i++) {
        UMP_EACH_ENEMY(other, play, pair[i], 0) {
            if (is_due(play, other, pair[i]))
                fight(play, other, pair[i]);
            else if (is_due(play, pair[i], other))
                fight(play, pair[i], other);
        }
    }
    remove_stands(play, attacker, lost.attacker_losses, lost.attacker_state);
    remove_stands(play, defender, lost.defender_losses, lost.defender_state);
}

void ump_tucker_fight_all(ump_play *play)
{
    UMP_EACH_UNIT(unit, play) {
        UMP_EACH_ENEMY(enemy, play, unit, 0) {
            if (is_due(play, unit, enemy) && tests_each_loss(play))
                ump_take_owed_tests(play);
            /* A test may have routed it. */
            if (is_due(play, unit, enemy))
                fight(play, unit, enemy);
        }
    }
}

ump_next ump_tucker_order_melee(ump_play *play)
{
    if (play->board && !in_contact(play, play->unit, play->target))
        ump_out_of_turn(play, rule, "%s is not in contact with %s", play->unit->name,
                        play->target->name);
    if (ump_require_placed(play, play->unit))
        fight(play, play->unit, play->target);
    return UMP_DONE;
}

/* Either unit may be named first, so only one way round is owed. Melees come before tests. */
void ump_tucker_owe_melees(ump_play *play, ump_unit *unit)
{
    UMP_EACH_ENEMY(enemy, play, unit, 0)
        if (is_due(play, unit, enemy) && (ump_is_active(play, unit) || !fights(play, enemy)))
            ump_owe(play, 1, MELEE, unit, enemy);
}
