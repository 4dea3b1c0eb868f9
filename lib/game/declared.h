/* Games under rules that declare them in data, and the conditions that any rules may use. */
#ifndef UMP_GAME_DECLARED_H
#define UMP_GAME_DECLARED_H

#include "game/referee.h"

/* NULL unless the rules have a "game" section, or a modifier with a condition. */
static inline const ump_game_section *ump_section_of(const ump_play *play)
{
    return ump_referee_of(play)->plan->rules->game;
}

static inline bool ump_is_declared_game(const ump_play *play)
{
    return ump_section_of(play) && ump_section_of(play)->is_declared;
}

/* In a declared game an action has the same place among the verbs. Here and in declared_*.c, an
 * order's action is NULL if it is the plain move. */
static inline int ump_action_index(const ump_play *play, const ump_action_def *action)
{
    const ump_rules *rules = ump_referee_of(play)->plan->rules;
    return action ? (int)(action - rules->actions) : rules->action_count;
}

static inline ump_kind ump_kind_of(const ump_action_def *action)
{
    return action ? action->kind : UMP_MOVE;
}

static inline const ump_order_rules *ump_order_rules_of(const ump_play *play,
                                                        const ump_action_def *action)
{
    return &ump_section_of(play)->orders[ump_action_index(play, action)];
}

static inline ump_group ump_alone(ump_unit *unit)
{
    return (ump_group){{unit}, unit != NULL};
}

/* A chart's result alone is no outcome, since the ruling is still run. */
static inline bool ump_is_outcome_given(const ump_referee *referee)
{
    return referee->given_field_count != referee->given_result_count;
}

/* A cell counts as an inch. */
static inline int ump_board_inches(const ump_board *board, int distance)
{
    return board->kind == UMP_TABLE ? distance : distance * UMP_INCH;
}

/* From one scale to another, such as from UMP_INCH to 1, rounded down. */
static inline int ump_rescale(long long value, int from, int to)
{
    long long scaled = value * to / from;
    return scaled > INT_MAX ? INT_MAX : scaled < -INT_MAX ? -INT_MAX : (int)scaled;
}

/* conditions.c. `enemy` may be NULL. */

/* False too if the game cannot know, as it cannot know of a flank with no board. */
bool ump_condition_holds(ump_play *play, const ump_condition *condition, const ump_unit *unit,
                         const ump_unit *enemy);

/* The facts that make it hold. They last as ump_place_name's words do. */
const char *ump_why_it_holds(ump_play *play, const ump_condition *condition, const ump_unit *unit,
                             const ump_unit *enemy);

/* surroundings.c. The units must be on the board. */

/* Where `other` stands, as `unit` faces. */
ump_aspect ump_aspect_of(const ump_board *board, const ump_unit *unit, const ump_unit *other);

/* The terrain just in front of `unit`, on the line to `other`. */
unsigned ump_terrain_before(const ump_board *board, const ump_unit *unit, const ump_unit *other);

/* Touching on a table, and next to each other on a grid. */
bool ump_in_contact(const ump_play *play, const ump_unit *unit, const ump_unit *other);

/* The unit's nearest general, or NULL. */
const ump_unit *ump_nearest_general(const ump_play *play, const ump_unit *unit);
bool ump_counts_as_general(const ump_plan *plan, const ump_unit *unit);

/* feeds.c */

/* Gives the asked request what its units' traits and ground supply, and turns on the modifiers
 * whose conditions hold. */
void ump_feed_request(ump_referee *referee, bool tells_why);

/* Stores in the traits of the units each field of the outcome that is named for one. */
void ump_write_traits(ump_play *play, const int *outcome, const ump_group *units,
                      const ump_group *targets);

/* Whether the parameter is a number from a trait that the outcome writes back, as ammunition is. */
bool ump_is_running_count(const ump_play *play, const ump_action_def *action, int param);

/* Gives the unit the values that the order "sets". */
void ump_set_traits(const ump_order_rules *order, ump_unit *unit);

/* free_play.c */

/* Starts a request with what the common vocabulary takes from the units. */
int *ump_ask_freely(ump_play *play, const ump_action_def *action, const ump_group *units,
                    const ump_group *targets);

/* Applies the outcome of the asked ruling. */
void ump_take_outcome(ump_play *play, const int *outcome, const ump_group *units,
                      const ump_group *targets);

/* declared_orders.c */

ump_order_fn ump_act_as_declared;

/* Whether it is the turn of the unit's side in this phase. */
bool ump_has_the_phase(const ump_play *play, const ump_unit *unit);

/* declared_joint.c */

/* Stops an order for several units unless each could act alone, and they would be ruled on alike.
 */
void ump_check_joint_order(ump_play *play, const ump_action_def *action);

/* declared_tests.c */

/* `cause` is the action, or NULL for losses that the umpire entered. */
void ump_call_for_tests(ump_play *play, ump_unit *unit, int losses, const ump_action_def *cause);
void ump_take_test(ump_play *play, const ump_action_def *test, ump_unit *unit);
ump_hook ump_take_due_tests;
ump_unit_hook ump_owe_tests, ump_test_umpires_loss;

/* declared_board.c */

/* The place of the action's numeric parameter of that name, or -1. */
int ump_measured_param(const ump_action_def *action, const char *name);

/* Gives the asked request a distance in UMP_INCH, if it has that parameter. */
void ump_give_distance(ump_play *play, const char *name, int distance);

/* The member of the group that is nearest to the unit. All must be on the board. */
const ump_unit *ump_nearest_of(const ump_play *play, const ump_group *group, const ump_unit *unit);

/* Checks the order's reach and sight, and returns its range in UMP_INCH. */
int ump_take_aim(ump_play *play);

/* Whether a combat is near enough, as far as the board can tell without a ruling. */
bool ump_is_in_reach(const ump_play *play, const ump_action_def *action, const ump_unit *unit,
                     const ump_unit *target);
bool ump_is_in_sight(const ump_play *play, const ump_unit *unit, const ump_unit *target);

void ump_trace_sight(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line);
ump_unit_hook ump_check_place;

/* The name of the first kind in a mask, which must have one. */
const char *ump_terrain_name(const ump_play *play, unsigned terrain);

/* declared_moves.c */

/* Rules on the order's move, and makes it. */
void ump_move_on_board(ump_play *play, const ump_action_def *action);

/* The most that the action would allow the unit, in UMP_INCH, or UMP_UNSET if that takes dice. */
int ump_foresee_allowance(ump_play *play, const ump_action_def *action, ump_unit *unit);

/* The cells that the unit can get to for so many points. Returns how many there are. */
int ump_find_ways(ump_play *play, const ump_unit *unit, int points,
                  ump_stride strides[UMP_MOST_STRIDES]);
ump_unit_hook ump_consider_moves;

/* declared_notices.c */

/* Whether a combat has a `distance` where the board looks for a `range`. */
bool ump_has_unmeasured_distance(const ump_play *play, const ump_action_def *action);
ump_hook ump_warn_of_missed_names;

/* declared_tactics.c */
ump_unit_hook ump_suggest_as_declared;

#endif
