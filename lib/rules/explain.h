/* Rules in words, for the people who read reports. */
#ifndef UMP_RULES_EXPLAIN_H
#define UMP_RULES_EXPLAIN_H

#include "chart/set.h"
#include "rules/model.h"

/* Appends how the chart is read. A ruleset that makes its shifts in an order of its own declares
 * the switch "shifts.order", and the help of the option in force is then what is said of them. */
void ump_chart_explain(const ump_rules *rules, const ump_chart *chart, ump_text *text);

/* Whether a legend is the user's, and has only columns that the next function can put in words. */
bool ump_can_explain_legend(const ump_chart_set *set);

/* Writes what a row of the legend does, to an empty text. */
void ump_explain_result(const ump_chart_set *set, int row, ump_text *text);

/* Appends a sentence for each of a chart's named modifiers. */
void ump_explain_modifiers(const ump_chart_set *set, const ump_chart *chart, ump_text *text);

/* A sentence that names the variants and settings in force. */
void ump_write_in_force(const ump_rules *rules, ump_text *text);

#endif
