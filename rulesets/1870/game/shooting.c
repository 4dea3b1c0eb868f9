/* Steps 2 and 3: fire is declared, then thrown, and the losses come off together at the end. */
#include "game.h"

/* Each holds a target's place in the roster, from 1. */
static int *aims(const ump_unit *unit)
{
    return (int *)unit->traits + offsetof(struct traits, aim1) / sizeof(int);
}

int ump_1870_free_dice(ump_play *play, ump_unit *unit)
{
    int dice = is_a(unit, INFANTRY) ? ump_1870_in_ranks(play, unit, 1) : has_gun(unit, DEPLOYED);
    for (int i = 0; i < MOST_AIMS; i++)
        dice -= aims(unit)[i] != 0;
    return ump_max(dice - traits(unit)->fired, 0);
}

/* ---- Declaring ---- */

/* The order's target, or NULL if the order is refused. */
static ump_unit *target_for(ump_play *play, bool guns)
{
    ump_unit *target = ump_1870_target(play);
    ump_require_placed(play, play->unit);
    if (!guns && !is_a(play->unit, INFANTRY))
        ump_refuse(play, "Rifle fire", "only infantry fires rifles");
    if (guns && !has_gun(play->unit, DEPLOYED))
        ump_refuse(play, ump_house_rule, "%s has no deployed gun", play->unit->name);
    return ump_stopped(play) ? NULL : target;
}

static bool any_has_thrown(const ump_play *play)
{
    UMP_EACH_UNIT(unit, play)
        if (traits(unit)->fired_at)
            return true;
    return false;
}

/* With no board the players may declare aloud, and the umpire enters their fire in any order. */
static void check_not_late(ump_play *play, const ump_unit *target, bool aloud)
{
    if (traits(target)->fired_at && aloud)
        UMP_EXPLAIN(
            play, ump_reading(play, "Rifle fire"),
            "%s has been fired at, so this fire is taken to have been declared aloud beforehand",
            target->name);
    else if (traits(target)->fired_at)
        ump_out_of_turn(play, fire_rule(play, play->unit),
                        "no troops may be added once a sector has been fired at");
    else if (play->board && any_has_thrown(play) && UMP_FIGURE(play, fire_declaration) == ALL_FIRST)
        ump_out_of_turn(play, UMP_BY_FIGURE(play, fire_declaration),
                        "all fire is declared with 'aim' before any is thrown");
}

/* A troop's one die is printed, but the width of a line is not, and nor is a gun's die. */
static const char *dice_rule(ump_play *play, ump_unit *firer, int left)
{
    if (is_a(firer, ARTILLERY))
        return ump_house_rule;
    bool spent = left < ump_1870_in_ranks(play, firer, 1);
    return spent || traits(firer)->formation == COLUMN ? "Rifle fire"
                                                       : UMP_BY_FIGURE(play, formation_line);
}

/* Returns the troops that fire: `troops`, or all that can if that is UMP_UNSET. */
static int declare(ump_play *play, ump_unit *firer, const ump_unit *target, int troops, bool aloud)
{
    int left = ump_1870_free_dice(play, firer);
    if (!left || troops > left)
        ump_out_of_turn(play, dice_rule(play, firer, left),
                        "%s has %d {die|dice} left in its front rank", firer->name, left);
    check_not_late(play, target, aloud);
    if (ump_given(troops))
        return troops;
    return left ? left : ump_max(ump_1870_in_ranks(play, firer, 1), 1);
}

static bool reaches_by_figures(ump_play *play, const ump_unit *firer, int range)
{
    if (is_a(firer, ARTILLERY))
        return ump_band(play->run, play->rules->gun_ranges_up_to, range) >= 0;
    int weapon = ump_given_or(UMP_PASSED(play, fire)->weapon, traits(firer)->weapon);
    return ump_given(weapon) &&
           ump_given(ump_1870_rifle_faces(play->run, play->rules, weapon, range));
}

/* A script may lengthen a range. If it shortens one, the fire is declared and then lapses. */
bool ump_1870_reaches(ump_play *play, const ump_unit *firer, int range)
{
    if (reaches_by_figures(play, firer, range))
        return true;
    if (is_a(firer, ARTILLERY) && UMP_IS_SCRIPTED(play, artillery)) {
        UMP_ASK(play, artillery, firer, NULL)->range = range;
    } else if (is_a(firer, INFANTRY) && ump_given(traits(firer)->weapon) &&
               UMP_IS_SCRIPTED(play, fire)) {
        struct fire *fire = UMP_ASK(play, fire, firer, NULL);
        fire->weapon = traits(firer)->weapon;
        fire->attackers = 1;
        fire->range = range;
    } else {
        return false;
    }
    return !ump_is_forbidden(play);
}

