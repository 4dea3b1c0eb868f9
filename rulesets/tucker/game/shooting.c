/* Musket fire and artillery fire. */
#include "game.h"

UMP_RECORD(volley, moved, pick);
UMP_RECORD(salvo, moved, shot);

static const char muskets[] = "Musket fire";
static const char guns[] = "Artillery fire";

/* ---- What all fire shares ---- */

/* Marks the stands that fire, and returns how many. The rest may choose another target. */
static int commit_stands(ump_turn *turn, const struct rules *rules, ump_unit *firer, bool moved)
{
    ump_tucker_may_fire(turn, rules, firer, moved);
    if (!ump_tucker_fights(turn, rules, firer))
        ump_forbid(turn, ump_tucker_rout_rule(turn, rules, firer), "%s is routed, and cannot fire",
                   firer->name);
    int all = ump_tucker_stands(turn, rules, firer);
    int loaded = ump_max(all - traits(firer)->stands_fired, 0);
    int stands = ump_passed_or(turn, "attackers", loaded ? loaded : all);
    if (!loaded)
        ump_out_of_turn(turn, ump_our_reading(turn, "Turn sequence"), "%s has fired already",
                        firer->name);
    else if (stands > loaded)
        ump_out_of_turn(turn, ump_our_reading(turn, "Turn sequence"),
                        "%s has only %d {stand|stands} left to fire", firer->name, loaded);
    traits(firer)->stands_fired = ump_min(traits(firer)->stands_fired + stands, all);
    return stands;
}

static ump_next cease_fire(ump_turn *turn, const struct rules *rules, ump_unit *firer)
{
    if (traits(firer)->stands_fired >= ump_tucker_stands(turn, rules, firer))
        ump_tucker_finish(turn, firer);
    return UMP_DONE;
}

/* Completes a request for fire, and applies its ruling. `exposed` caps the losses. */
static void strike(ump_turn *turn, const struct rules *rules, ump_unit *firer, ump_unit *target,
                   int stands, int range, int exposed)
{
    ump_give(turn, "attackers", stands);
    ump_give(turn, "range", range);
    ump_give(turn, "attacker_state", ump_tucker_condition_of(firer));
    ump_give(turn, "defender_strength", exposed);
    ump_give(turn, "defender_figures", traits(target)->per_stand);
    if (ump_passed_or(turn, "morale", false)) {
        ump_give(turn, "defender_morale", traits(target)->morale_modifier);
        ump_consult(turn);
        ump_announce(turn, "%s against %s: %d {figure|figures} lost", firer->name, target->name,
                     ump_ruled(turn, "defender_losses"));
    } else {
        ump_rule(turn);
    }
    ump_tucker_suffer(turn, rules, target, ump_ruled(turn, "defender_losses"),
                      ump_tucker_ruled_state(turn, "defender_state"));
}

/* ---- Muskets ---- */

/* The figures on the stand that is picked out. The last stand is the one that bears the losses. */
static int figures_picked(ump_turn *turn, const struct rules *rules, ump_unit *firer,
                          ump_unit *target, int pick)
{
    int each = ump_tucker_per_stand(turn, rules, target);
    int stands = ump_pieces(target->strength, each);
    if (!ump_tucker_picks_stands(turn, rules, firer))
        ump_out_of_turn(turn, muskets, "only detached light infantry may pick out a stand");
    if (pick > stands) {
        ump_forbid(turn, NULL, "%s has only %d {stand|stands}", target->name, stands);
        return 0;
    }
    if (ump_passed_or(turn, "morale", false))
        ump_malformed(turn, "cannot test the morale of one stand: the unit tests afterwards");
    int figures = ump_min(each, target->strength - (pick - 1) * each);
    UMP_SAY(turn, ump_our_reading(turn, muskets),
            "Only the %d {figure|figures} on stand %d can be hit", figures, pick);
    return figures;
}

static ump_next fire(ump_turn *turn, const struct rules *rules, const struct volley *volley)
{
    ump_unit *firer = ump_order_of(turn)->units[0];
    ump_unit *target = ump_order_of(turn)->targets[0];
    if (!ump_given(ump_passed_or(turn, "weapon", traits(firer)->weapon)))
        return ump_forbid(turn, NULL, "%s has no small arms%s", firer->name,
                          ump_cell(turn, rules->units_guns, traits(firer)->type)
                              ? ": its order is 'artillery'"
                              : " on the roster");
    int stands = commit_stands(turn, rules, firer, volley->moved);
    int exposed = ump_given(volley->pick) ? figures_picked(turn, rules, firer, target, volley->pick)
                                          : target->strength;
    if (!ump_require_placed(turn, firer))
        return UMP_DONE;
    int range = ump_position_of(turn)->board
                    ? ump_tucker_take_aim(turn, rules, firer, target, volley->pick, STOPPED).range
                    : UMP_UNSET;
    if (ump_given(range) && stands > 1 && !ump_given(ump_passed(turn, "range")))
        UMP_SAY(turn, ump_our_reading(turn, muskets),
                "All %d stands fire at the range of the nearest", stands);
    ump_tucker_test_before_attack(turn, rules, target);
    ump_ask(turn, "fire", firer, target);
    ump_give(turn, "weapon", traits(firer)->weapon);
    strike(turn, rules, firer, target, stands, range, exposed);
    return cease_fire(turn, rules, firer);
}

