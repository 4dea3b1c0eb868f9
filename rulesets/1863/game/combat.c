/* Fire of all three kinds (8.12, 8.18, 8.41), and melee. */
#include "game.h"

#include <stdlib.h>

static int steps_of(const ump_group *force)
{
    int steps = 0;
    UMP_EACH_OF(unit, force)
        steps += unit->strength;
    return steps;
}

/* Each step is a point of strength. */
static int strength_of(const ump_group *force)
{
    return ump_min(steps_of(force), INT_MAX / UMP_WHOLE) * UMP_WHOLE;
}

static void require_combat_unit(ump_play *play, const ump_unit *unit)
{
    if (!is_combat_unit(unit))
        ump_refuse(play, ump_house_rule, "%s is not a combat unit", unit->name);
}

/* The errata limit fire to one hex (8.12), and we hold melee to the same. */
static void commit_attackers(ump_play *play, enum verb attack)
{
    UMP_EACH_OF(unit, &play->units) {
        require_combat_unit(play, unit);
        if (traits(unit)->acted)
            ump_out_of_turn(play, attack == ORDER_FIRE ? ump_reading(play, "8.12") : ump_house_rule,
                            "%s has already chosen its one hex in this phase", unit->name);
        if (unit->state != UMP_HOLDS)
            ump_out_of_turn(play, ump_house_rule, "%s is not in good order", unit->name);
        traits(unit)->acted = true;
        ump_1863_leave_reserve(play, unit);
    }
}

/* In the order that they take losses: those that are named, and then the rest of their hex. */
static ump_group defenders_of(ump_play *play, enum verb attack)
{
    UMP_EACH_OF(target, &play->targets) {
        require_combat_unit(play, target);
        if (!ump_same_place(target->at, play->target->at))
            ump_refuse(play, attack == ORDER_FIRE ? "8.12" : ump_house_rule,
                       "an attack is on one hex, and cannot be split");
    }
    ump_group defenders = play->targets;
    ump_group stack = ump_1863_troops_in(play, play->target->side, play->target->at);
    UMP_EACH_OF(unit, &stack)
        ump_join(&defenders, unit);
    return defenders;
}

/* What lies on the hexside by which an attack enters a hex. */
struct crossing {
    bool stream;
    int climb;
};

/* A line that comes in at a corner touches two hexsides, and the attacker has the better. */
static struct crossing crossing_into(const ump_board *board, ump_place from, ump_place hex)
{
    struct crossing crossing = {true, INT_MAX};
    for (int side = 0; side < 2; side++) {
        ump_place cells[UMP_LONGEST_TRACE];
        ump_place before = cells[ump_max(ump_trace(board, from, hex, side, cells) - 2, 0)];
        if (!ump_on_board(board, before))
            continue;
        crossing.stream &= (ump_edge_between(board, before, hex) & STREAM) != 0;
        crossing.climb =
            ump_min(crossing.climb, abs(ump_level(board, hex) - ump_level(board, before)));
    }
    return crossing;
}

/* The defender's hex always counts. A hexside counts if every attacker crosses one (note a). */
static void describe_ground(ump_play *play, int *terrain, int *all_across, int *levels)
{
    if (!play->board || ump_stopped(play))
        return;
    int across_stream = 0;
    *levels = INT_MAX;
    UMP_EACH_OF(unit, &play->units) {
        struct crossing crossing = crossing_into(play->board, unit->at, play->target->at);
        across_stream += crossing.stream;
        *levels = ump_min(*levels, crossing.climb);
    }
    if (ump_ground(play, play->target) & (WOODS | TOWN))
        ump_choose_row(play, terrain, ump_1863_ground_name(play->board, play->target->at));
    if (across_stream == play->units.count)
        ump_choose_row(play, terrain, "stream");
    else if (across_stream)
        UMP_EXPLAIN(play, "Terrain note a",
                    "Only %d of the %d attackers cross the stream, so it does not count",
                    across_stream, play->units.count);
    if (*levels)
        ump_choose_row(play, terrain, "slope");
    *all_across = across_stream == play->units.count || *levels;
}

static void take_losses(ump_play *play, const ump_group *force, int steps)
{
    UMP_EACH_OF(unit, force) {
        ump_place hex = unit->at;
        int lost = ump_min(steps, unit->strength);
        if (lost <= 0)
            continue;
        steps -= lost;
        ump_lose(play, unit, lost);
        if (ump_in_play(unit))
            continue;
        ump_announce(play, "%s is eliminated", unit->name);
        ump_1863_setback(play, unit);
        ump_1863_overrun(play, unit->side, hex);
    }
}

