/* Supports, charges, retreats and prisoners: sections 4 and 6. */
#include "game.h"

static bool is_free_to_fight(ump_play *play, const ump_unit *unit)
{
    return !traits(unit)->fought && ump_given(OF_TYPE(play, kills_on, unit));
}

/* Contact must be fought (4.6). */
static bool must_attack(ump_play *play, const ump_unit *unit)
{
    return ump_is_active(play, unit) && ump_on_map(unit) &&
           ump_morschauser_contact(play, unit->side, unit->at) && is_free_to_fight(play, unit);
}

/* The best fighter is preferred, so that the others support it. */
void ump_morschauser_owe_attack(ump_play *play, ump_unit *unit)
{
    enum { BEYOND_ANY_THROW = 100 };
    if (play->now.phase != MELEE_PHASE || !must_attack(play, unit))
        return;
    UMP_EACH_ENEMY(enemy, play, unit, 1)
        if (ump_blocks_apart(unit->at, enemy->at) == 1)
            ump_owe(play, BEYOND_ANY_THROW - OF_TYPE(play, kills_on, unit), MELEE, unit, enemy);
}

static bool attacks_lapse(ump_play *play, const ump_unit *unit)
{
    UMP_EACH_ENEMY(enemy, play, unit, 1)
        if (ump_blocks_apart(unit->at, enemy->at) == 1 &&
            !ump_order_lapses(play, MELEE, unit, enemy))
            return false;
    return true;
}

void ump_morschauser_require_attacks(ump_play *play)
{
    UMP_EACH_UNIT(unit, play)
        if (must_attack(play, unit) && !attacks_lapse(play, unit))
            ump_out_of_turn(play, ump_reading(play, "4.6"), "%s is in contact, and must attack",
                            unit->name);
}

static bool has_ridden(ump_play *play, const ump_unit *unit)
{
    return traits(unit)->moved && !traits(unit)->turned && OF_TYPE(play, charges, unit);
}

static int riders_beside(ump_play *play, const ump_unit *unit, int hand)
{
    int count = 0;
    while ((unit = ump_morschauser_beside(play, unit, hand)) && has_ridden(play, unit))
        count++;
    return count;
}

/* Lines are judged before any melee, since the first results would break them up. */
void ump_morschauser_mark_charges(ump_play *play)
{
    UMP_EACH_UNIT(unit, play) {
        if (!ump_is_active(play, unit) || !ump_on_map(unit) || !has_ridden(play, unit))
            continue;
        int line = 1 + riders_beside(play, unit, QUARTER) + riders_beside(play, unit, -QUARTER);
        traits(unit)->charging = line >= UMP_FIGURE(play, melee_charge_units);
    }
}

/* The friends of the first unit named that touch its opponent (4.2), and are free to fight. With no
 * board, they are the units named after it. */
static ump_group find_supports(ump_play *play, const ump_group *named, const ump_unit *opponent)
{
    ump_group supports = {0};
    for (int heading = 0; play->board && heading < FULL_CIRCLE; heading += QUARTER) {
        ump_place place = ump_ahead(play->board, opponent->at, heading, 1);
        ump_unit *friend = ump_morschauser_troops_at(play, place, named->units[0]->side);
        if (friend && friend != named->units[0] && is_free_to_fight(play, friend))
            ump_join(&supports, friend);
    }
    for (int i = 1; !play->board && i < named->count; i++) {
        if (!is_free_to_fight(play, named->units[i]))
            ump_out_of_turn(play, ump_reading(play, "4.2"),
                            "%s has no support to give in this move", named->units[i]->name);
        ump_join(&supports, named->units[i]);
    }
    return supports;
}

/* Each support fights once in a move. The game itself brings no more than the rules allow. */
static int lend_support(ump_play *play, const ump_unit *unit, ump_group supports)
{
    if (supports.count && play->board)
        supports.count = ump_min(supports.count, UMP_FIGURE(play, melee_most_supports));
    UMP_EACH_OF(support, &supports)
        traits(support)->fought = true;
    if (supports.count)
        UMP_EXPLAIN(play, unit == play->unit ? "4.2" : ump_reading(play, "4.5"),
                    "%s has %d {support|supports}: %s", unit->name, supports.count,
                    ump_group_names(play, &supports));
    return supports.count;
}

