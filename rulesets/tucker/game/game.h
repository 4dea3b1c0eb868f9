/* A whole game under the Short Rules. */
#ifndef TUCKER_GAME_H
#define TUCKER_GAME_H

#include "../tucker.h"

#include <umpire/internal/game.h>

/* The basic sequence is the first four. The optional one is the last two, and then the melee. */
enum phase { MOVE, DEFENSIVE_FIRE, MOVING_FIRE, MELEE, ORDERS, ACTIONS };
enum sequence { BASIC_SEQUENCE, OPTIONAL_SEQUENCE };
enum terrain { WOODS = 1, FENCE = 2 };

/* The rows of the table of units. */
enum type { INFANTRY, LIGHT_CAVALRY, HEAVY_CAVALRY };

/* The options of an order, which serve as bits. */
enum task { TO_HOLD, TO_MOVE, TO_FIRE, TO_MOVE_AND_FIRE };

UMP_TRAITS(type, stands, weapon, per_stand, ranks, detached, gun, howitzer, morale_modifier, moved,
           full_move, stands_fired, stands_fought, owes_test, tested, ordered, acting, acted);

/* stands.c */

int ump_tucker_per_stand(ump_turn *turn, const struct rules *rules, ump_unit *unit);
int ump_tucker_stands(ump_turn *turn, const struct rules *rules, ump_unit *unit);

/* Where one of a unit's `stands` is. They count from 0, from the left of the front rank. */
ump_footprint ump_tucker_stand(ump_unit *unit, int stands, int index);

bool ump_tucker_touches(const ump_unit *unit, const ump_unit *enemy);
bool ump_tucker_engaged(const ump_position *position, const ump_unit *unit);

/* The row of the table of conditions for a unit's state. */
int ump_tucker_condition_of(const ump_unit *unit);
bool ump_tucker_fights(ump_turn *turn, const struct rules *rules, const ump_unit *unit);

/* The rule to cite when a unit is refused because it does not. */
const char *ump_tucker_rout_rule(ump_turn *turn, const struct rules *rules, const ump_unit *unit);

/* Whether it is detached light infantry. */
bool ump_tucker_picks_stands(ump_turn *turn, const struct rules *rules, const ump_unit *unit);

void ump_tucker_set_up(ump_turn *turn, const void *figures);

/* sequence.c */

void ump_tucker_may_move(ump_turn *turn, const struct rules *rules, ump_unit *unit);
void ump_tucker_may_fire(ump_turn *turn, const struct rules *rules, ump_unit *unit, bool moved);

/* In the optional sequence, ends a unit's action and passes the play on. */
void ump_tucker_finish(ump_turn *turn, ump_unit *unit);

/* losses.c */

bool ump_tucker_tests_each_loss(ump_turn *turn, const struct rules *rules);

/* Refuse to let a unit act, or be attacked, if it must test first. */
void ump_tucker_test_before_acting(ump_turn *turn, const struct rules *rules, const ump_unit *unit);
void ump_tucker_test_before_attack(ump_turn *turn, const struct rules *rules, const ump_unit *unit);

/* Takes losses, in figures. `state` is the result of a test that the ruling made itself, or is
 * UMP_UNSET. */
void ump_tucker_suffer(ump_turn *turn, const struct rules *rules, ump_unit *unit, int losses,
                       int state);

/* The state that the last ruling gives a unit, or UMP_UNSET if it made no test. */
int ump_tucker_ruled_state(ump_turn *turn, const char *field);

void ump_tucker_take_tests(ump_turn *turn);
void ump_tucker_after_umpires_loss(ump_turn *turn, const void *figures, ump_unit *unit);

/* sight.c */

/* Muskets and grape are stopped by troops, solid shot goes through them, and a shell goes over. */
enum flight { STOPPED, THROUGH, OVER };

struct aim {
    ump_place from, to;
    int range;
};

/* Finds the two nearest stands with a clear line between their centres. `pick` may allow only one
 * of the target's. The range is between their nearest points, and the shorter line breaks a tie. */
struct aim ump_tucker_take_aim(ump_turn *turn, const struct rules *rules, ump_unit *firer,
                               ump_unit *target, int pick, enum flight flight);

/* shooting.c */

/* How far a unit's guns reach with a shot. */
int ump_tucker_reach(ump_turn *turn, const struct rules *rules, int gun, int shot);

/* contact.c */

/* Whether a melee between two units has still to be fought in this step. */
bool ump_tucker_melee_due(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                          ump_unit *enemy);
void ump_tucker_fight_all(ump_turn *turn, const struct rules *rules);

/* offers.c */

void ump_tucker_offer(ump_turn *turn, const void *figures);

extern const ump_action ump_tucker_order_move, ump_tucker_order_deploy, ump_tucker_order_fire,
    ump_tucker_order_artillery, ump_tucker_order_melee, ump_tucker_order_morale;

#endif
