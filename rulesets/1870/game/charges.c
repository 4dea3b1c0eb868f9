/* Step 4: melee, from one side of a sector or from several. */
#include "game.h"

bool ump_1870_faces(const ump_board *board, const ump_unit *unit, ump_place place)
{
    return ump_is_placed(unit) && unit->facing % 90 == 0 &&
           ump_same_place(ump_ahead(board, unit->at, unit->facing, 1), place);
}

static bool is_beside_troops(const ump_unit *general, const ump_group *attackers)
{
    UMP_EACH_OF(unit, attackers)
        if (!is_a(unit, GENERAL) && ump_same_place(unit->at, general->at))
            return true;
    return false;
}

static void check_attackers(ump_turn *turn, const ump_group *attackers, const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    ump_1870_await_retreats(turn);
    if (attackers->units[0]->side != position->active)
        ump_out_of_turn(turn, "Sequence of a turn", "the option to charge is with %s",
                        position->sides[position->active]);
    UMP_EACH_OF(unit, attackers) {
        if (!ump_require_placed(turn, unit))
            return;
        if (traits(unit)->attacked)
            ump_out_of_turn(turn, "Part IV", "%s has attacked once this turn", unit->name);
        if (unit->state == UMP_ROUTED)
            ump_out_of_turn(turn, ump_house_rule, "%s has routed this turn", unit->name);
        if (is_a(unit, GENERAL) && !is_beside_troops(unit, attackers))
            ump_forbid(turn, ump_our_reading(turn, "Part IV"),
                       "%s is with none of the troops that attack", unit->name);
        if (position->board && !is_a(unit, GENERAL) &&
            !ump_1870_faces(position->board, unit, target->at))
            ump_forbid(turn, "Part IV", "%s can attack only the adjacent sector that it faces",
                       unit->name);
    }
}

/* What is counted of one side. */
struct tally {
    int troops, crews, officers, general;
    int type; /* infantry if there is any, and otherwise a crew before cavalry */
};

static void count(struct tally *tally, const ump_unit *unit, int troops)
{
    tally->general |= is_a(unit, GENERAL);
    if (!troops)
        return;
    if (!tally->troops || is_a(unit, INFANTRY) || tally->type == CAVALRY)
        tally->type = traits(unit)->type;
    tally->troops += troops;
    tally->crews += is_a(unit, ARTILLERY);
    tally->officers += traits(unit)->officer;
}

static void give_attack(ump_turn *turn, const struct rules *rules, const ump_group *attackers)
{
    struct tally tally = {0};
    int by_side[4] = {0}; /* one sector lies on each side of the target */
    int value = 0;
    UMP_EACH_OF(unit, attackers) {
        int troops = ump_1870_in_ranks(turn, rules, unit, ump_figure(turn, rules->melee_ranks));
        count(&tally, unit, troops);
        if (!troops)
            continue;
        int alone = 0;
        int *sector = ump_position_of(turn)->board ? &by_side[unit->facing / 90 % 4] : &alone;
        int adds = ump_min(troops * ump_cell(turn, rules->troops_attack, traits(unit)->type),
                           ump_figure(turn, rules->melee_most_attack) - *sector);
        UMP_SAY(turn, ump_by_cell(turn, rules->troops_attack, traits(unit)->type),
                "%s has %d {troop|troops} in the ranks that fight, worth %d", unit->name, troops,
                adds);
        *sector += adds;
        value += adds;
    }
    if (!tally.troops)
        ump_forbid(turn, ump_by_figure(turn, rules->melee_ranks),
                   "none of those troops is in the ranks that fight");
    ump_give(turn, "attackers", tally.troops);
    ump_give(turn, "attacker", tally.type);
    ump_give(turn, "attacker_officers", tally.officers);
    ump_give(turn, "attacker_general", tally.general);
    if (!ump_given(ump_passed(turn, "attackers")) &&
        value != tally.troops * ump_cell(turn, rules->troops_attack, tally.type))
        ump_give(turn, "attack_value", value);
}

static void give_defence(ump_turn *turn, const struct rules *rules, const ump_group *defenders)
{
    struct tally tally = {0};
    int formation = LINE;
    UMP_EACH_OF(unit, defenders) {
        count(&tally, unit, ump_1870_trays(turn, rules, unit));
        if (is_a(unit, INFANTRY))
            formation = traits(unit)->formation;
    }
    ump_give(turn, "defenders", tally.troops);
    ump_give(turn, "defender", tally.type);
    ump_give(turn, "defender_crews", tally.type == INFANTRY ? tally.crews : 0);
    ump_give(turn, "formation", formation);
    ump_give(turn, "defender_officers", tally.officers);
    ump_give(turn, "defender_general", tally.general);
}

