/* What the kinds of throw share: real faces in a ruling, and forks in exact odds. */
#ifndef UMP_RESOLVE_THROW_H
#define UMP_RESOLVE_THROW_H

#include "dice/expression.h"
#include "resolve/turn.h"

enum { UMP_MOST_LISTED_DICE = 30 }; /* in one step of the working */

static inline const char *ump_thrower_of(const ump_throw *dice)
{
    return dice->by ? dice->by : "the player";
}

/* draw.c */

/* Adds `count` faces to the end of the turn's log. False if the turn stops. */
bool ump_draw_faces(ump_turn *turn, const ump_throw *dice, const ump_die *die, int count,
                    ump_asking asking);

/* Whether `count` seeded dice can go straight into the log. This is the path of hot loops. */
static inline bool ump_can_draw_fast(const ump_turn *turn, int count)
{
    return turn->status == UMP_RESOLVED && turn->dice && turn->dice->source == UMP_SEEDED &&
           count <= turn->face_capacity - turn->face_count;
}

/* Fails the turn, and starts its reason with the throw's name. False if it had stopped already. */
bool ump_stop_at_throw(ump_turn *turn, const ump_throw *dice, ump_code code);

/* The same with a reason, for a throw that the ruleset has got wrong. */
void ump_refuse_throw(ump_turn *turn, const ump_throw *dice, const char *format, ...) UMP_PRINTF(3);

/* Reads a throw's notation, or fails the turn as the ruleset's fault. */
bool ump_turn_read_dice(ump_turn *turn, const ump_throw *dice, ump_expression *expression);

/* Starts the words of a throw's step, in `turn->thrown`: "Morale test: the cavalry throws ". */
ump_text *ump_begin_throw_step(ump_turn *turn, const ump_throw *dice);

void ump_say_thrown(ump_turn *turn);

/* Makes a step of those words if the working is wanted, and in any case notes its basis. */
static inline void ump_end_throw_step(ump_turn *turn, const ump_throw *dice)
{
    if (turn->status == UMP_RESOLVED && ump_cites_briefly(turn))
        ump_cite_briefly(turn, dice->rule, 0);
    else if (ump_cite(turn, dice->rule, 0))
        ump_say_thrown(turn);
}

/* totals.c */

/* As ump_throw_total, but with no step. The dice are added to `words` unless that is NULL. */
int ump_total_unsaid(ump_turn *turn, const ump_throw *dice, ump_text *words);

/* Which group a total is in, from 0, or -1 if it is thrown again. As totals rise, the group may
 * change at most UMP_MOST_RUNS times. */
typedef int ump_group_fn(const void *context, int total);
enum { UMP_MOST_RUNS = UMP_MOST_CHART_ROWS + 2 };

/* For exact odds: takes one way for each group, and returns a total that is in it. */
int ump_total_by_group(ump_turn *turn, const ump_throw *dice, ump_group_fn *group_of,
                       const void *context);

/* pools.c */

/* Reads the die of a pool, or fails the turn. */
bool ump_turn_read_die(ump_turn *turn, const ump_throw *each, int count, ump_die *die);

/* Fails the turn unless some side of the die has the symbol. */
bool ump_turn_check_symbol(ump_turn *turn, const ump_throw *each, const ump_die *die,
                           const char *symbol);

/* Adds the last `count` faces of the turn's log to its words, or else how many they are. */
void ump_write_last_faces(ump_turn *turn, const ump_die *die, int count);

/* amendments.c */

/* Copies a chain into `room`, with the turn's amendments, and returns the first copy. */
const ump_pool_rule *ump_amend_pools(ump_turn *turn, const ump_pool_rule *pool,
                                     ump_pool_rule room[UMP_LONGEST_CHAIN]);

/* forks.c. All of these are for exact odds, and do nothing once the turn has stopped. */

/* Each of these two fails the turn for want of budget or memory, unless it has what it is given. */
bool ump_have_work(ump_turn *turn, const void *result);
bool ump_turn_spend(ump_turn *turn, double operations);

/* NULL if the turn has stopped, as it does on meeting too many. */
ump_fork *ump_turn_fork(ump_turn *turn);

/* The total that this run takes. */
int ump_fork_on_total(ump_turn *turn, const ump_spread *spread);

/* The band that this run takes: how many of the thresholds are reached by the total and `added`. */
int ump_fork_on_band(ump_turn *turn, const ump_spread *spread, int added, const int *thresholds,
                     int count);

/* As ump_total_by_group. Some total must be in a group. */
int ump_fork_on_group(ump_turn *turn, const ump_spread *spread, ump_group_fn *group_of,
                      const void *context);

/* The place of a field in the turn's state, or -1 if it is elsewhere. */
static inline int ump_slot_of(const ump_turn *turn, const int *field)
{
    uintptr_t offset = (uintptr_t)field - (uintptr_t)turn->state;
    return offset < sizeof turn->state ? (int)(offset / sizeof *field) : -1;
}

/* What is pending on a slot, or NULL. */
ump_pending *ump_pending_on(ump_turn *turn, int slot);

void ump_drop_pending(ump_turn *turn, ump_pending *pending);

/* Forks on whatever is pending on a slot, so that its field holds a plain value. */
void ump_settle_slot(ump_turn *turn, int slot);

/* Leaves chances pending on slots that have none. */
void ump_add_pending(ump_turn *turn, ump_pending pending);

/* The same for pairs and their fields. A field may be NULL. If one is not in the turn's state, as
 * a local variable is not, the run forks on the pairs at once. */
void ump_add_pending_pairs(ump_turn *turn, int *one, int *other, int first, int count);

#endif
