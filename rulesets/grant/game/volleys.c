/* Who may fire, at what range, and when the losses come off. */
#include "game.h"

static const char rule[] = "Second draft";
static const char spent[] = "it has used its whole move";

static const ump_unit *unit_between(ump_play *play, const ump_unit *from, const ump_unit *to)
{
    UMP_EACH_UNIT(other, play)
        if (is_near_line(other, from->at, to->at, HUNDREDTH) && other != from && other != to &&
            ump_given(ump_meets(from->at, to->at, ump_footprint_of(other), NULL)))
            return other;
    return NULL;
}

void ump_grant_sight(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line)
{
    if (!ump_is_placed(from) || !ump_is_placed(to))
        return;
    line->in_arc = ump_grant_faces(play, from, to);
    line->unit = unit_between(play, from, to);
    line->is_blocked = line->unit != NULL;
}

const char *ump_grant_holds_fire(ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    const struct traits *own = traits(unit);
    if (own->fired)
        return "it has fired this turn";
    if (own->fording)
        return "it is fording";
    if (is_formed(play, unit, COLUMN))
        return "it is in column";
    if (own->charge)
        return "it is charging";
    if (own->moved == MOVED_FULLY)
        return spent;
    if (ump_grant_engaged(play, unit))
        return "it is in a melee";
    if (ump_grant_engaged(play, target))
        return "the target is in a melee";
    if (!ump_grant_faces(play, unit, target))
        return "the target is not to its front";
    return play->board && unit_between(play, unit, target) ? "another unit is in the way" : NULL;
}

/* Checks that the order's unit may fire now, and returns the range if that is known. */
static int take_aim(ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    if (!ump_grant_require_fighting(play))
        return UMP_UNSET;
    if (play->now.phase != SIMULTANEOUS_FIRE_PHASE && !ump_is_active(play, unit))
        ump_out_of_turn(play, rule, "the dice give this fire to %s", play->sides[play->now.active]);
    const char *why = ump_grant_holds_fire(play, unit, target);
    /* The text has one limit of its own: a line that fires has a shorter move. */
    bool outmarched = why == spent && is_formed(play, unit, LINE);
    if (why)
        ump_out_of_turn(play, outmarched ? ump_reading(play, "Movement") : ump_house_rule,
                        "%s cannot fire: %s", unit->name, why);
    return ump_stopped(play) ? UMP_UNSET : ump_measure(play, unit, target);
}

static bool has_cover(ump_play *play, const ump_unit *unit)
{
    bool covered = ump_ground(play, unit) & (WOODS | SCENIC);
    if (covered)
        UMP_EXPLAIN(play, ump_house_rule, "%s has cover, in woods or scenic terrain", unit->name);
    return covered;
}

static void hit(ump_play *play, ump_unit *unit, ump_unit *target, int losses)
{
    traits(unit)->fired = true;
    if (play->now.phase == SIMULTANEOUS_FIRE_PHASE) {
        ump_lose_later(play, target, losses);
        UMP_EXPLAIN(play, rule, "The losses come off when both sides have fired");
    } else {
        ump_lose(play, target, losses);
    }
}

void ump_grant_fire_volley(ump_play *play, ump_unit *unit, ump_unit *target, int range, bool cover)
{
    struct fire *volley = UMP_ASK(play, fire, unit, target);
    volley->weapon = traits(unit)->weapon;
    volley->attackers = unit->strength;
    volley->defenders = target->strength;
    volley->range = range;
    volley->cover = cover || has_cover(play, target);
    volley->first_volley = !traits(unit)->first_volley_gone;
    if (unit != play->unit) /* it meets a charge */
        ump_let_lapse(play);
    int losses = UMP_RULE(play, fire).defender_losses;
    if (ump_has_lapsed(play))
        return;
    hit(play, unit, target, losses);
    traits(unit)->first_volley_gone = true;
}

ump_next ump_grant_order_fire(ump_play *play)
{
    const struct firing *given = play->params;
    ump_unit *unit = play->unit;
    if (!ump_given(traits(unit)->weapon) && !ump_given(UMP_PASSED(play, fire)->weapon))
        return ump_refuse(play, ump_reading(play, rule), "%s has no small arms%s", unit->name,
                          arm_of(play, unit) == ARTILLERY ? ". Use 'bombard'" : "");
    if (given->moved && !traits(unit)->moved)
        traits(unit)->moved = arm_of(play, unit) == INFANTRY ? MOVED_SLOWLY : MOVED_FULLY;
    int range = take_aim(play, unit, play->target);
    if (ump_stopped(play))
        return UMP_DONE;
    if (UMP_PASSED(play, fire)->attackers > unit->strength)
        ump_out_of_turn(play, NULL, "%s has only %d {man|men}", unit->name, unit->strength);
    ump_grant_fire_volley(play, unit, play->target, range, false);
    if (play->now.phase != SIMULTANEOUS_FIRE_PHASE)
        ump_grant_count_losses(play, play->target);
    return UMP_DONE;
}

static int choose_shot(ump_play *play, const ump_unit *unit, int range)
{
    const struct loading *given = play->params;
    bool howitzers = traits(unit)->howitzers;
    if (ump_given(given->shot)) {
        if (howitzers != (ump_model_of(play->rules->shots_dice, given->shot) == SHELL))
            ump_out_of_turn(play, ump_reading(play, rule),
                            "howitzers fire shell, and other guns do not");
        return given->shot;
    }
    if (howitzers)
        return SHELL;
    if (!ump_given(range) || range > UMP_CELL(play, shots_farthest, CANISTER))
        return BALL;
    return ump_choice(play->run, &given->shot, 1U << BALL | 1U << CANISTER);
}

ump_next ump_grant_order_bombard(ump_play *play)
{
    ump_unit *unit = play->unit;
    ump_unit *target = play->target;
    if (arm_of(play, unit) != ARTILLERY)
        return ump_refuse(play, ump_reading(play, rule), "%s has no guns", unit->name);
    int range = take_aim(play, unit, target);
    int shot = choose_shot(play, unit, range);
    if (ump_stopped(play))
        return UMP_DONE;
    struct guns *guns = UMP_ASK(play, artillery, unit, target);
    guns->shot = shot;
    guns->range = range;
    guns->cover = has_cover(play, target);
    guns->attackers = ump_pieces(unit->strength, UMP_FIGURE(play, guns_crew));
    guns->defenders = target->strength;
    UMP_EXPLAIN(play, UMP_BY_FIGURE(play, guns_crew),
                "%d {gunner serves|gunners serve} %d {gun|guns}", unit->strength, guns->attackers);
    hit(play, unit, target, UMP_RULE(play, artillery).defender_losses);
    if (play->now.phase != SIMULTANEOUS_FIRE_PHASE)
        ump_grant_count_losses(play, target);
    return UMP_DONE;
}