static void describe_supports(ump_play *play, struct melee *melee)
{
    ump_group supports = find_supports(play, &play->units, play->target);
    melee->square = ump_morschauser_charge_square(play, &supports);
    /* There is no throw to support, so men on foot have their own attack still to make. */
    if (melee->square && OF_TYPE(play, horse, play->unit))
        return;
    melee->attacker_supports = lend_support(play, play->unit, supports);
    if (play->board || !melee->square) /* or else the other targets are the rest of the square */
        melee->defender_supports =
            lend_support(play, play->target, find_supports(play, &play->targets, play->unit));
}

/* One side of a melee. Its rear is straight away from its opponent. */
struct fighter {
    ump_unit *unit;
    ump_place stood, back;
    int rear;
};

/* A prisoner goes behind his captor, to the first open square (4.4.b), or else off the board. */
static void take_prisoner(ump_play *play, ump_unit *unit, const struct fighter *captor)
{
    unit->state = UMP_SURRENDERS;
    ump_put(play, unit, UMP_NOWHERE);
    for (int behind = UMP_FIGURE(play, melee_falls_back); play->board && behind < UMP_WIDEST_GRID;
         behind++) {
        ump_place place = ump_ahead(play->board, captor->stood, captor->rear, behind);
        if (ump_morschauser_is_open(play, place)) {
            ump_put(play, unit, place);
            ump_announce(play, "%s is held on %s", unit->name, ump_place_name(play, place));
            return;
        }
    }
}

static void suffer(ump_play *play, int state, const struct fighter *fighter,
                   const struct fighter *opponent)
{
    ump_unit *unit = fighter->unit;
    if (state == UMP_ELIMINATED) {
        ump_lose(play, unit, unit->strength);
    } else if (state == UMP_SURRENDERS) {
        take_prisoner(play, unit, opponent);
    } else if (state == UMP_RETREATS) {
        ump_morschauser_fall_back(play, unit, fighter->back);
        if (play->board)
            unit->facing = fighter->rear;
    }
}

ump_next ump_morschauser_order_melee(ump_play *play)
{
    struct fighter attacker = {play->unit, play->unit->at, UMP_NOWHERE, 0};
    struct fighter defender = {play->target, play->target->at, UMP_NOWHERE, 0};
    if (!ump_is_active(play, attacker.unit))
        ump_out_of_turn(play, ump_reading(play, "7.4"), "it is for %s to attack",
                        play->sides[play->now.active]);
    if (traits(attacker.unit)->fought)
        ump_out_of_turn(play, ump_reading(play, "4.2"), "%s has fought in this move",
                        attacker.unit->name);
    if (!ump_morschauser_require_fielded(play))
        return UMP_DONE;

    int squares = UMP_FIGURE(play, melee_falls_back);
    struct melee *melee = UMP_ASK(play, melee, attacker.unit, defender.unit);
    melee->attacker = traits(attacker.unit)->type;
    melee->defender = traits(defender.unit)->type;
    if (play->board) {
        if (play->units.count > 1 || play->targets.count > 1)
            return ump_malformed(
                play, "names one unit a side on a board, where the game finds the supports");
        if (ump_blocks_apart(attacker.stood, defender.stood) != 1)
            return ump_refuse(play, "4.1", "%s does not touch %s on a rank or file",
                              attacker.unit->name, defender.unit->name);
        defender.rear = ump_straight_to(play->board, attacker.stood, defender.stood);
        attacker.rear = ump_turned(defender.rear, ABOUT);
        attacker.back = ump_morschauser_way_back(play, attacker.stood, attacker.rear, squares);
        defender.back = ump_morschauser_way_back(play, defender.stood, defender.rear, squares);
        melee->charging = traits(attacker.unit)->charging && defender.rear == front(attacker.unit);
        melee->attacker_blocked = !ump_is_place(attacker.back);
        melee->defender_blocked = !ump_is_place(defender.back);
    }
    describe_supports(play, melee);
    ump_let_lapse_once_thrown(play);
    struct fates fates = UMP_RULE(play, melee);
    traits(attacker.unit)->fought = true;
    suffer(play, fates.attacker_state, &attacker, &defender);
    suffer(play, fates.defender_state, &defender, &attacker);
    return UMP_DONE;
}
