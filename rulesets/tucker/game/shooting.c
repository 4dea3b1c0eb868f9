/* Musket fire and artillery fire. */
#include "game.h"

static const char muskets[] = "Musket fire";
static const char guns[] = "Artillery fire";

/* ---- What all fire shares ---- */

/* Marks the stands that fire, and returns how many. If the umpire has `counted` fewer than all, the
 * rest may choose another target. */
static int commit_stands(ump_play *play, ump_unit *firer, bool moved, int counted)
{
    ump_tucker_may_fire(play, firer, moved);
    ump_tucker_refuse_if_routed(play, firer, "fire");
    int all = stands_of(play, firer);
    int loaded = ump_max(all - traits(firer)->stands_fired, 0);
    int stands = ump_given_or(counted, loaded ? loaded : all);
    if (!loaded)
        ump_out_of_turn(play, ump_reading(play, "Turn sequence"), "%s has fired already",
                        firer->name);
    else if (stands > loaded)
        ump_out_of_turn(play, ump_reading(play, "Turn sequence"),
                        "%s has only %d {stand|stands} left to fire", firer->name, loaded);
    traits(firer)->stands_fired = ump_min(traits(firer)->stands_fired + stands, all);
    return stands;
}

static ump_next cease_fire(ump_play *play, ump_unit *firer)
{
    if (traits(firer)->stands_fired >= stands_of(play, firer))
        ump_tucker_finish(play, firer);
    return UMP_DONE;
}

/* A ruling that went on to the test has been left out of the verdict, for these words. */
static void take_casualties(ump_play *play, ump_unit *target, struct casualties lost,
                            bool was_tested)
{
    if (was_tested)
        ump_announce(play, "%s against %s: %d {figure|figures} lost", play->unit->name,
                     target->name, lost.defender_losses);
    ump_tucker_suffer(play, target, lost.defender_losses, lost.defender_state, was_tested);
}

/* ---- Muskets ---- */

/* The figures on the stand that is picked out. The last stand is the one that bears the losses. */
static int figures_picked(ump_play *play, ump_unit *firer, ump_unit *target, int pick)
{
    int each = figures_per_stand(play, target);
    int stands = ump_pieces(target->strength, each);
    if (!ump_tucker_picks_stands(play, firer))
        ump_out_of_turn(play, muskets, "only detached light infantry may pick out a stand");
    if (pick > stands) {
        ump_refuse(play, NULL, "%s has only %d {stand|stands}", target->name, stands);
        return 0;
    }
    if (asks_for(UMP_PASSED(play, fire)->morale))
        ump_malformed(play, "cannot test the morale of one stand: the unit tests afterwards");
    int figures = ump_min(each, target->strength - (pick - 1) * each);
    UMP_EXPLAIN(play, ump_reading(play, muskets),
                "Only the %d {figure|figures} on stand %d can be hit", figures, pick);
    return figures;
}

ump_next ump_tucker_order_fire(ump_play *play)
{
    const struct volley *volley = play->params;
    const struct fire *passed = UMP_PASSED(play, fire);
    ump_unit *firer = play->unit;
    ump_unit *target = play->target;
    if (!ump_given(passed->weapon) && !ump_given(traits(firer)->weapon))
        return ump_refuse(play, NULL, "%s has no small arms%s", firer->name,
                          has_guns(play, firer) ? ": its order is 'artillery'" : " on the roster");
    int stands = commit_stands(play, firer, volley->moved, passed->attackers);
    int exposed = ump_given(volley->pick) ? figures_picked(play, firer, target, volley->pick)
                                          : target->strength;
    if (!ump_require_placed(play, firer))
        return UMP_DONE;
    int range = ump_tucker_take_aim(play, volley->pick, STOPPED).range;
    if (ump_given(range) && stands > 1 && !ump_given(passed->range))
        UMP_EXPLAIN(play, ump_reading(play, muskets),
                    "All %d stands fire at the range of the nearest", stands);
    ump_tucker_test_before_attack(play, target);

    bool tests = asks_for(passed->morale);
    struct fire *fire = UMP_ASK(play, fire, firer, target);
    fire->weapon = traits(firer)->weapon;
    fire->attackers = stands;
    fire->range = range;
    fire->attacker_state = condition_of(firer);
    fire->defender_strength = exposed;
    fire->defender_figures = traits(target)->per_stand;
    fire->defender_morale = tests ? traits(target)->morale_modifier : UMP_UNSET;
    take_casualties(play, target, tests ? UMP_CONSULT(play, fire) : UMP_RULE(play, fire), tests);
    return cease_fire(play, firer);
}

