/* Who may fire, at what range, and when the losses come off. */
#include "game.h"

UMP_RECORD(firing, moved);
UMP_RECORD(loading, shot);

static const char spent[] = "it has used its whole move";

const char *ump_grant_holds_fire(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                                 ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    const struct traits *own = traits(unit);
    if (own->fired)
        return "it has fired this turn";
    if (own->fording)
        return "it is fording";
    if (is_formed(rules, unit, COLUMN))
        return "it is in column";
    if (own->charge)
        return "it is charging";
    if (own->moved == FULLY)
        return spent;
    if (ump_grant_engaged(turn, unit))
        return "it is in a melee";
    if (ump_grant_engaged(turn, target))
        return "the target is in a melee";
    if (!position->board)
        return NULL;
    if (!ump_grant_faces(position->board, unit, target))
        return "the target is not to its front";
    UMP_EACH_UNIT(other, position)
        if (other != unit && other != target && ump_is_placed(other) &&
            ump_given(ump_meets(unit->at, target->at, ump_footprint_of(other), NULL)))
            return "another unit is in the way";
    return NULL;
}

bool ump_grant_in_cover(ump_turn *turn, const ump_unit *unit)
{
    const ump_board *board = ump_position_of(turn)->board;
    bool covered = board && ump_terrain(board, unit->at) & (WOODS | SCENIC);
    if (covered)
        UMP_SAY(turn, ump_house_rule, "%s has cover, in woods or scenic terrain", unit->name);
    return covered;
}

static void shoot(ump_turn *turn, ump_unit *unit, ump_unit *target, int range, bool cover)
{
    ump_give(turn, "range", range);
    ump_give(turn, "cover", cover);
    ump_give(turn, "defenders", target->strength);
    ump_rule(turn);
    traits(unit)->fired = true;
    int losses = ump_min(ump_ruled(turn, "defender_losses"), target->strength);
    if (ump_position_of(turn)->phase != SIMULTANEOUS_FIRE) {
        ump_lose(target, losses);
        return;
    }
    traits(target)->hits = ump_min(traits(target)->hits + losses, target->strength);
    UMP_SAY(turn, "Second draft", "The losses come off when both sides have fired");
}

void ump_grant_fire_volley(ump_turn *turn, ump_unit *unit, ump_unit *target, int range, bool cover)
{
    ump_ask(turn, "fire", unit, target);
    ump_give(turn, "weapon", traits(unit)->weapon);
    ump_give(turn, "attackers", unit->strength);
    ump_give(turn, "first_volley", !traits(unit)->first_volley_gone);
    shoot(turn, unit, target, range, cover);
    traits(unit)->first_volley_gone = true;
}

/* Checks that the order's unit may fire now, and returns the range if that is known. */
static int take_aim(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    if (!ump_grant_all_in_field(turn))
        return UMP_UNSET;
    if (position->phase != SIMULTANEOUS_FIRE && unit->side != position->active)
        ump_out_of_turn(turn, "Second draft", "the dice give this fire to %s",
                        position->sides[position->active]);
    const char *why = ump_grant_holds_fire(turn, rules, unit, target);
    /* The text has one limit of its own: a line that fires has a shorter move. */
    bool outmarched = why == spent && is_formed(rules, unit, LINE);
    if (why)
        ump_out_of_turn(turn, outmarched ? ump_our_reading(turn, "Movement") : ump_house_rule,
                        "%s cannot fire: %s", unit->name, why);
    int range = ump_passed(turn, "range");
    return ump_given(range) || !position->board ? range : ump_gap_between(unit, target);
}

static ump_next fire(ump_turn *turn, const struct rules *rules, const struct firing *given)
{
    ump_unit *unit = ump_order_of(turn)->units[0];
    ump_unit *target = ump_order_of(turn)->targets[0];
    if (!ump_given(traits(unit)->weapon) && !ump_given(ump_passed(turn, "weapon")))
        return ump_forbid(turn, ump_our_reading(turn, "Second draft"), "%s has no small arms%s",
                          unit->name, arm_of(rules, unit) == GUNS ? ". Use 'bombard'" : "");
    if (given->moved && !traits(unit)->moved)
        traits(unit)->moved = arm_of(rules, unit) == FOOT ? SLOWLY : FULLY;
    int range = take_aim(turn, rules, unit, target);
    if (ump_stopped(turn))
        return UMP_DONE;
    if (ump_passed(turn, "attackers") > unit->strength)
        ump_out_of_turn(turn, NULL, "%s has only %d {man|men}", unit->name, unit->strength);
    ump_grant_fire_volley(turn, unit, target, range, ump_grant_in_cover(turn, target));
    if (ump_position_of(turn)->phase != SIMULTANEOUS_FIRE)
        ump_grant_count_losses(turn, rules, target);
    return UMP_DONE;
}

static int choose_shot(ump_turn *turn, const struct rules *rules, ump_unit *unit, const int *shot,
                       int range)
{
    bool howitzers = traits(unit)->howitzers;
    if (ump_given(*shot) && howitzers != (ump_model_of(rules->shots_dice, *shot) == SHELL))
        ump_out_of_turn(turn, ump_our_reading(turn, "Second draft"),
                        "howitzers fire shell, and other guns do not");
    if (ump_given(*shot))
        return *shot;
    if (howitzers)
        return SHELL;
    if (!ump_given(range) || range > ump_cell(turn, rules->shots_farthest, CANISTER))
        return BALL;
    return ump_choice(turn, shot, 1U << BALL | 1U << CANISTER);
}

static ump_next bombard(ump_turn *turn, const struct rules *rules, const struct loading *given)
{
    ump_unit *unit = ump_order_of(turn)->units[0];
    ump_unit *target = ump_order_of(turn)->targets[0];
    if (arm_of(rules, unit) != GUNS)
        return ump_forbid(turn, ump_our_reading(turn, "Second draft"), "%s has no guns",
                          unit->name);
    int range = take_aim(turn, rules, unit, target);
    int shot = choose_shot(turn, rules, unit, &given->shot, range);
    if (ump_stopped(turn))
        return UMP_DONE;
    bool cover = ump_grant_in_cover(turn, target);
    int guns = ump_pieces(unit->strength, ump_figure(turn, rules->guns_crew));
    UMP_SAY(turn, ump_by_figure(turn, rules->guns_crew),
            "%d {gunner serves|gunners serve} %d {gun|guns}", unit->strength, guns);
    ump_ask(turn, "artillery", unit, target);
    ump_give(turn, "shot", shot);
    ump_give(turn, "attackers", guns);
    shoot(turn, unit, target, range, cover);
    if (ump_position_of(turn)->phase != SIMULTANEOUS_FIRE)
        ump_grant_count_losses(turn, rules, target);
    return UMP_DONE;
}

UMP_ORDER_WITH(ump_grant_order_fire, "fire", fire, firing);
UMP_ORDER_WITH(ump_grant_order_bombard, "bombard", bombard, loading);
