/* A table of the rules as a grid, for the listing of the rules and the reference sheet. */
#ifndef UMP_RENDER_FIGURE_TABLE_H
#define UMP_RENDER_FIGURE_TABLE_H

#include "base/grid.h"
#include "chart/figure.h"
#include "rules/model.h"

/* How a format writes the cells. */
typedef struct ump_figure_style {
    void (*write_column_name)(const ump_spec *column, ump_text *text);
    void (*write_figure)(const ump_entry *figure, ump_basis unmarked, ump_text *text);
    ump_basis unmarked;
} ump_figure_style;

/* The basis that most figures have, which is not marked. */
ump_basis ump_usual_basis(const ump_rules *rules);

/* The columns from `first` up to `end`, with the names of the rows and columns. The unused columns
 * of a legend are left out. */
void ump_tabulate_figures(const ump_table *table, int first, int end, const ump_figure_style *style,
                          ump_grid *grid);

/* Swaps the grid's rows and columns. */
void ump_turn_sideways(ump_grid *grid);

#endif