static void suffer(ump_play *play, const ump_group *force, int fate)
{
    if (fate >= UMP_SURRENDERS)
        take_losses(play, force, steps_of(force));
    UMP_EACH_OF(unit, force) {
        if (fate == UMP_HOLDS || !ump_in_play(unit))
            continue;
        bool guns = type_of(play, unit) == ARTILLERY;
        if (guns && fate != UMP_RETREATS) {
            const char *instead = fate == UMP_ROUTED ? "retreats instead" : "is not disorganized";
            UMP_EXPLAIN(play, ump_reading(play, "Unit morale"),
                        "%s is artillery, whose morale is always Good, so it %s", unit->name,
                        instead);
            ump_announce(play, "%s %s", unit->name, instead);
        }
        if (fate == UMP_DISORGANIZED) {
            if (!guns)
                unit->state = ump_max(unit->state, UMP_DISORGANIZED);
            continue;
        }
        if (traits(unit)->marker != SCREEN || fate == UMP_ROUTED)
            ump_1863_setback(play, unit);
        if (!guns && (fate == UMP_ROUTED || unit->state == UMP_ROUTED)) {
            if (fate != UMP_ROUTED)
                ump_announce(play, "%s is still routed", unit->name);
            unit->state = UMP_ROUTED;
            traits(unit)->must_rout = play->board != NULL;
        } else if (play->board) {
            traits(unit)->disordered = unit->state == UMP_DISORGANIZED;
            unit->state = UMP_RETREATS;
        }
    }
}

static void require_in_front(ump_play *play, const ump_unit *unit)
{
    if (!ump_faces(play, unit, play->target))
        ump_refuse(play, ump_house_rule, "%s is not in front of %s", play->target->name,
                   unit->name);
}

/* Whose fire it is decides its kind. */
static enum fire_mode kind_of_fire(ump_play *play)
{
    bool active = ump_is_active(play, play->unit);
    if (play->now.phase == DEFENSIVE_FIRE_PHASE && active)
        ump_out_of_turn(play, ump_house_rule, "defensive fire is for %s",
                        play->sides[!play->now.active]);
    if (active)
        return NORMAL_FIRE;
    if (play->now.phase == DEFENSIVE_FIRE_PHASE)
        return DEFENSIVE_FIRE;
    UMP_EACH_OF(unit, &play->units)
        if (!traits(unit)->fired_on || !traits(play->target)->acted)
            ump_out_of_turn(play, ump_house_rule,
                            "return fire is by a unit that was fired on, at one that has fired");
    return RETURN_FIRE;
}

/* Checks one firer's shot, and returns its range. */
static int aim(ump_play *play, const ump_unit *unit, bool with_guns)
{
    bool defensive = play->now.phase == DEFENSIVE_FIRE_PHASE;
    int reach = defensive ? 1 : ump_figure(play->run, range_of(play, unit));
    int range = ump_given_or(ump_measure(play, unit, play->target), reach == 1 ? 1 : UMP_UNSET);
    if (traits(unit)->marker == ARTY_MOVED)
        ump_out_of_turn(play, ump_house_rule, "%s is marked ARTY MOVED, and cannot fire",
                        unit->name);
    /* With no board the umpire gives one range, and in combined fire that is the guns'. */
    if (range > reach && (play->board || type_of(play, unit) == ARTILLERY || !with_guns))
        ump_refuse(play,
                   defensive ? ump_house_rule : ump_by_figure(play->run, range_of(play, unit)),
                   "the range is %d, and %s reaches %d", range, unit->name, reach);
    require_in_front(play, unit);
    if (play->board)
        ump_1863_require_sight(play, unit, play->target);
    return range;
}

static void count_massed(ump_play *play, const ump_group *targets)
{
    if (targets->count == 1 || !ump_apply_modifier(play, "massed"))
        return;
    int pair = traits(targets->units[0])->pair;
    if (targets->count == 2 && ump_given(pair) && pair == traits(targets->units[1])->pair)
        UMP_EXPLAIN(play, ump_reading(play, "7.12"),
                    "A and B counters count as one for stacking only");
    UMP_EXPLAIN(play, ump_house_rule, "%d counters in one hex are a massed target", targets->count);
}

