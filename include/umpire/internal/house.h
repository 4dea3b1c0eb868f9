/* What game code needs so that a script on one of its actions holds in a whole game.
 *
 * Searches and tactics are steered by figures, which is fast. Where a script defines the action the
 * figures may be wrong, so they ask what it would rule.
 */
#ifndef UMPIRE_INTERNAL_HOUSE_H
#define UMPIRE_INTERNAL_HOUSE_H

#include <umpire/internal/play.h>

/* Whether a script that defines the action would be run now. */
#define UMP_IS_SCRIPTED(play, name) ump_is_scripted(play, &name##_ruling)

bool ump_is_scripted(const ump_play *play, const ump_ruling_kind *kind);

/* As the calls of cite.h, for a step or a refusal that rests on a script's outcome. */
const char *ump_by_script(ump_play *play);

/* ---- Looking ahead. These follow UMP_ASK, throw no dice, and leave nothing in the working. ----
 */

/* The outcome, or NULL if it is forbidden or cannot be told without dice. */
#define UMP_FORESEE(play, name) ((const name##_outcome *)ump_foresee(play))

const void *ump_foresee(ump_play *play);

/* Whether it is forbidden before any dice are thrown. */
bool ump_is_forbidden(ump_play *play);

/* ---- Lapsing ----
 *
 * A ruling that a script forbids refuses the order, unless the game itself called for it. It then
 * lapses: the working says why, every field of the outcome is 0, and the order goes on. That is so
 * of all that `next` and the judging call for, and of those that are marked as below.
 */

/* Each follows UMP_ASK. The second is for an order that is owed, which cannot be left to `next` if
 * only the dice show that it is forbidden. */
void ump_let_lapse(ump_play *play);
void ump_let_lapse_once_thrown(ump_play *play);

/* Whether the last ruling did. */
bool ump_has_lapsed(const ump_play *play);

/* Whether a script forbids an order that is owed, before any dice. If so the working says that it
 * lapses. The units may be NULL. */
bool ump_order_lapses(ump_play *play, int verb, const ump_unit *unit, const ump_unit *target);

/* ---- For a resolver that is the base of a script ---- */

/* Whether the move will be held to a script's allowance, which may be the longer. */
bool ump_is_measured_later(const ump_turn *turn);

/* One throw may bear on several rulings. Game code gives it after UMP_ASK, and the resolver gets it
 * back, or else UMP_UNSET. */
void ump_share_throw(ump_play *play, int total);
int ump_shared_throw(const ump_turn *turn);

#endif