static const char *range_rule(ump_play *play, const ump_unit *firer, int range)
{
    if (is_a(firer, ARTILLERY))
        return UMP_BY_CELL(play, gun_ranges_up_to, ump_rows(play->rules->gun_ranges_up_to) - 1);
    int weapon = traits(firer)->weapon;
    ump_key band = ump_1870_rifle_band(play->rules, range);
    return ump_given(weapon) ? ump_by_cell(play->run, band, weapon) : NULL;
}

ump_next ump_1870_order_aim(ump_play *play)
{
    const struct aim *aim = play->params;
    ump_unit *firer = play->unit;
    const ump_unit *target = target_for(play, play->now.phase == ARTILLERY_FIRE_STEP);
    if (!target)
        return UMP_DONE;
    int troops = declare(play, firer, target, aim->troops, false);
    if (play->board) {
        int range = ump_distance(play, firer, target);
        if (!ump_1870_reaches(play, firer, range))
            return ump_refuse(play, range_rule(play, firer, range),
                              "%s cannot fire at %d {sector|sectors}", firer->name, range);
        if (!ump_1870_check_sight(play, firer, target) && !ump_stopped(play))
            ump_warn(play, "'next' will let this fire lapse. Throw it yourself, with 'anyway'");
    }
    UMP_EXPLAIN(play, fire_rule(play, firer), "Fire is declared beforehand, and %s",
                play->board ? "'next' throws what is outstanding"
                            : "is thrown before the step ends");
    ump_announce(play, "%s aims %d {die|dice} at %s", firer->name, troops, target->name);
    for (int i = 0; i < MOST_AIMS && troops; i++)
        if (!aims(firer)[i]) {
            aims(firer)[i] = ump_number_of(play, target);
            troops--;
        }
    if (troops)
        ump_refuse(play, ump_reading(play, "Formations"), "no front rank is that wide");
    return UMP_DONE;
}

/* ---- Throwing ---- */

/* Takes up what was declared at the target's sector. */
static int take_aims(ump_play *play, ump_unit *firer, const ump_unit *target)
{
    int troops = 0;
    for (int i = 0; i < MOST_AIMS; i++) {
        const ump_unit *aimed_at = ump_numbered(play, aims(firer)[i]);
        if (aimed_at && (aimed_at == target || ump_stands_at(aimed_at, target->at))) {
            aims(firer)[i] = 0;
            troops++;
        }
    }
    return troops;
}

/* Returns the men killed. With no board, the umpire gives the range and the cover. */
static int rule_on_fire(ump_play *play, const ump_unit *firer, const ump_unit *target, int troops,
                        bool may_lapse)
{
    int range = play->board ? ump_max(ump_distance(play, firer, target), 1) : UMP_UNSET;
    if (is_a(firer, ARTILLERY)) {
        struct guns *guns = UMP_ASK(play, artillery, firer, target);
        guns->attackers = troops;
        guns->target = traits(target)->type;
        guns->range = range;
        ump_1870_find_cover(play, firer, target, &guns->cover);
        if (may_lapse)
            ump_let_lapse(play);
        return UMP_RULE(play, artillery).defender_losses;
    }
    struct fire *fire = UMP_ASK(play, fire, firer, target);
    fire->weapon = traits(firer)->weapon;
    fire->attackers = troops;
    fire->target = traits(target)->type;
    fire->range = range;
    ump_1870_find_cover(play, firer, target, &fire->cover);
    if (may_lapse)
        ump_let_lapse(play);
    return UMP_RULE(play, fire).defender_losses;
}

static void throw_at(ump_play *play, ump_unit *firer, ump_unit *target, int troops, bool may_lapse)
{
    if (play->board) {
        ump_1870_check_sight(play, firer, target);
        UMP_EXPLAIN(play, ump_reading(play, "Rifle fire"), "From %s at %s, with %d {die|dice}",
                    ump_place_name(play, firer->at), ump_place_name(play, target->at), troops);
    }
    ump_group sector = ump_1870_sector(play, target);
    ump_1870_mark_losses(play, &sector, rule_on_fire(play, firer, target, troops, may_lapse));
    ump_1870_explain_fire_at_cards(play, &sector);
    UMP_EACH_OF(unit, &sector)
        traits(unit)->fired_at |= !ump_has_lapsed(play);
    traits(firer)->fired = ump_min(traits(firer)->fired + troops, MOST_AIMS);
}

static void lapse(ump_play *play, const ump_unit *firer, const ump_unit *target, const char *why)
{
    UMP_EXPLAIN(play, ump_reading(play, "Rifle fire"),
                "Declared fire that proves impossible is lost");
    ump_announce(play, "The fire of %s at %s lapses: %s", firer->name, target->name, why);
}

