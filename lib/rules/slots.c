/* Loads a user's chart or table into its slot, and writes a slot out in the same form. */
#include "rules/slots.h"

#include "io/pasted.h"
#include "rules/declare.h"

#include <string.h>

const ump_chart_set *ump_charts_for_key(const ump_rules *rules, const char *key, const char **name)
{
    const ump_chart_set *set = ump_find_charts(rules, key);
    const char *dot = strchr(key, '.');
    *name = NULL;
    if (set || !dot || dot - key >= UMP_C_NAME || ump_find_table(rules, key))
        return set;
    char slot[UMP_C_NAME] = "";
    memcpy(slot, key, (size_t)(dot - key));
    *name = dot + 1;
    return ump_find_charts(rules, slot);
}

bool ump_same_chart_slot(const ump_rules *rules, const char *earlier, const char *later)
{
    const char *name;
    const ump_chart_set *set = ump_charts_for_key(rules, earlier, &name);
    return set && set == ump_charts_for_key(rules, later, &name) && name;
}

bool ump_check_chart_order(const ump_rules *rules, const char *earlier, const char *later,
                           ump_error **error)
{
    const char *added;
    const char *name;
    const ump_chart_set *set = ump_charts_for_key(rules, earlier, &added);
    return !set || !added || set != ump_charts_for_key(rules, later, &name) || name ||
           ump_fail(error, UMP_ERROR_USAGE, earlier,
                    "comes before '%s', which would replace it. Give '%s' first", later, later);
}

bool ump_check_slot(const ump_rules *rules, const char *slot, const char *where, ump_error **error)
{
    const char *name;
    const ump_chart_set *set = ump_charts_for_key(rules, slot, &name);
    if (set && name && !ump_can_be_title(name))
        return ump_fail(error, UMP_ERROR_NAME, where,
                        "'%.*s' cannot be a chart's name. Give a word or two, as in %s.Morale",
                        UMP_QUOTED, name, set->name);
    if (set || ump_find_table(rules, slot))
        return true;
    const char *names[UMP_MOST_PARAMS];
    int count = 0;
    for (int i = 0; i < rules->chart_count && count < UMP_LENGTH(names); i++)
        names[count++] = rules->charts[i].name;
    for (int i = 0; i < rules->table_count && count < UMP_LENGTH(names); i++)
        if (!rules->tables[i].charts)
            names[count++] = rules->tables[i].name;
    return ump_fail_unknown(error, UMP_ERROR_NAME, where, "slot", slot, UMP_NAMES(names, count));
}

static bool is_unchanged(const ump_rules *rules, const char *slot, const ump_grid *grid)
{
    ump_grid current = {0};
    ump_slot_write(rules, slot, &current);
    bool same = current.text.length == grid->text.length && current.row_count == grid->row_count &&
                memcmp(ump_text_string(&current.text), ump_text_string(&grid->text),
                       (size_t)grid->text.length) == 0;
    ump_grid_free(&current);
    return same;
}

static void tidy_pasted(const ump_grid *grid, ump_grid *tidy)
{
    ump_grid parted = {0};
    ump_grid_part_pasted(grid, &parted);
    ump_grid_tidy(&parted, tidy);
    ump_grid_free(&parted);
}

void ump_tidy_own_table(json_t *columns, const ump_grid *given, ump_grid *tidy)
{
    ump_grid whole = {0};
    const ump_grid *grid = &whole;
    tidy_pasted(given, &whole);
    bool keeps_signs = false;
    for (void *at = json_object_iter(columns); at; at = json_object_iter_next(columns, at))
        keeps_signs |= strcmp(ump_json_text(json_object_iter_value(at), "type"), "faces") == 0;
    for (int row = 0; row < grid->row_count; row++) {
        ump_grid_add_row(tidy, grid->rows[row].line);
        for (int column = 0; column < grid->rows[row].count; column++) {
            const char *cell = ump_grid_at(grid, row, column);
            size_t digits = strspn(cell, "0123456789");
            bool is_roll = !keeps_signs && column > 0 && digits && strcmp(cell + digits, "+") == 0;
            ump_text_write(ump_grid_open(tidy), cell, is_roll ? digits : strlen(cell));
        }
    }
    tidy->text.failed |= whole.text.failed;
    ump_grid_free(&whole);
}

