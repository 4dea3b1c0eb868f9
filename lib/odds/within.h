/* Parts of a run that exact odds work out alone: another action, or a step that is repeated. */
#ifndef UMP_ODDS_WITHIN_H
#define UMP_ODDS_WITHIN_H

#include "resolve/turn.h"

/* `state` is where it starts, and becomes its outcome with the integers that it carries. Exact odds
 * work it out alone, and the outer run then forks on its outcomes. */
void ump_rule_within(ump_turn *turn, const ump_request *request, int state[UMP_MOST_STATE]);

/* Runs a step `count` times, which may change the turn's state and nothing else. Exact odds merge
 * equal states after each time. */
void ump_repeat_within(ump_turn *turn, int count, void (*step)(void *context, int time),
                       void *context);

#endif