/* `asked` and `range` are what the umpire gave, if anything. */
static ump_next shoot(ump_play *play, bool guns, int asked, int range)
{
    ump_unit *firer = play->unit;
    ump_unit *target = target_for(play, guns);
    if (!target)
        return UMP_DONE;
    int troops = take_aims(play, firer, target);
    /* With no board, this is the first that the game hears of the range. */
    if (troops && !play->board && ump_given(range) && !ump_1870_reaches(play, firer, range)) {
        lapse(play, firer, target, "it is out of range");
        traits(firer)->fired = ump_min(traits(firer)->fired + troops, MOST_AIMS);
        return UMP_DONE;
    }
    bool is_owed = troops && !play->board;
    if (!troops)
        troops = declare(play, firer, target, asked, !play->board);
    else if (ump_given(asked) && asked != troops)
        ump_out_of_turn(play, fire_rule(play, firer), "%s declared %d {die|dice}", firer->name,
                        troops);
    throw_at(play, firer, target, troops, is_owed);
    UMP_EXPLAIN(play, "Sequence of a turn",
                "Fire is simultaneous, so losses come off when the step ends");
    return UMP_DONE;
}

ump_next ump_1870_order_fire(ump_play *play)
{
    return shoot(play, false, UMP_PASSED(play, fire)->attackers, UMP_PASSED(play, fire)->range);
}

ump_next ump_1870_order_bombard(ump_play *play)
{
    const struct guns *passed = UMP_PASSED(play, artillery);
    return shoot(play, true, passed->attackers, passed->range);
}

ump_next ump_1870_order_assign(ump_play *play)
{
    const struct share *share = play->params;
    ump_unit *from = play->unit;
    ump_unit *to = play->target;
    if (from->side != to->side || !ump_same_place(from->at, to->at) || is_a(to, GENERAL))
        return ump_refuse(play, ump_reading(play, "Rifle fire"),
                          "losses stay among the troops of the sector that was fired at");
    int most = ump_max(ump_min(traits(from)->killed, to->strength - traits(to)->killed), 0);
    if (share->men > most)
        return ump_refuse(play, NULL, "%s can take %d of the losses of %s", to->name, most,
                          from->name);
    traits(from)->killed -= share->men;
    traits(to)->killed += share->men;
    UMP_EXPLAIN(play, ump_reading(play, "Rifle fire"), "The owner shares out a sector's losses");
    ump_announce(play, "%s takes %d of the losses of %s", to->name, share->men, from->name);
    return UMP_DONE;
}

/* Why declared fire cannot be thrown, or NULL. The umpire may have changed anything since. */
static const char *impediment(ump_play *play, const ump_unit *firer, const ump_unit *target)
{
    if (!ump_in_field(play, firer) || !ump_in_field(play, target))
        return "one of them has left the field";
    if (target->side == firer->side || is_a(target, GENERAL))
        return "it is no target";
    if (!is_a(firer, INFANTRY) && !has_gun(firer, DEPLOYED))
        return "it has nothing to fire";
    int its_step = is_a(firer, INFANTRY) ? RIFLE_FIRE_STEP : ARTILLERY_FIRE_STEP;
    if (!play->board)
        return play->now.phase == its_step ? NULL : "this is not its step";
    if (!ump_1870_reaches(play, firer, ump_distance(play, firer, target)))
        return "it is out of range";
    return ump_1870_sees(play, firer, target) ? NULL : "it has no line of fire";
}

static void throw_declared(ump_play *play, ump_unit *firer)
{
    for (int i = 0; i < MOST_AIMS; i++) {
        ump_unit *target = ump_numbered(play, aims(firer)[i]);
        if (!target)
            continue;
        const char *why = impediment(play, firer, target);
        int troops = take_aims(play, firer, target);
        if (why)
            lapse(play, firer, target, why);
        else if (play->board)
            throw_at(play, firer, target, troops, true);
        else
            ump_out_of_turn(play, ump_reading(play, "Rifle fire"), "%s has yet to fire at %s",
                            firer->name, target->name);
    }
}

void ump_1870_end_fire(ump_play *play)
{
    for (int later = 0; later < 2; later++)
        UMP_EACH_UNIT(unit, play)
            if ((unit->side != first_mover(play)) == later)
                throw_declared(play, unit);
    UMP_EACH_UNIT(unit, play) {
        struct traits *its = traits(unit);
        its->fired = its->fired_at = its->aim1 = its->aim2 = its->aim3 = its->aim4 = 0;
    }
}

/* With no board, `next` cannot throw what was declared, since it does not know the range. */
void ump_1870_owe_fire(ump_play *play, ump_unit *unit)
{
    const struct traits *its = traits(unit);
    UMP_EACH_ENEMY(enemy, play, unit, UMP_NO_CAP) {
        int number = ump_number_of(play, enemy);
        if (its->aim1 == number || its->aim2 == number || its->aim3 == number ||
            its->aim4 == number)
            ump_owe(play, 0, play->now.phase == ARTILLERY_FIRE_STEP ? BOMBARD : FIRE, unit, enemy);
    }
}
