/* Melees: how many men are in contact, and one round for each unit in a turn. */
#include "game.h"

static const char *fighter(const struct rules *rules, const ump_unit *unit)
{
    static const char *const names[] = {"infantry", "cavalry", "gunner"};
    return names[ump_min(arm_of(rules, unit), GUNS)];
}

static bool has_charged(ump_turn *turn, ump_unit *unit, const ump_unit *target)
{
    return traits(unit)->charge == HOME && ump_grant_target(turn, unit) == target;
}

/* Without a charge, the front rank fights along the width of the narrower unit. */
static int men_abreast(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                       const ump_unit *enemy)
{
    int each = ump_cell(turn, rules->units_frontage, traits(unit)->type);
    int men = ump_min(ump_grant_front_rank(turn, rules, unit), ump_pieces(enemy->width, each));
    UMP_SAY(turn, ump_house_rule, "%s has %d {man|men} of its front rank opposite the enemy",
            unit->name, men);
    return men;
}

static void fight(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_unit *target)
{
    bool charged = has_charged(turn, unit, target);
    int attackers = ump_passed(turn, "attackers");
    int defenders = UMP_UNSET;
    if (!ump_given(attackers) && charged) {
        attackers = ump_min(traits(unit)->in_contact, unit->strength);
    } else if (!ump_given(attackers) && ump_position_of(turn)->board) {
        attackers = men_abreast(turn, rules, unit, target);
        defenders = men_abreast(turn, rules, target, unit);
    }
    if (!ump_given(defenders))
        defenders = ump_min(attackers, target->strength);
    if (attackers == 0) {
        ump_announce(turn, "%s has nobody left to fight", unit->name);
    } else {
        ump_ask(turn, "melee", unit, target);
        ump_give_name(turn, "attacker", fighter(rules, unit));
        ump_give_name(turn, "defender", fighter(rules, target));
        ump_give(turn, "attackers", attackers);
        ump_give(turn, "defenders", defenders);
        ump_give(turn, "impetus", charged && traits(unit)->impetus);
        ump_rule(turn);
        ump_lose(unit, ump_ruled(turn, "attacker_losses"));
        ump_lose(target, ump_ruled(turn, "defender_losses"));
    }
    traits(unit)->fought = traits(target)->fought = true;
    ump_grant_meet(rules, unit, target);
    ump_grant_end_charge(unit);
    ump_grant_count_losses(turn, rules, unit);
    ump_grant_count_losses(turn, rules, target);
    if (!ump_grant_in_field(turn, unit) || !ump_grant_in_field(turn, target)) {
        ump_grant_part(unit);
        ump_grant_part(target);
    }
}

static ump_next melee(ump_turn *turn, const struct rules *rules)
{
    ump_unit *unit = ump_order_of(turn)->units[0];
    ump_unit *target = ump_order_of(turn)->targets[0];
    if (!ump_grant_all_in_field(turn))
        return UMP_DONE;
    if (ump_position_of(turn)->board && !ump_grant_touch(turn, unit, target))
        ump_out_of_turn(turn, "Charging", "%s is not in contact with %s", unit->name, target->name);
    if (!has_charged(turn, unit, target)) {
        if (has_charged(turn, target, unit))
            ump_out_of_turn(turn, ump_our_reading(turn, "Charging"),
                            "%s charged, and is the attacker", target->name);
        else if (is_horse_against_foot(rules, unit, target) && traits(unit)->engaged == CLEAR)
            ump_grant_demand_charge(turn, unit, target);
        if (traits(unit)->fought)
            ump_out_of_turn(turn, ump_house_rule, "%s has fought this turn", unit->name);
    }
    if (ump_passed(turn, "attackers") > unit->strength ||
        ump_passed(turn, "defenders") > target->strength)
        ump_out_of_turn(turn, NULL, "that is more men than the unit has");
    fight(turn, rules, unit, target);
    return UMP_DONE;
}

/* Charges come first, and then each unit in contact that has not yet fought. */
void ump_grant_fight_all(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        ump_unit *target = ump_grant_target(turn, unit);
        if (traits(unit)->charge == HOME && target && ump_grant_touch(turn, unit, target))
            fight(turn, rules, unit, target);
    }
    UMP_EACH_UNIT(unit, position)
        UMP_EACH_UNIT(target, position)
            if (!traits(unit)->fought && ump_grant_touch(turn, unit, target))
                fight(turn, rules, unit, target);
}

UMP_ORDER(ump_grant_order_melee, "melee", melee);
