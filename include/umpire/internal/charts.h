/* More of a throw on a chart than the steps in ruleset.h show. */
#ifndef UMPIRE_INTERNAL_CHARTS_H
#define UMPIRE_INTERNAL_CHARTS_H

#include <umpire/ruleset.h>

/* As ump_chart_column, for a defender who fires back by a ruleset's own rule. */
int ump_chart_return_column(ump_turn *turn, ump_key chart, int defence, int attack);

/* Makes any throw that comes first, and adds its shifts and those of the chart's named modifiers to
 * the ruleset's own. For rules that have their own order of shifts. */
void ump_chart_add_shifts(ump_turn *turn, ump_key chart, int column, int *right, int *left);

/* The sum of a legend's column over all the results of the last combat. The results of return fire
 * count in `mirror`, the same column for the other side, which may be NULL. */
int ump_chart_sum(ump_turn *turn, ump_key column, ump_key mirror);

#endif
