/* A chart back to rows of cells. */
#include "chart/shapes.h"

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

static bool is_sideways(const ump_chart *chart)
{
    return chart->rolls == UMP_ROLLS_ACROSS && chart->line_count == 1;
}

void ump_chart_write(const ump_chart *chart, ump_grid *grid)
{
    if (chart->line_count > 1 || chart->typed)
        add_setting(grid, UMP_SET_DICE, chart->notation);
    if (!has_only_words(chart))
        add_setting(grid, UMP_SET_COLUMNS, ump_column_names[chart->columns]);
    for (int key = UMP_SET_ROUNDING; key < UMP_SETTINGS; key++)
        if (key != UMP_SET_ROLLS && ump_setting_text(chart, key))
            add_setting(grid, key, ump_setting_text(chart, key));
    if (chart->typed || is_sideways(chart) || (chart->columns == UMP_NAMED && chart->states_rolls))
        add_setting(
            grid, UMP_SET_ROLLS,
            ump_roll_names[chart->typed || is_sideways(chart) ? chart->rolls : UMP_ROLLS_DOWN]);
    ump_chart_write_table(chart, grid);
    for (int i = 0; i < chart->note_count; i++) {
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, UMP_NOTE_MARK "%s", chart->notes[i]);
    }
}

static void write_as_typed(const ump_chart *chart, ump_grid *grid)
{
    for (int i = 0; i < chart->typed_rows * chart->typed_width; i++) {
        if (i % chart->typed_width == 0)
            ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", chart->typed[i]);
    }
}

static void write_sideways(const ump_chart *chart, ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", chart->notation);
    for (int row = 0; row < chart->row_count; row++)
        ump_grid_add(grid, "%s", chart->rows[row].label);
    for (int column = 0; column < chart->width; column++) {
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", chart->headings[column].label);
        for (int row = 0; row < chart->row_count; row++)
            ump_grid_add(grid, "%s", chart->cells[row * chart->width + column].text);
    }
}

static void write_plain(const ump_chart *chart, ump_grid *grid)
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

void ump_chart_write_table(const ump_chart *chart, ump_grid *grid)
{
    if (chart->typed)
        write_as_typed(chart, grid);
    else if (is_sideways(chart))
        write_sideways(chart, grid);
    else
        write_plain(chart, grid);
}