ump_next ump_1863_order_fire(ump_play *play)
{
    const struct fire_order *order = play->params;
    if (!ump_1863_begin(play))
        return UMP_DONE;
    commit_attackers(play, ORDER_FIRE);
    ump_group targets = defenders_of(play, ORDER_FIRE);
    enum fire_mode mode = kind_of_fire(play);
    int range = UMP_UNSET;
    int batteries = 0;
    UMP_EACH_OF(unit, &play->units)
        batteries += type_of(play, unit) == ARTILLERY;
    UMP_EACH_OF(unit, &play->units) {
        if (order->moved)
            ump_1863_mark_moved(play, unit);
        range = ump_max(range, aim(play, unit, batteries > 0));
        if (type_of(play, unit) == ARTILLERY) {
            traits(unit)->marker = ARTY_FIRED;
            UMP_EXPLAIN(play, "5.32", "%s is marked ARTY FIRED", unit->name);
        }
    }

    struct fire *fire = UMP_ASK(play, fire, play->unit, play->target);
    fire->attackers = strength_of(&play->units);
    fire->firer = batteries == play->units.count ? BY_ARTILLERY
                  : batteries                    ? BY_COMBINED
                                                 : BY_SMALL_ARMS;
    fire->range = range;
    fire->mode = (int)mode;
    fire->defenders = steps_of(&targets);
    count_massed(play, &targets);
    describe_ground(play, &fire->terrain, &fire->all_across, &fire->levels);
    struct effect effect = UMP_RULE(play, fire);

    UMP_EACH_OF(unit, &targets)
        traits(unit)->fired_on = true;
    take_losses(play, &targets, effect.defender_losses);
    if (effect.d_result) {
        UMP_EXPLAIN(play, ump_house_rule, "A D disorganizes the hex, and forces no retreat");
        suffer(play, &targets, UMP_DISORGANIZED);
    }
    return UMP_DONE;
}

static bool screens_fall_back(ump_play *play, const ump_group *defenders)
{
    UMP_EACH_OF(unit, defenders)
        if (traits(unit)->marker != SCREEN || unit->state != UMP_HOLDS ||
            (play->board && !ump_1863_can_retreat(play, unit)))
            return false;
    UMP_EXPLAIN(play, ump_house_rule, "A screen gives ground without a fight");
    ump_announce(play, "The screen falls back");
    suffer(play, defenders, UMP_RETREATS);
    return true;
}

/* Returns whether the hex is won. */
static bool fight(ump_play *play, const ump_group *attackers, const ump_group *defenders)
{
    struct melee *melee = UMP_ASK(play, melee, play->unit, play->target);
    melee->attackers = strength_of(attackers);
    melee->defenders = strength_of(defenders);
    melee->attacker_strength = steps_of(attackers);
    melee->defender_strength = steps_of(defenders);
    describe_ground(play, &melee->terrain, &melee->all_across, &melee->levels);
    struct fates fates = UMP_RULE(play, melee);
    take_losses(play, attackers, fates.attacker_losses);
    take_losses(play, defenders, fates.defender_losses);
    suffer(play, attackers, fates.attacker_state);
    suffer(play, defenders, fates.defender_state);
    int retreat = ump_max(fates.attacker_retreat, fates.defender_retreat);
    if (retreat > 1 && play->board)
        ump_warn(play,
                 "The chart calls for a retreat of %d, and the order 'retreat' goes one hex. "
                 "Use 'set' for the rest",
                 retreat);

    /* An umpire who gives the outcome need not spell out that an empty hex can be taken. */
    bool vacated = !steps_of(defenders) || fates.defender_state == UMP_RETREATS ||
                   fates.defender_state == UMP_ROUTED;
    if (fates.may_advance || !vacated || fates.attacker_state != UMP_HOLDS || !steps_of(attackers))
        return fates.may_advance;
    ump_announce(play, "The attackers may advance");
    return true;
}

ump_next ump_1863_order_melee(ump_play *play)
{
    if (!ump_1863_begin(play))
        return UMP_DONE;
    commit_attackers(play, ORDER_MELEE);
    ump_group defenders = defenders_of(play, ORDER_MELEE);
    UMP_EACH_OF(unit, &play->units) {
        ump_1863_require_active(play, unit);
        if (type_of(play, unit) == ARTILLERY || traits(unit)->marker == SCREEN)
            return ump_refuse(play, ump_house_rule, "artillery and screens do not attack in melee");
        if (ump_1863_is_broken(play, unit))
            ump_out_of_turn(play, ump_house_rule,
                            "the command of %s is at its lowest morale, and will not attack",
                            unit->name);
        if (play->board && ump_distance(play, unit, play->target) != 1)
            return ump_refuse(play, ump_house_rule, "%s is not adjacent to %s", unit->name,
                              play->target->name);
        require_in_front(play, unit);
    }
    if (ump_stopped(play))
        return UMP_DONE;

    ump_place hex = play->target->at;
    bool won = screens_fall_back(play, &defenders) || fight(play, &play->units, &defenders);
    won = won && play->board;
    UMP_EACH_UNIT(unit, play)
        traits(unit)->may_advance = won && ump_in_group(&play->units, unit) && ump_in_play(unit);
    game_clock(play)->won_hex = won ? hex_number(hex) : UMP_UNSET;
    return UMP_DONE;
}
