/* Compiles each slot's charts, and ties each cell to its row in the legend. */
#include "rules/declare.h"
#include "rules/slots.h"

#include <string.h>

const ump_chart_set *ump_find_charts(const ump_rules *rules, const char *name)
{
    int found = ump_names_find(UMP_NAMES(rules->charts, rules->chart_count), name);
    return found < 0 ? NULL : &rules->charts[found];
}

static bool has_effect(const struct ump_figure_def *column, int row)
{
    return column && ump_given(column->entries[row].value) && column->entries[row].value != 0;
}

static ump_link link_in(ump_key column, const ump_result *result)
{
    int value = column ? column->entries[result->legend_row].value : UMP_UNSET;
    return (ump_link){.name = ump_given(value) ? ump_value_word(&column->spec, value) : NULL,
                      .place = result->place};
}

static void note_effects(const ump_chart_set *set, ump_result *result)
{
    const ump_table *legend = set->legend;
    ump_key then = set->extras[UMP_EXTRA_THEN];
    int row = result->legend_row;
    result->then = link_in(then, result);
    result->attacker_then = link_in(set->extras[UMP_EXTRA_ATTACKER_THEN], result);
    result->carries = has_effect(set->extras[UMP_EXTRA_SHIFT], row) ||
                      has_effect(set->extras[UMP_EXTRA_MODIFIER], row);
    result->does_more = result->attacker_then.name;
    for (int i = 0; then && i < legend->column_count; i++)
        result->does_more |= &legend->columns[i] != then && has_effect(&legend->columns[i], row);
}

bool ump_link_legend(const ump_sheet *sheet, ump_chart_set *set)
{
    ump_names rows = ump_table_rows(set->legend);
    ump_text own = {0};
    bool good = true;
    UMP_EACH_CHART(chart, set) {
        ump_result *result;
        for (int i = 0; (result = ump_chart_result(chart, i)); i++) {
            ump_write_own_result(chart, result->text, &own);
            int row = set->count > 1 ? ump_names_find_same(rows, ump_text_string(&own)) : -1;
            result->legend_row = row < 0 ? ump_names_find(rows, result->text) : row;
            if (result->legend_row >= 0)
                note_effects(set, result);
            else
                good = ump_sheet_fail_unknown(sheet, result->place.row, result->place.column,
                                              "result", rows);
        }
    }
    return ump_text_end(&own, sheet->faults) && good;
}

/* Takes over `doubts`. The rules still compile, so that a game which holds the chart opens. */
static void keep_doubt(ump_rules *rules, const ump_node *node, ump_error *doubts,
                       ump_chart_set *set)
{
    if (ump_lacks_memory(doubts)) {
        ump_fail_memory(node->faults);
    } else if (doubts) {
        const char *place = ump_compile_join(rules, node, ':', ump_error_where(doubts), "", NULL);
        set->doubt = ump_compile_join(rules, node, ' ', place, ump_error_message(doubts), NULL);
    }
    ump_error_free(doubts);
}

static ump_key find_column(const ump_table *table, const char *name)
{
    int found = ump_names_find(ump_table_columns(table), name);
    return found < 0 ? NULL : &table->columns[found];
}

void ump_take_legend(ump_chart_set *set, const ump_table *legend, json_t *columns)
{
    set->legend = legend;
    for (int side = 0; side < UMP_SIDES; side++) {
        set->losses[side] = find_column(legend, ump_losses_names[side]);
        set->states[side] = find_column(legend, ump_state_names[side]);
    }
    for (int i = 0; i < UMP_EXTRAS; i++) {
        const char *name = ump_extra_columns[i].name;
        bool is_added = json_object_get(json_object_get(columns, name), "added");
        set->extras[i] = is_added ? find_column(legend, name) : NULL;
    }
}

static bool is_listed(json_t *actions, const char *slot)
{
    for (void *at = json_object_iter(actions); at; at = json_object_iter_next(actions, at)) {
        json_t *listed = json_object_get(json_object_iter_value(at), "charts");
        for (size_t i = 0; i < json_array_size(listed); i++)
            if (json_is_string(json_array_get(listed, i)) &&
                ump_same_name(json_string_value(json_array_get(listed, i)), slot))
                return true;
    }
    return false;
}

ump_chart ump_blank_chart(const ump_chart_set *set, json_t *declared)
{
    ump_chart chart = {.any_results = set->any_results, .is_own = set->is_own};
    ump_parse_dice(ump_json_text(declared, "dice"), &chart.dice);
    return chart;
}

static void read_charts(ump_rules *rules, const ump_node *node, const ump_grid *grid,
                        ump_chart_set *set)
{
    ump_error *doubts = NULL;
    ump_sheet sheet = {.grid = grid, .name = node->key, .faults = node->faults, .doubts = &doubts};
    ump_chart blank = ump_blank_chart(set, node->json);
    ump_sheet_parts parts;
    if (ump_find_parts(&sheet, set, &parts) &&
        ump_read_charts(&sheet, &parts, &blank, NULL, &rules->arena, set) &&
        ump_link_legend(&sheet, set) && ump_link_charts(&sheet, set) &&
        ump_read_chart_modifiers(&sheet, &parts, &rules->arena, set) &&
        !ump_list_chart_names(set, &rules->arena))
        ump_fail_memory(node->faults);
    keep_doubt(rules, node, doubts, set);
}

static void compile_slot(ump_rules *rules, const ump_node *node, ump_chart_set *set)
{
    static const char *const keys[] = {"help",  "dice", "legend", "any_results", "rows",
                                       "basis", "rule", "why",    NULL};
    ump_node_only(node, keys);
    *set = (ump_chart_set){
        .name = node->key, .help = ump_node_text(node, "help", ""), .key.charts = set};
    set->any_results = ump_node_flag(node, "any_results");
    set->is_own = rules->ruleset == &ump_scripted_ruleset;
    set->gives_whole_combats =
        set->is_own || is_listed(json_object_get(rules->document, "actions"), set->name);
    ump_compile_source(node, &set->entry);
    set->entry.name = node->key;

    int legend = ump_node_pick(node, "legend", UMP_NAMES(rules->tables, rules->table_count), -1);
    if (legend < 0) {
        ump_node_fail(node, "needs a \"legend\": the table whose rows are its results");
        return;
    }
    rules->tables[legend].charts = set;
    ump_take_legend(set, &rules->tables[legend],
                    ump_table_json(rules->document, &rules->tables[legend], "columns"));

    ump_node rows = ump_node_member(node, "rows");
    ump_grid grid = {0};
    if (ump_grid_from_json(&rows, &grid))
        read_charts(rules, node, &grid, set);
    ump_grid_free(&grid);
}

void ump_compile_charts(ump_rules *rules, const ump_node *root)
{
    ump_node charts = ump_node_member(root, "charts");
    if (!UMP_TAKE(rules, root, rules->charts, json_object_size(charts.json)))
        return;
    for (ump_node chart = {0}; ump_node_next(&charts, &chart); rules->chart_count++)
        compile_slot(rules, &chart, &rules->charts[chart.index]);
}