/* ---- Guns ---- */

struct discharge {
    ump_unit *battery;
    int kind, gun, guns, range;
};

/* What a ball meets: a stand of a unit, or a fence if `unit` is NULL. */
struct obstacle {
    int distance;
    ump_unit *unit;
};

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

/* The margin allows for stands that rounding has put a little outside their unit. */
static bool passes_near(ump_place from, ump_place to, const ump_unit *unit)
{
    ump_footprint ground = {unit->at, unit->facing, unit->width + UMP_INCH, unit->depth + UMP_INCH};
    return ump_given(ump_meets(from, to, ground, NULL));
}

/* The ball goes on past its mark, to the end of its range, and spares no friend. */
static void trace_ball(ump_play *play, const struct discharge *shot, struct aim aim,
                       struct path *path)
{
    int length = ump_max(ump_range(play->board, aim.from, aim.to), 1);
    int reach = gun_reach(play, shot->gun, SOLID) + shot->battery->depth / 2;
    double stretch = (double)ump_max(reach, length) / length;
    ump_place end = {aim.from.x + (int)((aim.to.x - aim.from.x) * stretch),
                     aim.from.y + (int)((aim.to.y - aim.from.y) * stretch)};

    ump_leg legs[UMP_MOST_LEGS];
    int count = ump_legs(play->board, aim.from, end, legs);
    for (int i = 0, distance = 0; i < count; distance += legs[i++].length)
        if ((legs[i].terrain & FENCE) && !(i && (legs[i - 1].terrain & FENCE)))
            add_obstacle(path, distance, NULL);
    UMP_EACH_UNIT(unit, play) {
        int stands = ump_on_map(unit) && unit != shot->battery ? stands_of(play, unit) : 0;
        if (!stands || !passes_near(aim.from, end, unit))
            continue;
        for (int i = 0; i < stands; i++) {
            int through;
            int distance = ump_meets(aim.from, end, ump_tucker_stand(unit, stands, i), &through);
            if (through > 0)
                add_obstacle(path, distance, unit);
        }
    }
}

/* Completes a request for the guns' fire at one unit, and applies its ruling. */
static void strike(ump_play *play, const struct discharge *shot, struct shot *request,
                   ump_unit *target)
{
    bool tests = asks_for(UMP_PASSED(play, artillery)->morale);
    request->shot = shot->kind;
    request->gun = shot->gun;
    request->attackers = shot->guns;
    request->range = shot->range;
    request->attacker_state = condition_of(shot->battery);
    request->defender_strength = target->strength;
    request->defender_figures = traits(target)->per_stand;
    request->defender_morale = tests ? traits(target)->morale_modifier : UMP_UNSET;
    take_casualties(play, target, tests ? UMP_CONSULT(play, artillery) : UMP_RULE(play, artillery),
                    tests);
}

/* One ruling for each unit on the path, with what the ball has spent in getting there. */
/* Before the first throw, so that a shot is never refused half way along its path. */
static void require_tests(ump_play *play, const struct path *path, int penetration)
{
    int count = path->count;
    while (count && !(path->at[count - 1].unit && traits(path->at[count - 1].unit)->owes_test))
        count--;
    const ump_unit *last = NULL;
    for (int i = 0, spent = 0; i < count; last = path->at[i++].unit) {
        const ump_unit *unit = path->at[i].unit;
        if (last && unit != last && spent >= penetration)
            return;
        if (unit && unit != last)
            ump_tucker_test_before_attack(play, unit);
        spent += UMP_CELL(play, obstacles_cost, unit ? STAND_ROW : FENCE_ROW);
    }
}

static void penetrate(ump_play *play, const struct discharge *shot, const struct path *path)
{
    int penetration = UMP_CELL(play, guns_penetration, ump_given_or(shot->gun, 0));
    int spent = 0;
    require_tests(play, path, penetration);
    for (int i = 0; i < path->count && (i == 0 || spent < penetration);) {
        int end = i;
        while (end < path->count && !path->at[end].unit)
            end++;
        if (end == path->count)
            return;
        ump_unit *unit = path->at[end].unit;
        while (end < path->count && path->at[end].unit == unit)
            end++;
        if (unit->side == shot->battery->side)
            UMP_EXPLAIN(play, ump_reading(play, guns),
                        "%s is in the path, and a ball spares no friend", unit->name);
        struct shot *request = UMP_ASK(play, artillery, shot->battery, unit);
        request->spent = spent;
        for (; i < end && spent <= penetration; i++) {
            int row = path->at[i].unit ? STAND_ROW : FENCE_ROW;
            ump_add_item(play, &request->path, row);
            spent += UMP_CELL(play, obstacles_cost, row);
        }
        if (unit != play->target) /* it is only in the way */
            ump_let_lapse(play);
        if (ump_in_play(unit))
            strike(play, shot, request, unit);
    }
}