void ump_overlay_slot(ump_overlay *overlay, const char *slot, const char *name,
                      const ump_grid *grid, bool stays_house)
{
    if (stays_house && is_unchanged(overlay->base, slot, grid))
        return;
    const char *title;
    const ump_chart_set *chart = ump_charts_for_key(overlay->base, slot, &title);
    const ump_table *table = chart ? NULL : ump_find_table(overlay->base, slot);
    ump_error *faults = NULL;
    ump_grid tidy = {0};
    json_t *declared = json_object_get(json_object_get(overlay->document, "tables"), slot);
    if (!chart && overlay->base->ruleset == &ump_scripted_ruleset)
        ump_tidy_own_table(json_object_get(declared, "columns"), grid, &tidy);
    else
        tidy_pasted(grid, &tidy);
    ump_error *doubts = NULL;
    ump_sheet sheet = {.grid = &tidy,
                       .name = name,
                       .faults = &faults,
                       .doubts = overlay->recorded ? &doubts : NULL};
    if (tidy.text.failed)
        ump_fail_memory(&faults);
    else if (chart)
        ump_load_charts(overlay, &sheet, chart, title);
    else if (table->charts)
        ump_sheet_fail(&sheet, -1, -1, "a legend is loaded with its chart, as '%s'",
                       table->charts->name);
    else
        ump_load_table(overlay, &sheet, table);
    for (int row = 0; !overlay->recorded && !tidy.text.failed && row < grid->row_count; row++)
        if (ump_cell_with_rows(grid, row) >= 0)
            ump_sheet_fail(&(ump_sheet){.grid = grid, .name = name, .faults = &faults}, row,
                           ump_cell_with_rows(grid, row),
                           UMP_ROWS_IN_A_CELL ". If not, put a space after each comma");
    if (ump_lacks_memory(doubts))
        ump_fail_memory(&faults);
    ump_error_free(doubts);
    ump_grid_free(&tidy);
    ump_pass_on(overlay->faults, faults);
}

void ump_overlay_next_slot(ump_overlay *overlay, const ump_node *node, const char *name,
                           const ump_grid *grid)
{
    ump_rules *between = NULL;
    ump_overlay next = *overlay;
    bool follows = false;
    for (ump_node other = {0}; ump_node_next(node->parent, &other);) {
        if (other.index > node->index &&
            !ump_check_chart_order(overlay->base, node->key, other.key, overlay->faults))
            return;
        if (other.index > node->index)
            next.awaits_charts |= ump_same_chart_slot(overlay->base, node->key, other.key);
        else if (other.index < node->index)
            follows |= ump_same_chart_slot(overlay->base, other.key, node->key);
    }
    if (follows)
        next.base = between = *overlay->faults
                                  ? NULL
                                  : ump_recompile(overlay->base, json_deep_copy(overlay->document),
                                                  name, overlay->faults);
    if (next.base)
        ump_overlay_slot(&next, node->key, name, grid,
                         strcmp(ump_json_text(node->json, "basis"), "house") == 0);
    ump_rules_free(between);
}

/* A table that is amended would keep its old values in a column that was left out. */
static bool is_written(const struct ump_figure_def *column)
{
    return !column->table->is_stand_in || !ump_is_unused_column(column);
}

static void write_table(const ump_table *table, const char *corner, ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", corner);
    for (int column = 0; column < table->column_count; column++)
        if (is_written(&table->columns[column]))
            ump_grid_add(grid, "%s", table->columns[column].spec.name);
    for (int row = 0; row < table->row_count; row++) {
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", table->rows[row].name);
        for (const struct ump_figure_def *column = table->columns;
             column < table->columns + table->column_count; column++) {
            if (!is_written(column))
                continue;
            ump_text *cell = ump_grid_open(grid);
            if (ump_given(column->entries[row].value))
                ump_value_write(&column->spec, column->entries[row].value, cell);
        }
    }
}

void ump_slot_write(const ump_rules *rules, const char *slot, ump_grid *grid)
{
    const char *name;
    const ump_chart_set *chart = ump_charts_for_key(rules, slot, &name);
    if (!chart) {
        const ump_table *table = ump_find_table(rules, slot);
        write_table(table, table->name, grid);
        return;
    }
    ump_charts_write(chart, grid);
    if (ump_table_is_blank(chart->legend))
        return;
    if (chart->count > 1 || chart->modifier_count)
        ump_grid_add_row(grid, 0);
    write_table(chart->legend, UMP_LEGEND_HEADING, grid);
}