/* ---- Guns ---- */

struct shot {
    ump_unit *battery;
    int kind, gun, guns, range;
};

/* What a ball meets: a stand of a unit, or a fence if `unit` is NULL. */
struct obstacle {
    int distance;
    ump_unit *unit;
};

enum { STAND_ROW, FENCE_ROW };
enum { LONGEST_PATH = 128 };

struct path {
    struct obstacle at[LONGEST_PATH];
    int count;
};

/* Keeps the path in order, and drops its far end if it is full. */
static void add_obstacle(struct path *path, int distance, ump_unit *unit)
{
    if (path->count == LONGEST_PATH && path->at[LONGEST_PATH - 1].distance <= distance)
        return;
    path->count = ump_min(path->count + 1, LONGEST_PATH);
    int i = path->count - 1;
    for (; i > 0 && path->at[i - 1].distance > distance; i--)
        path->at[i] = path->at[i - 1];
    path->at[i] = (struct obstacle){distance, unit};
}

int ump_tucker_reach(ump_turn *turn, const struct rules *rules, int gun, int shot)
{
    if (shot == SHELL)
        return ump_figure(turn, rules->howitzer_farthest);
    return ump_cell(turn, shot == GRAPE ? rules->guns_grape_long : rules->guns_solid_long,
                    ump_given(gun) ? gun : 0);
}

/* The ball goes on past its mark, to the end of its range, and spares no friend. */
static void trace_ball(ump_turn *turn, const struct rules *rules, const struct shot *shot,
                       struct aim aim, struct path *path)
{
    const ump_position *position = ump_position_of(turn);
    int length = ump_max(ump_range(position->board, aim.from, aim.to), 1);
    int reach = ump_tucker_reach(turn, rules, shot->gun, SOLID) + shot->battery->depth / 2;
    double stretch = (double)ump_max(reach, length) / length;
    ump_place end = {aim.from.x + (int)((aim.to.x - aim.from.x) * stretch),
                     aim.from.y + (int)((aim.to.y - aim.from.y) * stretch)};

    ump_leg legs[UMP_MOST_LEGS];
    int count = ump_legs(position->board, aim.from, end, legs);
    for (int i = 0, distance = 0; i < count; distance += legs[i++].length)
        if ((legs[i].terrain & FENCE) && !(i && (legs[i - 1].terrain & FENCE)))
            add_obstacle(path, distance, NULL);
    UMP_EACH_UNIT(unit, position) {
        int stands =
            ump_on_map(unit) && unit != shot->battery ? ump_tucker_stands(turn, rules, unit) : 0;
        for (int i = 0; i < stands; i++) {
            int through;
            int distance = ump_meets(aim.from, end, ump_tucker_stand(unit, stands, i), &through);
            if (through > 0)
                add_obstacle(path, distance, unit);
        }
    }
}

static void ask_guns(ump_turn *turn, const struct shot *shot, const ump_unit *target)
{
    ump_ask(turn, "artillery", shot->battery, target);
    ump_give(turn, "shot", shot->kind);
    ump_give(turn, "gun", shot->gun);
}

/* One ruling for each unit on the path, with what the ball has spent in getting there. */
static void penetrate(ump_turn *turn, const struct rules *rules, const struct shot *shot,
                      const struct path *path)
{
    int penetration = ump_cell(turn, rules->guns_penetration, ump_given(shot->gun) ? shot->gun : 0);
    int spent = 0;
    ump_group struck = {0};
    for (int i = 0; i < path->count && (i == 0 || spent < penetration);) {
        int end = i;
        while (end < path->count && !path->at[end].unit)
            end++;
        if (end == path->count)
            return;
        ump_unit *unit = path->at[end].unit;
        while (end < path->count && path->at[end].unit == unit)
            end++;
        if (!ump_in_group(&struck, unit))
            ump_tucker_test_before_attack(turn, rules, unit);
        ump_join(&struck, unit);
        if (unit->side == shot->battery->side)
            UMP_SAY(turn, ump_our_reading(turn, guns),
                    "%s is in the path, and a ball spares no friend", unit->name);
        ask_guns(turn, shot, unit);
        ump_give(turn, "spent", spent);
        for (; i < end && spent <= penetration; i++) {
            int row = path->at[i].unit ? STAND_ROW : FENCE_ROW;
            ump_give(turn, "path", row);
            spent += ump_cell(turn, rules->obstacles_cost, row);
        }
        if (ump_in_play(unit))
            strike(turn, rules, shot->battery, unit, shot->guns, shot->range, unit->strength);
    }
}

