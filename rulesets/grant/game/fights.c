/* Melees: how many men are in contact, and one round for each unit in a turn. */
#include "game.h"

static const char *fighter(const ump_play *play, const ump_unit *unit)
{
    static const char *const names[] = {"infantry", "cavalry", "gunner"};
    return names[ump_min(arm_of(play, unit), ARTILLERY)];
}

/* Without a charge, the front rank fights along the width of the narrower unit. */
static int men_abreast(ump_play *play, const ump_unit *unit, const ump_unit *enemy)
{
    int each = UNIT_CELL(play, unit, frontage);
    int men = ump_min(ump_grant_front_rank(play, unit), ump_pieces(enemy->width, each));
    UMP_EXPLAIN(play, ump_house_rule, "%s has %d {man|men} of its front rank opposite the enemy",
                unit->name, men);
    return men;
}

static void fight(ump_play *play, ump_unit *unit, ump_unit *target)
{
    bool charged = ump_grant_has_charged(play, unit, target);
    int attackers = UMP_PASSED(play, melee)->attackers;
    int defenders = UMP_UNSET;
    if (!ump_given(attackers) && charged) {
        attackers = ump_min(traits(unit)->in_contact, unit->strength);
    } else if (!ump_given(attackers) && play->board) {
        attackers = men_abreast(play, unit, target);
        defenders = men_abreast(play, target, unit);
    }
    if (attackers == 0) {
        ump_announce(play, "%s has nobody left to fight", unit->name);
    } else {
        struct melee *melee = UMP_ASK(play, melee, unit, target);
        ump_choose_row(play, &melee->attacker, fighter(play, unit));
        ump_choose_row(play, &melee->defender, fighter(play, target));
        melee->attackers = attackers;
        melee->defenders = ump_given_or(defenders, ump_min(attackers, target->strength));
        melee->impetus = charged && traits(unit)->impetus;
        struct losses losses = UMP_RULE(play, melee);
        ump_lose(play, unit, losses.attacker_losses);
        ump_lose(play, target, losses.defender_losses);
    }
    traits(unit)->fought = traits(target)->fought = true;
    ump_grant_meet(play, unit, target);
    ump_grant_end_charge(unit);
    ump_grant_count_losses(play, unit);
    ump_grant_count_losses(play, target);
    if (!is_fighting(play, unit) || !is_fighting(play, target)) {
        ump_grant_part(unit);
        ump_grant_part(target);
    }
}

ump_next ump_grant_order_melee(ump_play *play)
{
    const struct melee *given = UMP_PASSED(play, melee);
    ump_unit *unit = play->unit;
    ump_unit *target = play->target;
    if (!ump_grant_require_fighting(play))
        return UMP_DONE;
    if (play->board && !ump_grant_touch(play, unit, target))
        ump_out_of_turn(play, "Charging", "%s is not in contact with %s", unit->name, target->name);
    if (!ump_grant_has_charged(play, unit, target)) {
        if (ump_grant_has_charged(play, target, unit))
            ump_out_of_turn(play, ump_reading(play, "Charging"), "%s charged, and is the attacker",
                            target->name);
        else if (is_horse_against_foot(play, unit, target) && traits(unit)->engaged == ENGAGED_NO)
            ump_grant_demand_charge(play, unit, target);
        if (traits(unit)->fought)
            ump_out_of_turn(play, ump_house_rule, "%s has fought this turn", unit->name);
    }
    if (given->attackers > unit->strength || given->defenders > target->strength)
        ump_out_of_turn(play, NULL, "that is more men than the unit has");
    if (!ump_stopped(play))
        fight(play, unit, target);
    return UMP_DONE;
}

/* Charges come first, and then each unit in contact that has not yet fought. */
void ump_grant_fight_all(ump_play *play)
{
    UMP_EACH_UNIT(unit, play) {
        ump_unit *target = ump_grant_target(play, unit);
        if (traits(unit)->charge == CHARGE_HOME && target && ump_grant_touch(play, unit, target))
            fight(play, unit, target);
    }
    UMP_EACH_UNIT(unit, play)
        UMP_EACH_ENEMY(target, play, unit, 0)
            if (!traits(unit)->fought && ump_grant_touch(play, unit, target))
                fight(play, unit, target);
}
