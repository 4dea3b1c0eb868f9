/* One action, ruled on from start to end in the course of another. */
#ifndef UMP_ODDS_WITHIN_H
#define UMP_ODDS_WITHIN_H

#include "resolve/turn.h"

/* `state` is where it starts, and becomes its outcome with the integers that it carries. Exact odds
 * work it out alone, and the outer run then forks on its outcomes. */
void ump_rule_within(ump_turn *turn, const ump_request *request, int state[UMP_MOST_STATE]);

#endif
