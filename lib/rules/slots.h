/* The parts of loading a user's sheet into a slot. */
#ifndef UMP_RULES_SLOTS_H
#define UMP_RULES_SLOTS_H

#include "chart/set.h"
#include "rules/overlay.h"

/* table_sheet.c */

void ump_load_table(ump_overlay *overlay, ump_sheet *sheet, const ump_table *table);

/* Loads one legend of the charts that have been `read`, into the rows of the slot's. */
void ump_load_legend(ump_overlay *overlay, ump_sheet *sheet, const ump_sheet_part *part,
                     const ump_chart_set *read);

/* extra_columns.c */

/* Whether the slot's legend may have this one of ump_extra_columns. */
bool ump_takes_extra(const ump_chart_set *slot, int extra);

/* Reads a cell of an extra column into a row of the document's legend. */
bool ump_load_extra(ump_overlay *overlay, const ump_sheet *sheet, int row, int column, int extra,
                    json_t *into);

/* If the cell is a state with a distance, as in "retreats 2", reads both and returns true. */
bool ump_load_retreat(ump_overlay *overlay, const char *cell, ump_side side, int *state,
                      json_t *into);

/* Gives the document's legend just those extra columns that its rows use. */
void ump_declare_extras(ump_overlay *overlay, const ump_chart_set *slot);

/* chart_sheet.c */

/* With a `name`, the sheet's charts join those that the user has loaded, instead of replacing them.
 */
void ump_load_charts(ump_overlay *overlay, ump_sheet *sheet, const ump_chart_set *slot,
                     const char *name);

/* charts.c */

/* A chart with nothing in it but what its slot, which is `declared` so, says of it. */
ump_chart ump_blank_chart(const ump_chart_set *set, json_t *declared);

/* Gives a set its legend, whose `columns` are so declared. */
void ump_take_legend(ump_chart_set *set, const ump_table *legend, json_t *columns);

/* Ties each result to its row of the legend. */
bool ump_link_legend(const ump_sheet *sheet, ump_chart_set *set);

#endif
