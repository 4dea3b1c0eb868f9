/* A whole game under the Short Rules. */
#ifndef TUCKER_GAME_H
#define TUCKER_GAME_H

#include "../tucker.h"

#include <umpire/internal/game.h>

/* The basic sequence is the first four. The optional one is the last two, and then the melee. */
UMP_ENUM(phase, "phases", MOVE_STEP, DEFENSIVE_FIRE_STEP, MOVING_FIRE_STEP, MELEE_STEP, ORDERS_STEP,
         ACTIONS_STEP);
UMP_ENUM(verb, "orders", MOVE, DEPLOY, FIRE, ARTILLERY, MELEE, MORALE, ORDER, DONE);
UMP_ENUM(terrain, "terrain", WOODS = 1, FENCE = 2);
UMP_ENUM(task, "traits.ordered", TO_HOLD, TO_MOVE, TO_FIRE, TO_MOVE_AND_FIRE); /* serve as bits */
UMP_ENUM(sequence, "figures.turn.sequence", BASIC_SEQUENCE, OPTIONAL_SEQUENCE);
UMP_ENUM(testing, "figures.morale.tests", EACH_STEP, EACH_LOSS);
UMP_ENUM(type, "tables.units", INFANTRY, LIGHT_CAVALRY, HEAVY_CAVALRY);
UMP_ENUM(condition, "tables.conditions", HOLDS, DISORGANIZED, ROUTED);
UMP_ENUM(obstacle_row, "tables.obstacles", STAND_ROW, FENCE_ROW);

UMP_TRAITS(type, stands, weapon, per_stand, ranks, detached, gun, howitzer, morale_modifier, moved,
           full_move, stands_fired, stands_fought, owes_test, tested, ordered, acting, acted);

/* The parameters of deploy, fire, artillery and order. */
UMP_RECORD(formation, ranks);
UMP_RECORD(volley, moved, pick);
UMP_RECORD(salvo, moved, shot);
UMP_RECORD(orders, task);

UMP_RULING(move, ump_tucker_move, move, allowed);
UMP_RULING(fire, ump_tucker_fire, fire, casualties);
UMP_RULING(artillery, ump_tucker_artillery, shot, casualties);
UMP_RULING(melee, ump_tucker_melee, melee, losses);
UMP_RULING(morale, ump_tucker_morale, morale_test, morale_result);
UMP_RULING(initiative, ump_tucker_initiative, sides, precedence);

/* Whether the umpire gave a flag, or any item of a list. */
static inline bool asks_for(int passed)
{
    return ump_given_or(passed, false);
}

static inline int figures_per_stand(ump_play *play, const ump_unit *unit)
{
    return ump_figure_or(play->run, traits(unit)->per_stand, play->rules->stand_figures);
}

/* Losses empty one stand before they start on the next. */
static inline int stands_of(ump_play *play, const ump_unit *unit)
{
    return ump_pieces(unit->strength, figures_per_stand(play, unit));
}

static inline int condition_of(const ump_unit *unit)
{
    if (unit->state == UMP_ROUTED)
        return ROUTED;
    return unit->state == UMP_DISORGANIZED ? DISORGANIZED : HOLDS;
}

static inline bool fights(ump_play *play, const ump_unit *unit)
{
    return UMP_CELL(play, conditions_fights, condition_of(unit));
}

static inline bool has_guns(ump_play *play, const ump_unit *unit)
{
    return UMP_CELL(play, units_guns, traits(unit)->type);
}

static inline int gun_reach(ump_play *play, int gun, int shot)
{
    if (shot == SHELL)
        return UMP_FIGURE(play, howitzer_farthest);
    ump_key column = shot == GRAPE ? play->rules->guns_grape_long : play->rules->guns_solid_long;
    return ump_cell(play->run, column, ump_given_or(gun, 0));
}

static inline bool in_contact(const ump_play *play, const ump_unit *unit, const ump_unit *enemy)
{
    return unit->side != enemy->side && ump_touches(play, unit, enemy);
}

static inline bool is_engaged(const ump_play *play, const ump_unit *unit)
{
    return ump_on_map(unit) && ump_next_enemy(play, unit, 0, NULL);
}

static inline bool tests_each_loss(ump_play *play)
{
    return UMP_FIGURE(play, morale_tests) == EACH_LOSS;
}

/* Where one of a unit's `stands` is. They count from 0, from the left of the front rank. */
ump_footprint ump_tucker_stand(const ump_unit *unit, int stands, int index);

/* Whether it is detached light infantry. */
bool ump_tucker_picks_stands(ump_play *play, const ump_unit *unit);

/* Each of these refuses the order if the unit may not, or must test first. */
void ump_tucker_may_move(ump_play *play, ump_unit *unit);
void ump_tucker_may_fire(ump_play *play, ump_unit *unit, bool moved);
void ump_tucker_refuse_if_routed(ump_play *play, const ump_unit *unit, const char *deed);
void ump_tucker_test_before_acting(ump_play *play, const ump_unit *unit);
void ump_tucker_test_before_attack(ump_play *play, const ump_unit *unit);

/* In the optional sequence, ends a unit's action and passes the play on. */
void ump_tucker_finish(ump_play *play, ump_unit *unit);

/* Takes a ruling's losses, in figures, and its `state`. To hold counts only if it `was_tested`. */
void ump_tucker_suffer(ump_play *play, ump_unit *unit, int losses, int state, bool was_tested);

/* Muskets and grape are stopped by troops, solid shot goes through them, and a shell goes over. */
enum flight { STOPPED, THROUGH, OVER };

struct aim {
    ump_place from, to;
    int range; /* UMP_UNSET with no board */
};

/* Finds the two nearest stands with a clear line between their centres. `pick` may allow only one
 * of the target's. The range is between their nearest points, and the shorter line breaks a tie. */
struct aim ump_tucker_take_aim(ump_play *play, int pick, enum flight flight);

ump_order_fn ump_tucker_order_move, ump_tucker_order_deploy, ump_tucker_order_fire,
    ump_tucker_order_artillery, ump_tucker_order_melee, ump_tucker_order_morale;
ump_hook ump_tucker_set_up, ump_tucker_fight_all;
ump_unit_hook ump_tucker_regroup;
ump_unit_hook ump_tucker_test, ump_tucker_after_umpires_loss, ump_tucker_owe_melees,
    ump_tucker_suggest;
void ump_tucker_sight(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line);

#endif
