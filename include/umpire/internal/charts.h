/* More of a throw on a chart than the steps in ruleset.h show. */
#ifndef UMPIRE_INTERNAL_CHARTS_H
#define UMPIRE_INTERNAL_CHARTS_H

#include <umpire/ruleset.h>

/* As ump_chart_column, for a defender who fires back by a ruleset's own rule. */
int ump_chart_return_column(ump_turn *turn, ump_key chart, int defence, int attack);

/* As ump_chart_column, where these columns of the legend, and no states, say that a side gives way
 * and so cannot fire second. */
int ump_chart_column_by_morale(ump_turn *turn, ump_key chart, int attack, int defence,
                               ump_key attacker_gives_way, ump_key defender_gives_way);

/* Makes any throw that comes first, and adds its shifts and those of the chart's named modifiers to
 * the ruleset's own. For rules that have their own order of shifts. */
void ump_chart_add_shifts(ump_turn *turn, ump_key chart, int column, int *right, int *left);

/* The sum of a legend's column over all the results of the last combat. The results of return fire
 * count in `mirror`, the same column for the other side, which may be NULL. */
int ump_chart_sum(ump_turn *turn, ump_key column, ump_key mirror);

/* The same for a column of losses, with the dice that its amounts call for. A share is of
 * `strength`, which is the value of the parameter `defenders`, and may be UMP_UNSET. */
int ump_chart_losses(ump_turn *turn, ump_key column, int strength);

/* The loss in one row of such a column, for a result that was not thrown here. */
int ump_chart_loss(ump_turn *turn, ump_key column, int row);

#endif
