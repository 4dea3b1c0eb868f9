/* Melee: which stands are in contact, and what their throws cost the unit. */
#include "game.h"

static const char rule[] = "Melee";

/* The stands that have still to throw in this step. On a table, those that touch an enemy. */
static int stands_to_throw(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    int stands = ump_tucker_stands(turn, rules, unit);
    if (!position->board)
        return ump_max(stands - traits(unit)->stands_fought, 0);
    if (traits(unit)->stands_fought || !ump_tucker_engaged(position, unit))
        return 0;
    int touching = 0;
    for (int i = 0; i < stands; i++) {
        ump_footprint stand = ump_tucker_stand(unit, stands, i);
        bool touches = false;
        UMP_EACH_UNIT(enemy, position) {
            touches |= enemy->side != unit->side && ump_on_map(enemy) &&
                       ump_gap(stand, ump_footprint_of(enemy)) == 0;
        }
        touching += touches;
    }
    return ump_max(touching, 1);
}

bool ump_tucker_melee_due(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                          ump_unit *enemy)
{
    return ump_tucker_touches(unit, enemy) && ump_tucker_fights(turn, rules, unit) &&
           !(traits(unit)->stands_fought && traits(enemy)->stands_fought);
}

static int commit(ump_turn *turn, const struct rules *rules, ump_unit *unit, const char *param)
{
    bool board = ump_position_of(turn)->board;
    int free_stands = stands_to_throw(turn, rules, unit);
    int stands = ump_passed_or(turn, param, free_stands);
    int all = ump_tucker_stands(turn, rules, unit);
    if (stands > free_stands)
        ump_out_of_turn(turn, ump_our_reading(turn, rule), "%s has %d {stand|stands} to throw for",
                        unit->name, free_stands);
    if (stands)
        ump_tucker_test_before_attack(turn, rules, unit);
    if (board && stands)
        UMP_SAY(turn, ump_our_reading(turn, rule), "%s has %d of its %d in contact", unit->name,
                stands, all);
    traits(unit)->stands_fought = board ? all : ump_min(traits(unit)->stands_fought + stands, all);
    return stands;
}

static void remove_stands(ump_turn *turn, const struct rules *rules, ump_unit *unit, int stands,
                          int state)
{
    stands = ump_min(stands, ump_tucker_stands(turn, rules, unit));
    if (!ump_in_play(unit))
        return;
    /* A ruling knows only the stands that threw, so the loss of them all need not be the end. */
    ump_tucker_suffer(turn, rules, unit, stands * ump_tucker_per_stand(turn, rules, unit),
                      state == UMP_ELIMINATED ? UMP_UNSET : state);
    traits(unit)->stands_fought = ump_max(traits(unit)->stands_fought - stands, 0);
}

/* All throw at once, so every unit that is linked by contact throws before any stand is removed. */
static void fight(ump_turn *turn, const struct rules *rules, ump_unit *attacker, ump_unit *defender)
{
    int attackers = commit(turn, rules, attacker, "attackers");
    int defenders = commit(turn, rules, defender, "defenders");
    if (!attackers && !defenders)
        ump_forbid(turn, ump_our_reading(turn, rule),
                   "neither %s nor %s has a stand left to throw for", attacker->name,
                   defender->name);
    ump_ask(turn, "melee", attacker, defender);
    ump_give(turn, "attackers", attackers);
    ump_give(turn, "defenders", defenders);
    ump_give(turn, "attacker_state", ump_tucker_condition_of(attacker));
    ump_give(turn, "defender_state", ump_tucker_condition_of(defender));
    bool tests = ump_passed_or(turn, "morale", false);
    if (tests) {
        ump_give(turn, "attacker_morale", traits(attacker)->morale_modifier);
        ump_give(turn, "defender_morale", traits(defender)->morale_modifier);
        ump_consult(turn);
    } else {
        ump_rule(turn);
    }
    int losses[] = {ump_ruled(turn, "attacker_losses"), ump_ruled(turn, "defender_losses")};
    int states[] = {ump_tucker_ruled_state(turn, "attacker_state"),
                    ump_tucker_ruled_state(turn, "defender_state")};
    if (tests)
        ump_announce(turn, "%s loses %d {stand|stands}, and %s loses %d", attacker->name, losses[0],
                     defender->name, losses[1]);

    ump_unit *const pair[] = {attacker, defender};
    bool counted =
        ump_given(ump_passed(turn, "attackers")) || ump_given(ump_passed(turn, "defenders"));
    for (int i = 0; i < 2 && !counted; i++) {
        UMP_EACH_UNIT(other, ump_position_of(turn)) {
            if (ump_tucker_melee_due(turn, rules, other, pair[i]))
                fight(turn, rules, other, pair[i]);
            else if (ump_tucker_melee_due(turn, rules, pair[i], other))
                fight(turn, rules, pair[i], other);
        }
    }
    for (int i = 0; i < 2; i++)
        remove_stands(turn, rules, pair[i], losses[i], states[i]);
}

void ump_tucker_fight_all(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    if (!position->board)
        return;
    UMP_EACH_UNIT(unit, position) {
        UMP_EACH_UNIT(enemy, position) {
            if (ump_tucker_melee_due(turn, rules, unit, enemy) &&
                ump_tucker_tests_each_loss(turn, rules))
                ump_tucker_take_tests(turn);
            /* A test may have routed it. */
            if (ump_tucker_melee_due(turn, rules, unit, enemy))
                fight(turn, rules, unit, enemy);
        }
    }
}

static ump_next melee(ump_turn *turn, const struct rules *rules)
{
    ump_unit *attacker = ump_order_of(turn)->units[0];
    ump_unit *defender = ump_order_of(turn)->targets[0];
    if (ump_position_of(turn)->board && !ump_tucker_touches(attacker, defender))
        ump_out_of_turn(turn, rule, "%s is not in contact with %s", attacker->name, defender->name);
    if (ump_require_placed(turn, attacker))
        fight(turn, rules, attacker, defender);
    return UMP_DONE;
}

UMP_ORDER(ump_tucker_order_melee, "melee", melee);
