/* A chart back to rows of cells. */
#include "chart/header.h"

static void add_setting(ump_grid *grid, int setting, const char *value)
{
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", ump_setting_names[setting]);
    ump_grid_add(grid, "%s", value);
}

const char *ump_chart_edge_text(const ump_chart *chart, ump_edge edge)
{
    return chart->forbidden[edge] ? "not-allowed" : chart->edges[edge].text;
}

/* Words show by themselves what kind of columns they head. */
static bool has_only_words(const ump_chart *chart)
{
    for (int i = 0; i < chart->label_count; i++)
        if (ump_is_heading(chart->labels[i].name))
            return false;
    return chart->columns == UMP_NAMED;
}

void ump_chart_write(const ump_chart *chart, ump_grid *grid)
{
    if (chart->line_count > 1) {
        add_setting(grid, UMP_SET_DICE, "");
        ump_write_dice(chart->dice, &grid->text);
    }
    if (!has_only_words(chart))
        add_setting(grid, UMP_SET_COLUMNS, ump_column_names[chart->columns]);
    if (chart->rounding != UMP_FOR_DEFENDER)
        add_setting(grid, UMP_SET_ROUNDING, ump_rounding_names[chart->rounding]);
    if (chart->shifts != UMP_NET)
        add_setting(grid, UMP_SET_SHIFTS, ump_shift_names[chart->shifts]);
    for (int edge = 0; edge < UMP_EDGES; edge++)
        if (ump_chart_edge_text(chart, edge))
            add_setting(grid, UMP_SET_EDGE + edge, ump_chart_edge_text(chart, edge));
    ump_chart_write_table(chart, grid);
}

void ump_chart_write_table(const ump_chart *chart, ump_grid *grid)
{
    for (int line = 0; line < chart->line_count; line++) {
        ump_grid_add_row(grid, 0);
        if (chart->line_count > 1)
            ump_grid_add(grid, "%s", chart->lines[line].name);
        else
            ump_write_dice(chart->dice, ump_grid_open(grid));
        for (int column = 0; column < chart->width; column++)
            ump_grid_add(grid, "%s", chart->headings[line * chart->width + column].label);
    }
    for (int row = 0; row < chart->row_count; row++) {
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", chart->rows[row].label);
        for (int column = 0; column < chart->width; column++)
            ump_grid_add(grid, "%s", chart->cells[row * chart->width + column].text);
    }
}
