/* Steps 2 and 3: fire is declared, then thrown, and the losses come off together at the end. */
#include "game.h"

#include <stddef.h>

UMP_RECORD(aim, troops);
UMP_RECORD(share, men);

enum { ALL_FIRST, BY_SECTOR };

/* Each holds a target's place in the roster, from 1. */
static int *aims(const ump_unit *unit)
{
    return (int *)unit->traits + offsetof(struct traits, aim1) / sizeof(int);
}

static bool in_sector_of(const ump_unit *unit, const ump_unit *other)
{
    return unit && (unit == other || ump_stands_at(unit, other->at));
}

int ump_1870_aimed(ump_turn *turn, const ump_unit *unit, const ump_unit *target)
{
    int troops = 0;
    for (int i = 0; i < MOST_AIMS; i++)
        troops += in_sector_of(ump_numbered(ump_position_of(turn), aims(unit)[i]), target);
    return troops;
}

int ump_1870_free_dice(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    int dice =
        is_a(unit, INFANTRY) ? ump_1870_in_ranks(turn, rules, unit, 1) : has_gun(unit, DEPLOYED);
    for (int i = 0; i < MOST_AIMS; i++)
        dice -= aims(unit)[i] != 0;
    return ump_max(dice - traits(unit)->fired, 0);
}

/* ---- Declaring ---- */

static void check_arm(ump_turn *turn, const ump_unit *firer, bool guns)
{
    if (!guns && !is_a(firer, INFANTRY))
        ump_forbid(turn, "Rifle fire", "only infantry fires rifles");
    if (guns && !has_gun(firer, DEPLOYED))
        ump_forbid(turn, ump_house_rule, "%s has no deployed gun", firer->name);
}

/* With no board the players may declare aloud, and the umpire enters their fire in any order. */
static void check_not_late(ump_turn *turn, const struct rules *rules, const ump_unit *firer,
                           const ump_unit *target, bool aloud)
{
    const ump_position *position = ump_position_of(turn);
    bool thrown = false;
    UMP_EACH_UNIT(unit, position)
        thrown |= traits(unit)->fired_at;
    if (traits(target)->fired_at && aloud)
        UMP_SAY(
            turn, ump_our_reading(turn, "Rifle fire"),
            "%s has been fired at, so this fire is taken to have been declared aloud beforehand",
            target->name);
    else if (traits(target)->fired_at)
        ump_out_of_turn(turn, fire_rule(turn, firer),
                        "no troops may be added once a sector has been fired at");
    else if (position->board && thrown && ump_figure(turn, rules->fire_declaration) == ALL_FIRST)
        ump_out_of_turn(turn, ump_by_figure(turn, rules->fire_declaration),
                        "all fire is declared with 'aim' before any is thrown");
}

/* A troop's one die is printed, but the width of a line is not, and nor is a gun's die. */
static const char *dice_rule(ump_turn *turn, const struct rules *rules, ump_unit *firer, int left)
{
    if (is_a(firer, ARTILLERY))
        return ump_house_rule;
    bool spent = left < ump_1870_in_ranks(turn, rules, firer, 1);
    return spent || traits(firer)->formation == COLUMN ? "Rifle fire"
                                                       : ump_by_figure(turn, rules->formation_line);
}

/* Returns the troops that fire: `troops`, or all that can if that is UMP_UNSET. */
static int declare(ump_turn *turn, const struct rules *rules, ump_unit *firer,
                   const ump_unit *target, int troops, bool aloud)
{
    int left = ump_1870_free_dice(turn, rules, firer);
    if (!left || troops > left)
        ump_out_of_turn(turn, dice_rule(turn, rules, firer, left),
                        "%s has %d {die|dice} left in its front rank", firer->name, left);
    check_not_late(turn, rules, firer, target, aloud);
    if (ump_given(troops))
        return troops;
    return left ? left : ump_max(ump_1870_in_ranks(turn, rules, firer, 1), 1);
}

static bool reaches(ump_turn *turn, const struct rules *rules, const ump_unit *firer, int range)
{
    if (is_a(firer, ARTILLERY))
        return ump_band(turn, rules->gun_ranges_up_to, range) >= 0;
    int weapon = ump_passed_or(turn, "weapon", traits(firer)->weapon);
    return ump_given(weapon) && ump_given(ump_1870_rifle_faces(turn, rules, weapon, range));
}

