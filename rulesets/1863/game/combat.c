/* Fire of all three kinds (8.12, 8.18, 8.41), and melee. */
#include "game.h"

UMP_RECORD(volley, moved);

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

/* The errata limit fire to one hex (8.12), and we hold melee to the same. */
enum attack { BY_FIRE, IN_MELEE };

static ump_group attackers_named(ump_turn *turn, const struct rules *rules, enum attack attack)
{
    const ump_order *order = ump_order_of(turn);
    ump_group force = {0};
    for (int i = 0; i < order->unit_count; i++) {
        ump_unit *unit = order->units[i];
        if (!is_combat_unit(unit))
            ump_forbid(turn, ump_house_rule, "%s is not a combat unit", unit->name);
        if (traits(unit)->acted)
            ump_out_of_turn(turn,
                            attack == BY_FIRE ? ump_our_reading(turn, "8.12") : ump_house_rule,
                            "%s has already chosen its one hex in this phase", unit->name);
        if (unit->state != UMP_HOLDS)
            ump_out_of_turn(turn, ump_house_rule, "%s is not in good order", unit->name);
        traits(unit)->acted = true;
        ump_1863_leave_reserve(turn, rules, unit);
        ump_join(&force, unit);
    }
    return force;
}

/* In the order that they take losses: those that are named, and then the rest of their hex. */
static ump_group defenders_named(ump_turn *turn, enum attack attack)
{
    const ump_order *order = ump_order_of(turn);
    const ump_position *position = ump_position_of(turn);
    const ump_unit *first = order->targets[0];
    ump_group force = {0};
    for (int i = 0; i < order->target_count; i++) {
        if (!is_combat_unit(order->targets[i]))
            ump_forbid(turn, ump_house_rule, "%s is not a combat unit", order->targets[i]->name);
        if (!ump_same_place(order->targets[i]->at, first->at))
            ump_forbid(turn, attack == BY_FIRE ? "8.12" : ump_house_rule,
                       "an attack is on one hex, and cannot be split");
        ump_join(&force, order->targets[i]);
    }
    UMP_EACH_UNIT(unit, position)
        if (unit->side == first->side && is_combat_unit(unit) && ump_stands_at(unit, first->at))
            ump_join(&force, unit);
    return force;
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
        crossing.climb = ump_min(crossing.climb, ump_1863_climb(board, before, hex));
    }
    return crossing;
}

/* The defender's hex always counts. A hexside counts if every attacker crosses one (note a). */
static void give_ground(ump_turn *turn, const ump_group *attackers, ump_place hex)
{
    const ump_board *board = ump_position_of(turn)->board;
    int across_stream = 0;
    int least_climb = INT_MAX;
    UMP_EACH_OF(unit, attackers) {
        struct crossing crossing = crossing_into(board, unit->at, hex);
        across_stream += crossing.stream;
        least_climb = ump_min(least_climb, crossing.climb);
    }
    if (ump_terrain(board, hex) & (WOODS | TOWN))
        ump_give_name(turn, "terrain", ground_name(board, hex));
    if (across_stream == attackers->count)
        ump_give_name(turn, "terrain", "stream");
    else if (across_stream)
        UMP_SAY(turn, "Terrain note a",
                "Only %d of the %d attackers cross the stream, so it does not count", across_stream,
                attackers->count);
    if (least_climb) {
        ump_give_name(turn, "terrain", "slope");
        ump_give(turn, "levels", least_climb);
    }
    ump_give(turn, "all_across", across_stream == attackers->count || least_climb);
}

static void take_losses(ump_turn *turn, const struct rules *rules, const ump_group *force,
                        int steps)
{
    for (int i = 0; i < force->count && steps > 0; i++) {
        ump_unit *unit = force->units[i];
        ump_place hex = unit->at;
        int lost = ump_min(steps, unit->strength);
        steps -= lost;
        ump_lose(unit, lost);
        if (ump_in_play(unit))
            continue;
        ump_announce(turn, "%s is eliminated", unit->name);
        ump_1863_setback(turn, rules, unit);
        ump_1863_overrun(turn, rules, unit->side, hex);
    }
}

static void suffer(ump_turn *turn, const struct rules *rules, const ump_group *force, int fate)
{
    bool has_board = ump_position_of(turn)->board;
    if (fate >= UMP_SURRENDERS)
        take_losses(turn, rules, force, steps_of(force));
    for (int i = 0; fate != UMP_HOLDS && i < force->count; i++) {
        ump_unit *unit = force->units[i];
        if (!ump_in_play(unit))
            continue;
        bool guns = type_of(rules, unit) == ARTILLERY;
        if (guns && fate != UMP_RETREATS) {
            const char *instead = fate == UMP_ROUTED ? "retreats instead" : "is not disorganized";
            UMP_SAY(turn, ump_our_reading(turn, "Unit morale"),
                    "%s is artillery, whose morale is always Good, so it %s", unit->name, instead);
            ump_announce(turn, "%s %s", unit->name, instead);
        }
        if (fate == UMP_DISORGANIZED) {
            if (!guns)
                unit->state = ump_max(unit->state, UMP_DISORGANIZED);
            continue;
        }
        if (traits(unit)->marker != SCREEN || fate == UMP_ROUTED)
            ump_1863_setback(turn, rules, unit);
        if (!guns && (fate == UMP_ROUTED || unit->state == UMP_ROUTED)) {
            if (fate != UMP_ROUTED)
                ump_announce(turn, "%s is still routed", unit->name);
            unit->state = UMP_ROUTED;
            traits(unit)->must_rout = has_board;
        } else if (has_board) {
            traits(unit)->disordered = unit->state == UMP_DISORGANIZED;
            unit->state = UMP_RETREATS;
        }
    }
}