/* Returns the sides from which the attack comes, with a bit for each 90 degrees. */
static int give_sides(ump_turn *turn, const ump_group *attackers, const ump_unit *target)
{
    static const char *const names[] = {"front", "flank", "rear"};
    int threats = 0;
    int front = target->facing / 90 * 90;
    UMP_EACH_OF(unit, attackers) {
        int from = ump_turned(unit->facing, 180);
        if (is_a(unit, GENERAL) || threats >> from / 90 & 1)
            continue;
        threats |= 1 << from / 90;
        int side = ump_angle(from, front) / 90;
        UMP_SAY(turn, "Formations", "The attack from %s falls on the %s",
                ump_place_name(turn, unit->at), names[side]);
        ump_give(turn, "from", side);
    }
    ump_give(turn, "close_country",
             (ump_terrain(ump_position_of(turn)->board, target->at) & (WOODS | TOWN)) != 0);
    return threats;
}

/* The whole sector goes, whether or not all of it fought. */
static void give_way(ump_turn *turn, ump_unit *unit, int state, int sectors, int threats)
{
    if (!ump_in_play(unit) || state == UMP_HOLDS)
        return;
    if (state >= UMP_SURRENDERS) { /* only by the umpire's word or his own table */
        ump_announce(turn, "%s %s", unit->name,
                     state == UMP_ELIMINATED ? "is wiped out" : "surrenders");
        unit->at = UMP_NOWHERE;
        unit->state = state;
        ump_lose(unit, state == UMP_ELIMINATED ? unit->strength : 0);
        return;
    }
    unit->state = ump_max(unit->state, state);
    if (sectors)
        ump_announce(turn, "%s must %s %d {sector|sectors}", unit->name,
                     state == UMP_ROUTED ? "rout" : "go back", sectors);
    else
        ump_announce(turn, "%s is beaten", unit->name);
    if (ump_is_placed(unit)) {
        traits(unit)->goes_back = ump_min(sectors, 4);
        traits(unit)->threats = sectors ? threats : 0;
    }
    if (state == UMP_ROUTED && has_gun(unit, DEPLOYED)) {
        traits(unit)->gun = ABANDONED;
        ump_announce(turn, "%s abandons its gun", unit->name);
    }
}

static void take_result(ump_turn *turn, const ump_group *body, int losses, int state, int sectors,
                        int threats)
{
    ump_1870_mark_losses(turn, body, losses);
    UMP_EACH_OF(unit, body) {
        if (traits(unit)->killed)
            ump_announce(turn, "%s loses %d {man|men}", unit->name, traits(unit)->killed);
        ump_1870_remove_losses(turn, unit);
    }
    UMP_EACH_OF(unit, body)
        give_way(turn, unit, state, sectors, threats);
}

static ump_group with_their_sectors(ump_turn *turn, ump_group named)
{
    ump_group all = named;
    for (int i = 0; i < named.count; i++) {
        ump_group sector = ump_1870_sector(turn, named.units[i]);
        UMP_EACH_OF(unit, &sector)
            ump_join(&all, unit);
    }
    return all;
}

static ump_next melee(ump_turn *turn, const struct rules *rules)
{
    const ump_order *order = ump_order_of(turn);
    ump_unit *target = ump_1870_target(turn);
    if (!target)
        return UMP_DONE;
    ump_group attackers = ump_group_of(order->units, order->unit_count);
    ump_group defenders = ump_group_of(order->targets, order->target_count);
    ump_join(&defenders, target);
    UMP_EACH_OF(unit, &defenders)
        if (!ump_same_place(unit->at, target->at))
            return ump_forbid(turn, "Part IV", "a melee is against one sector");
    defenders = with_their_sectors(turn, defenders);
    check_attackers(turn, &attackers, target);
    if (ump_stopped(turn))
        return UMP_DONE;

    ump_ask(turn, "melee", order->units[0], target);
    give_attack(turn, rules, &attackers);
    give_defence(turn, rules, &defenders);
    int threats = ump_position_of(turn)->board ? give_sides(turn, &attackers, target) : 0;
    /* The ruling does not know how many men there are, and would have the dead run away. */
    ump_consult(turn);
    ump_announce(turn, "%s attacks %s", order->units[0]->name, target->name);

    UMP_EACH_OF(unit, &attackers)
        traits(unit)->attacked = true;
    attackers = with_their_sectors(turn, attackers);
    take_result(turn, &attackers, ump_ruled(turn, "attacker_losses"),
                ump_ruled(turn, "attacker_state"), ump_ruled(turn, "attacker_sectors"), 0);
    UMP_EACH_OF(unit, &attackers)
        if (traits(unit)->goes_back && ump_is_placed(unit))
            traits(unit)->threats =
                1 << ump_bearing(ump_position_of(turn)->board, unit->at, target->at, 90) / 90;
    take_result(turn, &defenders, ump_ruled(turn, "defender_losses"),
                ump_ruled(turn, "defender_state"), ump_ruled(turn, "defender_sectors"), threats);
    return UMP_DONE;
}

UMP_ORDER(ump_1870_order_melee, "melee", melee);
