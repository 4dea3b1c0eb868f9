#include "render/figure_table.h"

#include "chart/set.h"
#include "rules/declare.h"

ump_basis ump_usual_basis(const ump_rules *rules)
{
    return rules->ruleset == &ump_scripted_ruleset ? UMP_USER : UMP_PRINTED;
}

void ump_tabulate_figures(const ump_table *table, int first, int end, const ump_figure_style *style,
                          ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    ump_grid_open(grid);
    for (int column = first; column < end; column++)
        if (!ump_is_unused_column(&table->columns[column]))
            style->write_column_name(&table->columns[column].spec, ump_grid_open(grid));
    for (int row = 0; row < table->row_count; row++) {
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", table->rows[row].name);
        for (int column = first; column < end; column++)
            if (!ump_is_unused_column(&table->columns[column]))
                style->write_figure(&table->columns[column].entries[row], style->unmarked,
                                    ump_grid_open(grid));
    }
}

void ump_turn_sideways(ump_grid *grid)
{
    ump_grid turned = {0};
    for (int column = 0, width = ump_grid_width(grid); column < width; column++) {
        ump_grid_add_row(&turned, 0);
        for (int row = 0; row < grid->row_count; row++)
            ump_text_put(ump_grid_open(&turned), ump_grid_at(grid, row, column));
    }
    turned.text.failed |= grid->text.failed;
    ump_grid_free(grid);
    *grid = turned;
}
