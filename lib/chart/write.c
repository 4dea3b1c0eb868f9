/* A chart back to rows of cells, and in words. */
#include "chart/chart.h"

static void add_setting(ump_grid *grid, int setting, const char *value)
{
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", ump_setting_names[setting]);
    ump_grid_add(grid, "%s", value);
}

static const char *past_edge(const ump_chart *chart, ump_edge edge)
{
    return chart->forbidden[edge] ? "not-allowed" : chart->edges[edge].text;
}

void ump_chart_write(const ump_chart *chart, ump_grid *grid)
{
    if (chart->line_count > 1) {
        add_setting(grid, UMP_SET_DICE, "");
        ump_write_dice(chart->dice, &grid->text);
    }
    add_setting(grid, UMP_SET_COLUMNS, ump_column_names[chart->columns]);
    if (chart->rounding != UMP_FOR_DEFENDER)
        add_setting(grid, UMP_SET_ROUNDING, ump_rounding_names[chart->rounding]);
    if (chart->shifts != UMP_NET)
        add_setting(grid, UMP_SET_SHIFTS, ump_shift_names[chart->shifts]);
    for (int edge = 0; edge < UMP_EDGES; edge++)
        if (past_edge(chart, edge))
            add_setting(grid, UMP_SET_EDGE + edge, past_edge(chart, edge));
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

static void explain_shape(const ump_chart *chart, ump_text *text)
{
    static const char *const kinds[] = {"odds", "bands of the attacker's strength",
                                        "differences in strength"};
    static const char *const roundings[] = {"down, for the defender", "up, for the attacker",
                                            "to the nearest column"};
    ump_text_add(text, "%d {column|columns} of %s, rounded %s. %d {row|rows}, read with ",
                 chart->width, kinds[chart->columns], roundings[chart->rounding], chart->row_count);
    ump_write_dice(chart->dice, text);
    ump_text_put(text, ".");
    if (chart->line_count > 1)
        ump_text_add(text, " Choose among its %d header lines with line=.", chart->line_count);
}

static void explain_shifts(const ump_chart *chart, ump_text *text)
{
    static const char *const orders[] = {"Shifts are netted", "Shifts to the right come first",
                                         "Shifts to the left come first"};
    ump_text_add(text, " %s.", orders[chart->shifts]);
}

static void explain_edges(const ump_chart *chart, ump_text *text)
{
    static const char *const edges[] = {"Left of the first column", "Right of the last column",
                                        "Below the lowest row", "Above the highest row"};
    int special = 0;
    for (int edge = 0; edge < UMP_EDGES; edge++)
        if (past_edge(chart, edge) && ++special)
            ump_text_add(text, " %s: %s.", edges[edge], past_edge(chart, edge));
    if (special < UMP_EDGES)
        ump_text_add(text, " Past %s edge, the end column or row is read.",
                     special ? "any other" : "an");
}

static const ump_entry *find_shift_switch(const ump_rules *rules)
{
    int found = ump_names_find(UMP_NAMES(rules->entries, rules->entry_count), "shifts.order");
    const ump_entry *entry = found < 0 ? NULL : &rules->entries[found];
    return entry && entry->spec->type == UMP_CHOICE && ump_given(entry->value) ? entry : NULL;
}

void ump_chart_explain(const ump_rules *rules, const ump_chart *chart, ump_text *text)
{
    const ump_entry *order = find_shift_switch(rules);
    explain_shape(chart, text);
    if (!order)
        explain_shifts(chart, text);
    explain_edges(chart, text);
    if (!order)
        return;
    const ump_option *option = &order->spec->options[order->value];
    ump_text_add(text, " %s, by the switch %s%s.", *option->help ? option->help : option->name,
                 order->name,
                 chart->shifts == UMP_NET ? "" : ", which overrules the chart's 'shifts' line");
}