static const char *range_rule(ump_turn *turn, const struct rules *rules, const ump_unit *firer,
                              int range)
{
    if (is_a(firer, ARTILLERY))
        return ump_by_cell(turn, rules->gun_ranges_up_to, ump_rows(rules->gun_ranges_up_to) - 1);
    int weapon = traits(firer)->weapon;
    return ump_given(weapon) ? ump_by_cell(turn, ump_1870_rifle_band(rules, range), weapon) : NULL;
}

static ump_next aim(ump_turn *turn, const struct rules *rules, const struct aim *aim)
{
    const ump_position *position = ump_position_of(turn);
    ump_unit *firer = ump_order_of(turn)->units[0];
    const ump_unit *target = ump_1870_target(turn);
    if (!target || !ump_require_placed(turn, firer))
        return UMP_DONE;
    check_arm(turn, firer, position->phase == ARTILLERY_STEP);
    int troops = declare(turn, rules, firer, target, aim->troops, false);
    if (position->board && !ump_stopped(turn)) {
        int range = ump_range(position->board, firer->at, target->at);
        if (!reaches(turn, rules, firer, range))
            return ump_forbid(turn, range_rule(turn, rules, firer, range),
                              "%s cannot fire at %d {sector|sectors}", firer->name, range);
        ump_1870_check_sight(turn, firer, target);
        if (!ump_stopped(turn) && !ump_1870_sees(position, firer, target))
            ump_warn(turn, "'next' will let this fire lapse. Throw it yourself, with 'anyway'");
    }
    UMP_SAY(turn, fire_rule(turn, firer), "Fire is declared beforehand, and %s",
            position->board ? "'next' throws what is outstanding"
                            : "is thrown before the step ends");
    ump_announce(turn, "%s aims %d {die|dice} at %s", firer->name, troops, target->name);
    for (int i = 0; i < MOST_AIMS && troops; i++)
        if (!aims(firer)[i]) {
            aims(firer)[i] = ump_number_of(position, target);
            troops--;
        }
    return troops
               ? ump_forbid(turn, ump_our_reading(turn, "Formations"), "no front rank is that wide")
               : UMP_DONE;
}

/* ---- Throwing ---- */

/* Takes up what was declared at the target's sector. */
static int take_aims(ump_turn *turn, ump_unit *firer, const ump_unit *target)
{
    int troops = ump_1870_aimed(turn, firer, target);
    for (int i = 0; i < MOST_AIMS; i++)
        if (in_sector_of(ump_numbered(ump_position_of(turn), aims(firer)[i]), target))
            aims(firer)[i] = 0;
    return troops;
}

static void throw_at(ump_turn *turn, ump_unit *firer, ump_unit *target, int troops)
{
    bool on_board = ump_position_of(turn)->board;
    if (on_board) {
        ump_1870_check_sight(turn, firer, target);
        UMP_SAY(turn, ump_our_reading(turn, "Rifle fire"), "From %s at %s, with %d {die|dice}",
                ump_place_name(turn, firer->at), ump_place_name(turn, target->at), troops);
    }
    ump_ask(turn, is_a(firer, ARTILLERY) ? "artillery" : "fire", firer, target);
    if (!is_a(firer, ARTILLERY))
        ump_give(turn, "weapon", traits(firer)->weapon);
    ump_give(turn, "attackers", troops);
    ump_give(turn, "target", traits(target)->type);
    if (on_board)
        ump_1870_give_ground(turn, firer, target);
    ump_rule(turn);

    ump_group sector = ump_1870_sector(turn, target);
    ump_1870_mark_losses(turn, &sector, ump_ruled(turn, "defender_losses"));
    UMP_EACH_OF(unit, &sector)
        traits(unit)->fired_at = true;
    traits(firer)->fired = ump_min(traits(firer)->fired + troops, MOST_AIMS);
}

static void lapse(ump_turn *turn, const ump_unit *firer, const ump_unit *target, const char *why)
{
    UMP_SAY(turn, ump_our_reading(turn, "Rifle fire"),
            "Declared fire that proves impossible is lost");
    ump_announce(turn, "The fire of %s at %s lapses: %s", firer->name, target->name, why);
}

