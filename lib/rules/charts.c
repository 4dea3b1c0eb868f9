/* Compiles the charts, and ties each cell to its row in the chart's legend. */
#include "chart/chart.h"
#include "rules/declare.h"

#include <string.h>

const ump_chart *ump_find_chart(const ump_rules *rules, const char *name)
{
    int found = ump_names_find(UMP_NAMES(rules->charts, rules->chart_count), name);
    return found < 0 ? NULL : &rules->charts[found];
}

/* The chart's strings point into the grid, so its text must last as long as the rules. */
static bool move_text_to_arena(ump_rules *rules, const ump_node *node, ump_grid *grid,
                               ump_grid *moved)
{
    *moved = *grid;
    if (!UMP_TAKE(rules, node, moved->text.bytes, grid->text.length + 1))
        return false;
    memcpy(moved->text.bytes, ump_text_string(&grid->text), (size_t)grid->text.length);
    return true;
}

static void link_legend(const ump_sheet *sheet, ump_chart *chart)
{
    ump_result *result;
    for (int i = 0; (result = ump_chart_result(chart, i)); i++) {
        result->legend_row = ump_names_find(ump_table_rows(chart->legend), result->text);
        if (result->legend_row < 0)
            ump_sheet_fail_unknown(sheet, result->row, result->column, "result",
                                   ump_table_rows(chart->legend));
    }
}

/* Takes over `doubts`. The rules still compile, so that a game which holds the chart opens. */
static void keep_doubt(ump_rules *rules, const ump_node *node, ump_error *doubts, ump_chart *chart)
{
    if (ump_lacks_memory(doubts)) {
        ump_fail_memory(node->faults);
    } else if (doubts) {
        const char *place = ump_compile_join(rules, node, ':', ump_error_where(doubts), "", NULL);
        chart->doubt = ump_compile_join(rules, node, ' ', place, ump_error_message(doubts), NULL);
    }
    ump_error_free(doubts);
}

static ump_key find_column(const ump_table *table, const char *name)
{
    int found = ump_names_find(ump_table_columns(table), name);
    return found < 0 ? NULL : &table->columns[found];
}

static void compile_chart(ump_rules *rules, const ump_node *node, ump_chart *chart)
{
    static const char *const keys[] = {"help",  "dice", "legend", "any_results", "rows",
                                       "basis", "rule", "why",    NULL};
    ump_node_only(node, keys);
    *chart =
        (ump_chart){.name = node->key, .help = ump_node_text(node, "help", ""), .key.chart = chart};
    chart->any_results = ump_node_flag(node, "any_results");
    chart->is_own = rules->ruleset == &ump_scripted_ruleset;
    ump_parse_dice(ump_node_text(node, "dice", ""), &chart->dice);
    ump_compile_source(node, &chart->entry);
    chart->entry.name = node->key;

    int legend = ump_node_pick(node, "legend", UMP_NAMES(rules->tables, rules->table_count), -1);
    if (legend < 0) {
        ump_node_fail(node, "needs a \"legend\": the table whose rows are its results");
        return;
    }
    chart->legend = &rules->tables[legend];
    rules->tables[legend].chart = chart;
    for (int side = 0; side < UMP_SIDES; side++) {
        chart->losses[side] = find_column(chart->legend, ump_losses_names[side]);
        chart->states[side] = find_column(chart->legend, ump_state_names[side]);
    }

    ump_node rows = ump_node_member(node, "rows");
    ump_grid grid = {0};
    ump_grid lasting;
    if (ump_grid_from_json(&rows, &grid) && move_text_to_arena(rules, node, &grid, &lasting)) {
        ump_error *doubts = NULL;
        ump_sheet sheet = {
            .grid = &lasting, .name = node->key, .faults = node->faults, .doubts = &doubts};
        if (ump_chart_parse(&sheet, lasting.row_count, &rules->arena, chart))
            link_legend(&sheet, chart);
        keep_doubt(rules, node, doubts, chart);
    }
    ump_grid_free(&grid);
}

void ump_compile_charts(ump_rules *rules, const ump_node *root)
{
    ump_node charts = ump_node_member(root, "charts");
    if (!UMP_TAKE(rules, root, rules->charts, json_object_size(charts.json)))
        return;
    for (ump_node chart = {0}; ump_node_next(&charts, &chart); rules->chart_count++)
        compile_chart(rules, &chart, &rules->charts[chart.index]);
}
