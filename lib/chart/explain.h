/* How a chart is read under the rules that hold it. */
#ifndef UMP_CHART_EXPLAIN_H
#define UMP_CHART_EXPLAIN_H

#include "chart/chart.h"

/* As ump_chart_explain, but whole. A ruleset that makes its shifts in an order of its own declares
 * the switch "shifts.order", and the help of the option in force is then what is said of them. */
void ump_chart_explain_under(const ump_rules *rules, const ump_chart *chart, ump_text *text);

#endif
