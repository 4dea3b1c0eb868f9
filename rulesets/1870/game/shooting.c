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

/* ---- Sight and cover ---- */

static bool is_obstacle(const ump_position *position, ump_place place)
{
    return ump_terrain(position->board, place) & (WOODS | HILL | BUILDING) ||
           ump_unit_at(position, place);
}

enum sight { BLOCKED, OVER_WALL, CLEAR };

/* Since a wood blocks, fire reaches only its first sector. A wall beside the firer is ignored. */
static enum sight sight_along(const ump_position *position, ump_place from, ump_place to, int side,
                              ump_place *obstacle)
{
    ump_place cells[UMP_LONGEST_TRACE];
    int last = ump_trace(position->board, from, to, side, cells) - 1;
    enum sight sight = CLEAR;
    for (int i = 1; i < last; i++) {
        if (is_obstacle(position, cells[i])) {
            *obstacle = cells[i];
            return BLOCKED;
        }
        if (ump_edge_between(position->board, cells[i], cells[i + 1]) & WALL)
            sight = OVER_WALL;
    }
    return sight;
}

/* Forbids a shot that is out of arc or sight. Through a corner, the firer has the better line. */
static enum sight take_sight(ump_turn *turn, const ump_unit *firer, const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    if (!ump_in_arc(position->board, firer->at, firer->facing, target->at))
        ump_out_of_turn(turn, "Rifle fire", "%s is not in front of %s", target->name, firer->name);
    if (ump_range(position->board, firer->at, target->at) <= 1)
        return CLEAR;
    ump_place obstacle = UMP_NOWHERE;
    enum sight left = sight_along(position, firer->at, target->at, 0, &obstacle);
    enum sight right = sight_along(position, firer->at, target->at, 1, &obstacle);
    if (left == BLOCKED && right == BLOCKED)
        ump_out_of_turn(turn, "Rifle fire", "the line of sight is blocked at %s",
                        ump_place_name(turn, obstacle));
    return left > right ? left : right;
}

static void give_ground(ump_turn *turn, const ump_unit *firer, const ump_unit *target,
                        enum sight sight)
{
    const ump_board *board = ump_position_of(turn)->board;
    unsigned terrain = ump_terrain(board, target->at);
    ump_give(turn, "range", ump_max(ump_range(board, firer->at, target->at), 1));
    if (terrain & WOODS)
        ump_give_name(turn, "cover", "woods");
    if (terrain & HILL)
        ump_give_name(turn, "cover", "hill");
    if (terrain & TOWN)
        ump_give_name(turn, "cover", "town");
    if (terrain & BUILDING)
        ump_give_name(turn, "cover", "building");
    if (sight == OVER_WALL)
        ump_give_name(turn, "cover", "wall");
}

/* ---- Declaring ---- */

static void check_arm(ump_turn *turn, const ump_unit *firer, bool guns)
{
    if (!guns && !is_a(firer, INFANTRY))
        ump_forbid(turn, "Rifle fire", "only infantry fires rifles");
    if (guns && !has_gun(firer, DEPLOYED))
        ump_forbid(turn, "Sequence of a turn", "%s has no deployed gun", firer->name);
}

/* With no board the players declare aloud, and the umpire enters the fire in any order. */
static void check_not_late(ump_turn *turn, const struct rules *rules, const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    bool thrown = false;
    UMP_EACH_UNIT(unit, position)
        thrown |= traits(unit)->fired_at;
    if (!position->board || !thrown)
        return;
    if (traits(target)->fired_at)
        ump_out_of_turn(turn, "Rifle fire",
                        "no troops may be added once a sector has been fired at");
    else if (ump_figure(turn, rules->fire_declaration) == ALL_FIRST)
        ump_out_of_turn(turn, "Rifle fire", "all fire is declared with 'aim' before any is thrown");
}

/* Returns the troops that fire: `troops`, or all that can if that is UMP_UNSET. */
static int declare(ump_turn *turn, const struct rules *rules, ump_unit *firer,
                   const ump_unit *target, int troops)
{
    int left = ump_1870_free_dice(turn, rules, firer);
    if (!left || troops > left)
        ump_out_of_turn(turn, "Rifle fire", "%s has %d {die|dice} left in its front rank",
                        firer->name, left);
    check_not_late(turn, rules, target);
    if (ump_given(troops))
        return troops;
    return left ? left : ump_max(ump_1870_in_ranks(turn, rules, firer, 1), 1);
}