/* With no table, the umpire names the units on the line of fire, nearest first. */
static void list_targets(ump_play *play, struct path *path)
{
    UMP_EACH_OF(unit, &play->targets) {
        int deep = ump_min(traits(unit)->ranks, stands_of(play, unit));
        for (int rank = 0; rank < deep; rank++)
            add_obstacle(path, path->count, unit);
    }
}

static int declare_shot(ump_play *play, ump_unit *battery, const struct salvo *salvo)
{
    bool howitzer = traits(battery)->howitzer;
    if (!ump_given(salvo->shot))
        return howitzer ? SHELL : ump_choice(play->run, &salvo->shot, 1U << GRAPE | 1U << SOLID);
    if (howitzer && salvo->shot != SHELL)
        ump_out_of_turn(play, ump_reading(play, guns), "a howitzer fires only shell");
    if (!howitzer && salvo->shot == SHELL)
        ump_out_of_turn(play, guns, "a field gun fires grape or solid shot");
    return salvo->shot;
}

static void check_targets(ump_play *play, const struct discharge *shot)
{
    bool enemy = false;
    UMP_EACH_OF(target, &play->targets)
        enemy |= target->side != shot->battery->side;
    if (!enemy)
        ump_out_of_turn(play, NULL, "%s is a friend", play->target->name);
    if (play->targets.count > 1 &&
        (shot->kind != SOLID || play->board || asks_for(UMP_PASSED(play, artillery)->path)))
        ump_malformed(play, "takes several targets only for solid shot, with no board and no path");
}

static const char *limit_rule(ump_play *play, const struct discharge *shot, bool too_near)
{
    if (shot->kind == SHELL)
        return too_near ? UMP_BY_FIGURE(play, howitzer_nearest)
                        : UMP_BY_FIGURE(play, howitzer_farthest);
    return shot->kind == GRAPE ? UMP_BY_CELL(play, guns_grape_long, ump_given_or(shot->gun, 0))
                               : UMP_BY_CELL(play, guns_solid_long, ump_given_or(shot->gun, 0));
}

static bool out_of_range(ump_play *play, const struct discharge *shot)
{
    int nearest = shot->kind == SHELL ? UMP_FIGURE(play, howitzer_nearest) : 0;
    int farthest = gun_reach(play, shot->gun, shot->kind);
    if (!ump_given(shot->range) || (shot->range >= nearest && shot->range <= farthest))
        return false;
    UMP_EXPLAIN(play, limit_rule(play, shot, shot->range < nearest),
                "It is good from %g to %g inches, and the range is %g", ump_inches(nearest),
                ump_inches(farthest), ump_inches(shot->range));
    UMP_EXPLAIN(play, ump_reading(play, guns),
                "The shot was declared before measuring, so it is wasted");
    return true;
}

ump_next ump_tucker_order_artillery(ump_play *play)
{
    static const enum flight flights[] = {[GRAPE] = STOPPED, [SOLID] = THROUGH, [SHELL] = OVER};
    const struct salvo *salvo = play->params;
    const struct shot *passed = UMP_PASSED(play, artillery);
    ump_unit *battery = play->unit;
    ump_unit *target = play->target;
    if (!has_guns(play, battery))
        return ump_refuse(play, NULL, "%s has no guns", battery->name);
    struct discharge shot = {.battery = battery,
                             .gun = ump_given_or(passed->gun, traits(battery)->gun)};
    shot.guns = commit_stands(play, battery, salvo->moved, passed->attackers);
    shot.kind = declare_shot(play, battery, salvo);
    check_targets(play, &shot);
    if (!ump_require_placed(play, battery))
        return UMP_DONE;

    struct aim aim = ump_tucker_take_aim(play, UMP_UNSET, flights[shot.kind]);
    shot.range = ump_given_or(passed->range, aim.range);
    if (out_of_range(play, &shot)) {
        ump_announce(play, "%s wastes its shot: %s is out of range", battery->name, target->name);
    } else if (shot.kind != SOLID || asks_for(passed->path)) {
        ump_tucker_test_before_attack(play, target);
        strike(play, &shot, UMP_ASK(play, artillery, battery, target), target);
    } else {
        struct path path = {.count = 0};
        if (play->board)
            trace_ball(play, &shot, aim, &path);
        else
            list_targets(play, &path);
        penetrate(play, &shot, &path);
    }
    return cease_fire(play, battery);
}
