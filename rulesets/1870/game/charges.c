/* Step 4: melee, from one side of a sector or from several. */
#include "game.h"

bool ump_1870_confronts(const ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    return unit->facing % 90 == 0 &&
           ump_same_place(ump_ahead(play->board, unit->at, unit->facing, 1), target->at);
}

static bool is_beside_troops(const ump_unit *general, const ump_group *attackers)
{
    UMP_EACH_OF(unit, attackers)
        if (!is_a(unit, GENERAL) && ump_same_place(unit->at, general->at))
            return true;
    return false;
}

static void check_attackers(ump_play *play, const ump_unit *target)
{
    ump_1870_await_retreats(play);
    if (!ump_is_active(play, play->unit))
        ump_out_of_turn(play, "Sequence of a turn", "the option to charge is with %s",
                        play->sides[play->now.active]);
    UMP_EACH_OF(unit, &play->units) {
        if (!ump_require_placed(play, unit))
            return;
        if (traits(unit)->attacked)
            ump_out_of_turn(play, "Part IV", "%s has attacked once this turn", unit->name);
        if (unit->state == UMP_ROUTED)
            ump_out_of_turn(play, ump_house_rule, "%s has routed this turn", unit->name);
        if (is_a(unit, GENERAL) && !is_beside_troops(unit, &play->units))
            ump_refuse(play, ump_reading(play, "Part IV"),
                       "%s is with none of the troops that attack", unit->name);
        if (play->board && !is_a(unit, GENERAL) && !ump_1870_confronts(play, unit, target))
            ump_refuse(play, "Part IV", "%s can attack only the adjacent sector that it faces",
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

static void count_attack(ump_play *play, struct melee *melee)
{
    struct tally tally = {0};
    int by_side[4] = {0}; /* one sector lies on each side of the target */
    int value = 0;
    UMP_EACH_OF(unit, &play->units) {
        int troops = ump_1870_in_ranks(play, unit, UMP_FIGURE(play, melee_ranks));
        count(&tally, unit, troops);
        if (!troops)
            continue;
        int alone = 0;
        int *sector = play->board ? &by_side[unit->facing / 90 % 4] : &alone;
        int adds = ump_min(troops * UMP_CELL(play, troops_attack, traits(unit)->type),
                           UMP_FIGURE(play, melee_most_attack) - *sector);
        UMP_EXPLAIN(play, UMP_BY_CELL(play, troops_attack, traits(unit)->type),
                    "%s has %d {troop|troops} in the ranks that fight, worth %d", unit->name,
                    troops, adds);
        *sector += adds;
        value += adds;
    }
    if (!tally.troops)
        ump_refuse(play, UMP_BY_FIGURE(play, melee_ranks),
                   "none of those troops is in the ranks that fight");
    melee->attackers = tally.troops;
    melee->attacker = tally.type;
    melee->attacker_officers = tally.officers;
    melee->attacker_general = tally.general;
    if (!ump_given(UMP_PASSED(play, melee)->attackers) &&
        value != tally.troops * UMP_CELL(play, troops_attack, tally.type))
        melee->attack_value = value;
}

static void count_defence(ump_play *play, struct melee *melee, const ump_group *defenders)
{
    struct tally tally = {0};
    int formation = LINE;
    UMP_EACH_OF(unit, defenders) {
        count(&tally, unit, ump_1870_trays(play, unit));
        if (is_a(unit, INFANTRY))
            formation = traits(unit)->formation;
    }
    melee->defenders = tally.troops;
    melee->defender = tally.type;
    melee->defender_crews = tally.type == INFANTRY ? tally.crews : 0;
    melee->formation = formation;
    melee->defender_officers = tally.officers;
    melee->defender_general = tally.general;
}

/* Returns the sides from which the attack comes, with a bit for each 90 degrees. */
static int find_sides(ump_play *play, struct melee *melee, const ump_unit *target)
{
    static const char *const names[] = {"front", "flank", "rear"};
    int threats = 0;
    int front = target->facing / 90 * 90;
    UMP_EACH_OF(unit, &play->units) {
        int from = ump_turned(unit->facing, 180);
        if (is_a(unit, GENERAL) || threats >> from / 90 & 1)
            continue;
        threats |= 1 << from / 90;
        int side = ump_angle(from, front) / 90;
        UMP_EXPLAIN(play, "Formations", "The attack from %s falls on the %s",
                    ump_place_name(play, unit->at), names[side]);
        ump_add_item(play, &melee->from, side);
    }
    melee->close_country = (ump_ground(play, target) & (WOODS | TOWN)) != 0;
    return threats;
}

/* The whole sector goes, whether or not all of it fought. */
static void give_way(ump_play *play, ump_unit *unit, int state, int sectors, int threats)
{
    if (!ump_in_play(unit) || state == UMP_HOLDS)
        return;
    if (state >= UMP_SURRENDERS) { /* only by the umpire's word or his own table */
        ump_announce(play, "%s %s", unit->name,
                     state == UMP_ELIMINATED ? "is wiped out" : "surrenders");
        ump_put(play, unit, UMP_NOWHERE);
        unit->state = state;
        ump_lose(play, unit, state == UMP_ELIMINATED ? unit->strength : 0);
        return;
    }
    unit->state = ump_max(unit->state, state);
    if (sectors)
        ump_announce(play, "%s must %s %d {sector|sectors}", unit->name,
                     state == UMP_ROUTED ? "rout" : "go back", sectors);
    else
        ump_announce(play, "%s is beaten", unit->name);
    if (ump_is_placed(unit)) {
        traits(unit)->goes_back = ump_min(sectors, 4);
        traits(unit)->threats = sectors ? threats : 0;
    }
    if (state == UMP_ROUTED && has_gun(unit, DEPLOYED)) {
        traits(unit)->gun = ABANDONED;
        ump_announce(play, "%s abandons its gun", unit->name);
    }
}

static void take_result(ump_play *play, const ump_group *body, int losses, int state, int sectors,
                        int threats)
{
    ump_1870_mark_losses(play, body, losses);
    UMP_EACH_OF(unit, body)
        ump_1870_take_kills(play, unit);
    UMP_EACH_OF(unit, body)
        give_way(play, unit, state, sectors, threats);
}

static ump_group with_their_sectors(ump_play *play, const ump_group *named)
{
    ump_group all = *named;
    UMP_EACH_OF(unit, named) {
        ump_group sector = ump_1870_sector(play, unit);
        UMP_EACH_OF(other, &sector)
            ump_join(&all, other);
    }
    return all;
}

static bool any_is_hidden(const ump_group *body)
{
    UMP_EACH_OF(unit, body)
        if (ump_is_hidden(unit))
            return true;
    return false;
}

static ump_unit *first_troops(const ump_group *body)
{
    UMP_EACH_OF(unit, body)
        if (!is_a(unit, GENERAL))
            return unit;
    return NULL;
}

ump_next ump_1870_order_melee(ump_play *play)
{
    ump_unit *target = ump_1870_target(play);
    if (!target)
        return UMP_DONE;
    ump_group defenders = play->targets;
    ump_join(&defenders, target);
    UMP_EACH_OF(unit, &defenders)
        if (!ump_same_place(unit->at, target->at))
            return ump_refuse(play, "Part IV", "a melee is against one sector");
    defenders = with_their_sectors(play, &defenders);
    check_attackers(play, target);
    if (ump_stopped(play))
        return UMP_DONE;
    ump_place sector = target->at;
    if (any_is_hidden(&defenders)) {
        defenders = ump_1870_turn_cards(play, &defenders);
        target = first_troops(&defenders);
    }
    const struct assault *assault = play->params;
    if (!target) {
        ump_1870_find_sector_empty(play, sector, assault->advance);
        return UMP_DONE;
    }
    if (assault->advance)
        ump_warn(play, "'advance' is ignored, since there are troops in that sector");

    struct melee *melee = UMP_ASK(play, melee, play->unit, target);
    count_attack(play, melee);
    count_defence(play, melee, &defenders);
    int threats = play->board ? find_sides(play, melee, target) : 0;
    /* The ruling does not know how many men there are, and would have the dead run away. */
    struct fates fates = UMP_CONSULT(play, melee);
    ump_announce(play, "%s attacks %s", play->unit->name, target->name);

    UMP_EACH_OF(unit, &play->units)
        traits(unit)->attacked = true;
    ump_group attackers = with_their_sectors(play, &play->units);
    if (any_is_hidden(&attackers))
        attackers = ump_1870_turn_cards(play, &attackers);
    take_result(play, &attackers, fates.attacker_losses, fates.attacker_state,
                fates.attacker_sectors, 0);
    UMP_EACH_OF(unit, &attackers)
        if (traits(unit)->goes_back && ump_is_placed(unit))
            traits(unit)->threats = 1 << ump_bearing(play->board, unit->at, target->at, 90) / 90;
    take_result(play, &defenders, fates.defender_losses, fates.defender_state,
                fates.defender_sectors, threats);
    return UMP_DONE;
}