static bool reaches(ump_turn *turn, const struct rules *rules, const ump_unit *firer, int range)
{
    if (is_a(firer, ARTILLERY))
        return ump_band(turn, rules->gun_ranges_up_to, range) >= 0;
    return ump_given(traits(firer)->weapon) &&
           ump_given(ump_1870_rifle_faces(turn, rules, traits(firer)->weapon, range));
}

static ump_next aim(ump_turn *turn, const struct rules *rules, const struct aim *aim)
{
    const ump_position *position = ump_position_of(turn);
    ump_unit *firer = ump_order_of(turn)->units[0];
    const ump_unit *target = ump_1870_target(turn);
    if (!target || !ump_require_placed(turn, firer))
        return UMP_DONE;
    check_arm(turn, firer, position->phase == ARTILLERY_STEP);
    int troops = declare(turn, rules, firer, target, aim->troops);
    if (position->board) {
        int range = ump_range(position->board, firer->at, target->at);
        if (!reaches(turn, rules, firer, range))
            return ump_forbid(turn, "Rifle fire", "%s cannot fire at %d {sector|sectors}",
                              firer->name, range);
        take_sight(turn, firer, target);
    }
    UMP_SAY(turn, "Rifle fire",
            "Fire is declared beforehand, and 'next' throws what is outstanding");
    ump_announce(turn, "%s aims %d {die|dice} at %s", firer->name, troops, target->name);
    for (int i = 0; i < MOST_AIMS && troops; i++)
        if (!aims(firer)[i]) {
            aims(firer)[i] = ump_number_of(position, target);
            troops--;
        }
    return troops ? ump_forbid(turn, "Rifle fire", "no front rank is that wide") : UMP_DONE;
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
    enum sight sight = on_board ? take_sight(turn, firer, target) : CLEAR;
    if (on_board)
        UMP_SAY_READING(turn, "Rifle fire", "From %s at %s, with %d {die|dice}",
                        ump_place_name(turn, firer->at), ump_place_name(turn, target->at), troops);
    ump_ask(turn, is_a(firer, ARTILLERY) ? "artillery" : "fire", firer, target);
    if (!is_a(firer, ARTILLERY))
        ump_give(turn, "weapon", traits(firer)->weapon);
    ump_give(turn, "attackers", troops);
    ump_give(turn, "target", traits(target)->type);
    if (on_board)
        give_ground(turn, firer, target, sight);
    ump_rule(turn);

    ump_group sector = ump_1870_sector(turn, target);
    ump_1870_mark_losses(turn, &sector, ump_ruled(turn, "defender_losses"));
    UMP_EACH_OF(unit, &sector)
        traits(unit)->fired_at = true;
    traits(firer)->fired = ump_min(traits(firer)->fired + troops, MOST_AIMS);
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
    if (!troops)
        troops = declare(turn, rules, firer, target, asked);
    else if (ump_given(asked) && asked != troops)
        ump_out_of_turn(turn, "Rifle fire", "%s declared %d {die|dice}", firer->name, troops);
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
        return ump_forbid(turn, "Rifle fire",
                          "losses stay among the troops of the sector that was fired at");
    int most = ump_max(ump_min(traits(from)->killed, to->strength - traits(to)->killed), 0);
    if (share->men > most)
        return ump_forbid(turn, NULL, "%s can take %d of the losses of %s", to->name, most,
                          from->name);
    traits(from)->killed -= share->men;
    traits(to)->killed += share->men;
    UMP_SAY_READING(turn, "Rifle fire", "The owner shares out a sector's losses");
    ump_announce(turn, "%s takes %d of the losses of %s", to->name, share->men, from->name);
    return UMP_DONE;
}

static void throw_declared(ump_turn *turn, const struct rules *rules, ump_unit *firer)
{
    const ump_board *board = ump_position_of(turn)->board;
    for (int i = 0; i < MOST_AIMS; i++) {
        ump_unit *target = ump_numbered(ump_position_of(turn), aims(firer)[i]);
        if (!target || !ump_in_play(target) || is_a(target, GENERAL))
            continue;
        if (!board)
            ump_out_of_turn(turn, "Rifle fire", "%s has yet to fire at %s", firer->name,
                            target->name);
        /* The umpire may have moved either of them since. */
        else if (ump_is_placed(firer) && ump_is_placed(target) &&
                 reaches(turn, rules, firer, ump_range(board, firer->at, target->at)))
            throw_at(turn, firer, target, take_aims(turn, firer, target));
    }
}

void ump_1870_end_fire(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    for (int later = 0; later < 2; later++)
        UMP_EACH_UNIT(unit, position)
            if (ump_in_play(unit) && (unit->side != first_mover(position)) == later)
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