static ump_next shoot(ump_turn *turn, const struct rules *rules, bool guns)
{
    ump_unit *firer = ump_order_of(turn)->units[0];
    ump_unit *target = ump_1870_target(turn);
    if (!target || !ump_require_placed(turn, firer))
        return UMP_DONE;
    check_arm(turn, firer, guns);
    int asked = ump_passed(turn, "attackers");
    int troops = take_aims(turn, firer, target);
    bool on_board = ump_position_of(turn)->board;
    int range = ump_passed(turn, "range");
    /* With no board, this is the first that the game hears of the range. */
    if (troops && !on_board && ump_given(range) && !reaches(turn, rules, firer, range)) {
        lapse(turn, firer, target, "it is out of range");
        traits(firer)->fired = ump_min(traits(firer)->fired + troops, MOST_AIMS);
        return UMP_DONE;
    }
    if (!troops)
        troops = declare(turn, rules, firer, target, asked, !on_board);
    else if (ump_given(asked) && asked != troops)
        ump_out_of_turn(turn, fire_rule(turn, firer), "%s declared %d {die|dice}", firer->name,
                        troops);
    throw_at(turn, firer, target, troops);
    UMP_SAY(turn, "Sequence of a turn",
            "Fire is simultaneous, so losses come off when the step ends");
    return UMP_DONE;
}

static ump_next fire(ump_turn *turn, const struct rules *rules)
{
    return shoot(turn, rules, false);
}

static ump_next bombard(ump_turn *turn, const struct rules *rules)
{
    return shoot(turn, rules, true);
}

static ump_next assign(ump_turn *turn, const struct rules *rules, const struct share *share)
{
    (void)rules;
    ump_unit *from = ump_order_of(turn)->units[0];
    ump_unit *to = ump_order_of(turn)->targets[0];
    if (from->side != to->side || !ump_same_place(from->at, to->at) || is_a(to, GENERAL))
        return ump_forbid(turn, ump_our_reading(turn, "Rifle fire"),
                          "losses stay among the troops of the sector that was fired at");
    int most = ump_max(ump_min(traits(from)->killed, to->strength - traits(to)->killed), 0);
    if (share->men > most)
        return ump_forbid(turn, NULL, "%s can take %d of the losses of %s", to->name, most,
                          from->name);
    traits(from)->killed -= share->men;
    traits(to)->killed += share->men;
    UMP_SAY(turn, ump_our_reading(turn, "Rifle fire"), "The owner shares out a sector's losses");
    ump_announce(turn, "%s takes %d of the losses of %s", to->name, share->men, from->name);
    return UMP_DONE;
}

/* Why declared fire cannot be thrown, or NULL. The umpire may have changed anything since. */
static const char *impediment(ump_turn *turn, const struct rules *rules, const ump_unit *firer,
                              const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    if (!ump_in_field(position, firer) || !ump_in_field(position, target))
        return "one of them has left the field";
    if (target->side == firer->side || is_a(target, GENERAL))
        return "it is no target";
    if (!is_a(firer, INFANTRY) && !has_gun(firer, DEPLOYED))
        return "it has nothing to fire";
    if (!position->board)
        return position->phase == (is_a(firer, INFANTRY) ? RIFLE_STEP : ARTILLERY_STEP)
                   ? NULL
                   : "this is not its step";
    if (!reaches(turn, rules, firer, ump_range(position->board, firer->at, target->at)))
        return "it is out of range";
    return ump_1870_sees(position, firer, target) ? NULL : "it has no line of fire";
}

static void throw_declared(ump_turn *turn, const struct rules *rules, ump_unit *firer)
{
    for (int i = 0; i < MOST_AIMS; i++) {
        ump_unit *target = ump_numbered(ump_position_of(turn), aims(firer)[i]);
        if (!target)
            continue;
        const char *why = impediment(turn, rules, firer, target);
        int troops = take_aims(turn, firer, target);
        if (why)
            lapse(turn, firer, target, why);
        else if (ump_position_of(turn)->board)
            throw_at(turn, firer, target, troops);
        else
            ump_out_of_turn(turn, ump_our_reading(turn, "Rifle fire"), "%s has yet to fire at %s",
                            firer->name, target->name);
    }
}

void ump_1870_end_fire(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    for (int later = 0; later < 2; later++)
        UMP_EACH_UNIT(unit, position)
            if ((unit->side != first_mover(position)) == later)
                throw_declared(turn, rules, unit);
    UMP_EACH_UNIT(unit, position) {
        ump_1870_remove_losses(turn, unit);
        traits(unit)->fired = traits(unit)->fired_at = 0;
        for (int i = 0; i < MOST_AIMS; i++)
            aims(unit)[i] = 0;
    }
}

UMP_ORDER_WITH(ump_1870_order_aim, "aim", aim, aim);
UMP_ORDER(ump_1870_order_fire, "fire", fire);
UMP_ORDER(ump_1870_order_bombard, "bombard", bombard);
UMP_ORDER_WITH(ump_1870_order_assign, "assign", assign, share);