static ump_key range_of(const struct rules *rules, const ump_unit *unit)
{
    return type_of(rules, unit) == ARTILLERY ? rules->game_artillery_range
                                             : rules->game_small_arms_range;
}

int ump_1863_weapon_range(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    return ump_figure(turn, range_of(rules, unit));
}

static void require_in_front(ump_turn *turn, const ump_unit *unit, const ump_unit *target)
{
    if (!ump_in_arc(ump_position_of(turn)->board, unit->at, unit->facing, target->at))
        ump_forbid(turn, ump_house_rule, "%s is not in front of %s", target->name, unit->name);
}

/* Whose fire it is decides its kind. */
static const char *kind_of_fire(ump_turn *turn, const ump_group *firers, const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    bool active = ump_order_of(turn)->units[0]->side == position->active;
    if (position->phase == DEFENSIVE_FIRE && active)
        ump_out_of_turn(turn, ump_house_rule, "defensive fire is for %s",
                        position->sides[!position->active]);
    if (active)
        return "normal";
    if (position->phase == DEFENSIVE_FIRE)
        return "defensive";
    UMP_EACH_OF(unit, firers)
        if (!traits(unit)->fired_on || !traits(target)->acted)
            ump_out_of_turn(turn, ump_house_rule,
                            "return fire is by a unit that was fired on, at one that has fired");
    return "return";
}

/* Checks one firer's shot, and returns its range. */
static int aim(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
               const ump_unit *target, bool with_guns)
{
    const ump_position *position = ump_position_of(turn);
    bool guns = type_of(rules, unit) == ARTILLERY;
    bool defensive = position->phase == DEFENSIVE_FIRE;
    int reach = defensive ? 1 : ump_1863_weapon_range(turn, rules, unit);
    int range = ump_passed(turn, "range");
    if (!ump_given(range) && position->board)
        range = ump_range(position->board, unit->at, target->at);
    if (!ump_given(range) && reach == 1)
        range = reach;
    if (traits(unit)->marker == ARTY_MOVED)
        ump_out_of_turn(turn, ump_house_rule, "%s is marked ARTY MOVED, and cannot fire",
                        unit->name);
    /* With no board the umpire gives one range, and in combined fire that is the guns'. */
    if (range > reach && (position->board || guns || !with_guns))
        ump_forbid(turn, defensive ? ump_house_rule : ump_by_figure(turn, range_of(rules, unit)),
                   "the range is %d, and %s reaches %d", range, unit->name, reach);
    if (!position->board)
        return range;
    require_in_front(turn, unit, target);
    ump_1863_require_sight(turn, rules, unit, target);
    return range;
}

static void give_massed(ump_turn *turn, const ump_group *targets)
{
    if (targets->count == 1 || ump_given(ump_passed(turn, "massed")))
        return;
    int pair = traits(targets->units[0])->pair;
    if (targets->count == 2 && ump_given(pair) && pair == traits(targets->units[1])->pair)
        UMP_SAY(turn, ump_our_reading(turn, "7.12"),
                "A and B counters count as one for stacking only");
    UMP_SAY(turn, ump_house_rule, "%d counters in one hex are a massed target", targets->count);
    ump_give(turn, "massed", true);
}

static ump_next fire(ump_turn *turn, const struct rules *rules, const struct volley *volley)
{
    if (!ump_1863_begin(turn, rules))
        return UMP_DONE;
    bool has_board = ump_position_of(turn)->board;
    ump_group firers = attackers_named(turn, rules, BY_FIRE);
    ump_group targets = defenders_named(turn, BY_FIRE);
    const ump_unit *target = ump_order_of(turn)->targets[0];
    const char *mode = kind_of_fire(turn, &firers, target);
    int range = UMP_UNSET;
    int batteries = 0;
    UMP_EACH_OF(unit, &firers)
        batteries += type_of(rules, unit) == ARTILLERY;
    UMP_EACH_OF(unit, &firers) {
        if (volley->moved)
            ump_1863_mark_moved(turn, rules, unit);
        range = ump_max(range, aim(turn, rules, unit, target, batteries > 0));
        if (type_of(rules, unit) == ARTILLERY) {
            traits(unit)->marker = ARTY_FIRED;
            UMP_SAY(turn, "5.32", "%s is marked ARTY FIRED", unit->name);
        }
    }

    ump_ask(turn, "fire", ump_order_of(turn)->units[0], target);
    ump_give(turn, "attackers", strength_of(&firers));
    ump_give_name(turn, "firer",
                  batteries == firers.count ? "artillery"
                  : batteries               ? "combined"
                                            : "small-arms");
    ump_give(turn, "range", range);
    ump_give_name(turn, "mode", mode);
    give_massed(turn, &targets);
    ump_give(turn, "defenders", steps_of(&targets));
    if (has_board)
        give_ground(turn, &firers, target->at);
    ump_rule(turn);
    int steps = ump_ruled(turn, "defender_losses");
    bool d = ump_ruled(turn, "d_result");

    UMP_EACH_OF(unit, &targets)
        traits(unit)->fired_on = true;
    take_losses(turn, rules, &targets, steps);
    if (d) {
        UMP_SAY(turn, ump_house_rule, "A D disorganizes the hex, and forces no retreat");
        suffer(turn, rules, &targets, UMP_DISORGANIZED);
    }
    return UMP_DONE;
}