/* With no table, the umpire names the units on the line of fire, nearest first. */
static void list_targets(ump_turn *turn, const struct rules *rules, struct path *path)
{
    const ump_order *order = ump_order_of(turn);
    for (int i = 0; i < order->target_count; i++) {
        ump_unit *unit = order->targets[i];
        int deep = ump_min(traits(unit)->ranks, ump_tucker_stands(turn, rules, unit));
        for (int rank = 0; rank < deep; rank++)
            add_obstacle(path, i, unit);
    }
}

static int declare_shot(ump_turn *turn, ump_unit *battery, const struct salvo *salvo)
{
    bool howitzer = traits(battery)->howitzer;
    if (!ump_given(salvo->shot))
        return howitzer ? SHELL : ump_choice(turn, &salvo->shot, 1U << GRAPE | 1U << SOLID);
    if (howitzer && salvo->shot != SHELL)
        ump_out_of_turn(turn, ump_our_reading(turn, guns), "a howitzer fires only shell");
    if (!howitzer && salvo->shot == SHELL)
        ump_out_of_turn(turn, guns, "a field gun fires grape or solid shot");
    return salvo->shot;
}

static void check_targets(ump_turn *turn, const struct shot *shot)
{
    const ump_order *order = ump_order_of(turn);
    bool enemy = false;
    for (int i = 0; i < order->target_count; i++)
        enemy |= order->targets[i]->side != shot->battery->side;
    if (!enemy)
        ump_out_of_turn(turn, NULL, "%s is a friend", order->targets[0]->name);
    if (order->target_count > 1 &&
        (shot->kind != SOLID || ump_position_of(turn)->board || ump_passed_or(turn, "path", 0)))
        ump_malformed(turn, "takes several targets only for solid shot, with no board and no path");
}

static const char *limit_rule(ump_turn *turn, const struct rules *rules, const struct shot *shot,
                              bool too_near)
{
    if (shot->kind == SHELL)
        return ump_by_figure(turn, too_near ? rules->howitzer_nearest : rules->howitzer_farthest);
    return ump_by_cell(turn, shot->kind == GRAPE ? rules->guns_grape_long : rules->guns_solid_long,
                       ump_given(shot->gun) ? shot->gun : 0);
}

static bool out_of_range(ump_turn *turn, const struct rules *rules, const struct shot *shot)
{
    int nearest = shot->kind == SHELL ? ump_figure(turn, rules->howitzer_nearest) : 0;
    int farthest = ump_tucker_reach(turn, rules, shot->gun, shot->kind);
    if (!ump_given(shot->range) || (shot->range >= nearest && shot->range <= farthest))
        return false;
    UMP_SAY(turn, limit_rule(turn, rules, shot, shot->range < nearest),
            "It is good from %g to %g inches, and the range is %g", ump_inches(nearest),
            ump_inches(farthest), ump_inches(shot->range));
    UMP_SAY(turn, ump_our_reading(turn, guns),
            "The shot was declared before measuring, so it is wasted");
    return true;
}

static ump_next artillery(ump_turn *turn, const struct rules *rules, const struct salvo *salvo)
{
    static const enum flight flights[] = {[GRAPE] = STOPPED, [SOLID] = THROUGH, [SHELL] = OVER};
    const ump_board *board = ump_position_of(turn)->board;
    ump_unit *battery = ump_order_of(turn)->units[0];
    ump_unit *target = ump_order_of(turn)->targets[0];
    if (!ump_cell(turn, rules->units_guns, traits(battery)->type))
        return ump_forbid(turn, NULL, "%s has no guns", battery->name);
    struct shot shot = {.battery = battery,
                        .gun = ump_passed_or(turn, "gun", traits(battery)->gun)};
    shot.guns = commit_stands(turn, rules, battery, salvo->moved);
    shot.kind = declare_shot(turn, battery, salvo);
    check_targets(turn, &shot);
    if (!ump_require_placed(turn, battery))
        return UMP_DONE;

    struct aim aim = {.range = UMP_UNSET};
    if (board)
        aim = ump_tucker_take_aim(turn, rules, battery, target, UMP_UNSET, flights[shot.kind]);
    shot.range = ump_passed_or(turn, "range", aim.range);
    struct path path = {.count = 0};
    if (out_of_range(turn, rules, &shot)) {
        ump_announce(turn, "%s wastes its shot: %s is out of range", battery->name, target->name);
    } else if (shot.kind != SOLID || ump_passed_or(turn, "path", 0)) {
        ump_tucker_test_before_attack(turn, rules, target);
        ask_guns(turn, &shot, target);
        strike(turn, rules, battery, target, shot.guns, shot.range, target->strength);
    } else {
        if (board)
            trace_ball(turn, rules, &shot, aim, &path);
        else
            list_targets(turn, rules, &path);
        penetrate(turn, rules, &shot, &path);
    }
    return cease_fire(turn, rules, battery);
}

UMP_ORDER_WITH(ump_tucker_order_fire, "fire", fire, volley);
UMP_ORDER_WITH(ump_tucker_order_artillery, "artillery", artillery, salvo);