static bool screens_fall_back(ump_turn *turn, const struct rules *rules, const ump_group *defenders)
{
    UMP_EACH_OF(unit, defenders) {
        if (traits(unit)->marker != SCREEN || unit->state != UMP_HOLDS ||
            (ump_position_of(turn)->board && !ump_1863_can_retreat(turn, rules, unit)))
            return false;
    }
    UMP_SAY(turn, ump_house_rule, "A screen gives ground without a fight");
    ump_announce(turn, "The screen falls back");
    suffer(turn, rules, defenders, UMP_RETREATS);
    return true;
}

static bool any_in_play(const ump_group *force)
{
    UMP_EACH_OF(unit, force)
        if (ump_in_play(unit))
            return true;
    return false;
}

/* Returns whether the hex is won. */
static bool fight(ump_turn *turn, const struct rules *rules, const ump_group *attackers,
                  const ump_group *defenders)
{
    const ump_order *order = ump_order_of(turn);
    ump_ask(turn, "melee", order->units[0], order->targets[0]);
    ump_give(turn, "attackers", strength_of(attackers));
    ump_give(turn, "defenders", strength_of(defenders));
    ump_give(turn, "attacker_strength", steps_of(attackers));
    ump_give(turn, "defender_strength", steps_of(defenders));
    if (ump_position_of(turn)->board)
        give_ground(turn, attackers, order->targets[0]->at);
    ump_rule(turn);

    /* A leader's death is another ruling, so this one is read first. */
    int attacker_losses = ump_ruled(turn, "attacker_losses");
    int defender_losses = ump_ruled(turn, "defender_losses");
    int attacker_state = ump_ruled(turn, "attacker_state");
    int defender_state = ump_ruled(turn, "defender_state");
    bool won = ump_ruled(turn, "may_advance");
    take_losses(turn, rules, attackers, attacker_losses);
    take_losses(turn, rules, defenders, defender_losses);
    suffer(turn, rules, attackers, attacker_state);
    suffer(turn, rules, defenders, defender_state);

    /* An umpire who gives the outcome need not spell out that an empty hex can be taken. */
    bool vacated =
        !any_in_play(defenders) || defender_state == UMP_RETREATS || defender_state == UMP_ROUTED;
    if (!won && vacated && attacker_state == UMP_HOLDS && any_in_play(attackers)) {
        ump_announce(turn, "The attackers may advance");
        return true;
    }
    return won;
}

static ump_next melee(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    if (!ump_1863_begin(turn, rules))
        return UMP_DONE;
    ump_group attackers = attackers_named(turn, rules, IN_MELEE);
    ump_group defenders = defenders_named(turn, IN_MELEE);
    const ump_unit *target = ump_order_of(turn)->targets[0];
    ump_place hex = target->at;
    UMP_EACH_OF(unit, &attackers) {
        ump_1863_require_active(turn, unit);
        if (type_of(rules, unit) == ARTILLERY || traits(unit)->marker == SCREEN)
            return ump_forbid(turn, ump_house_rule, "artillery and screens do not attack in melee");
        if (ump_1863_is_broken(turn, rules, unit))
            ump_out_of_turn(turn, ump_house_rule,
                            "the command of %s is at its lowest morale, and will not attack",
                            unit->name);
        if (!position->board)
            continue;
        if (ump_range(position->board, unit->at, hex) != 1)
            return ump_forbid(turn, ump_house_rule, "%s is not adjacent to %s", unit->name,
                              target->name);
        require_in_front(turn, unit, target);
    }
    if (ump_stopped(turn))
        return UMP_DONE;

    bool won =
        screens_fall_back(turn, rules, &defenders) || fight(turn, rules, &attackers, &defenders);
    won = won && position->board;
    UMP_EACH_UNIT(unit, position)
        traits(unit)->may_advance = false;
    UMP_EACH_OF(unit, &attackers)
        traits(unit)->may_advance = won && ump_in_play(unit);
    game_clock(position)->won_hex = won ? hex_number(hex) : UMP_UNSET;
    return UMP_DONE;
}

UMP_ORDER_WITH(ump_1863_order_fire, "fire", fire, volley);
UMP_ORDER(ump_1863_order_melee, "melee", melee);
