/* Loads a user's chart or table into its slot, and writes a slot out in the same form. */
#include "base/number.h"
#include "chart/chart.h"
#include "io/value_json.h"
#include "io/words.h"
#include "rules/declare.h"
#include "rules/overlay.h"

#include <math.h>
#include <string.h>

static const char legend_heading[] = "legend";

bool ump_check_slot(const ump_rules *rules, const char *slot, const char *where, ump_error **error)
{
    if (ump_find_chart(rules, slot) || ump_find_table(rules, slot))
        return true;
    const char *names[UMP_MOST_PARAMS];
    int count = 0;
    for (int i = 0; i < rules->chart_count && count < UMP_LENGTH(names); i++)
        names[count++] = rules->charts[i].name;
    for (int i = 0; i < rules->table_count && count < UMP_LENGTH(names); i++)
        if (!rules->tables[i].chart)
            names[count++] = rules->tables[i].name;
    return ump_fail_unknown(error, UMP_ERROR_NAME, where, "slot", slot, UMP_NAMES(names, count));
}

/* A keyed table as it stands in a sheet. */
struct block {
    ump_overlay *overlay;
    ump_sheet *sheet;
    const ump_table *table;
    ump_chart *chart; /* that a legend stands under */
    int header, end;
    int columns[UMP_MOST_STATE * 4]; /* the sheet's column for each of the table's, or -1 */
};

/* The rows' names are in the first column, unless another is headed with the table's name. */
static void put_names_first(const struct block *block)
{
    ump_sheet *sheet = block->sheet;
    if (ump_names_find(ump_table_columns(block->table), block->table->name) >= 0)
        return;
    for (int i = 1; i < sheet->width; i++) {
        if (ump_same_name(ump_sheet_at(sheet, block->header, i), block->table->name)) {
            int first = sheet->columns[0];
            sheet->columns[0] = sheet->columns[i];
            sheet->columns[i] = first;
        }
    }
}

static bool match_columns(struct block *block)
{
    const ump_sheet *sheet = block->sheet;
    const ump_table *table = block->table;
    if (table->column_count > UMP_LENGTH(block->columns))
        return ump_sheet_fail(sheet, -1, -1, "cannot load a table of so many columns");
    put_names_first(block);
    bool good = true;
    for (int i = 0; i < UMP_LENGTH(block->columns); i++)
        block->columns[i] = -1;
    for (int i = 1; i < sheet->width; i++) {
        int column =
            ump_names_find(ump_table_columns(table), ump_sheet_at(sheet, block->header, i));
        if (column < 0)
            good = ump_sheet_fail_unknown(sheet, block->header, sheet->columns[i], "column",
                                          ump_table_columns(table));
        else if (block->columns[column] >= 0)
            good = ump_sheet_fail(sheet, block->header, sheet->columns[i],
                                  "repeats the column '%s'", table->columns[column].spec.name);
        else
            block->columns[column] = sheet->columns[i];
    }
    return good;
}

static void amend_row(const struct block *block, int row, int known)
{
    for (int i = 0; i < block->table->column_count; i++) {
        const struct ump_figure_def *column = &block->table->columns[i];
        int value = 0;
        if (block->columns[i] < 0)
            continue;
        bool blank_flag = column->spec.type == UMP_FLAG &&
                          !*ump_grid_at(block->sheet->grid, row, block->columns[i]);
        if (blank_flag ||
            ump_sheet_value(block->sheet, row, block->columns[i], &column->spec, &value))
            ump_overlay_set(block->overlay, &column->entries[known], value, NULL);
    }
}

static bool is_equal_loss(json_t *row, ump_side side)
{
    return strcmp(ump_json_text(row, ump_losses_names[side]), "equal") == 0;
}

static void add_row(const struct block *block, int row, const char *name)
{
    const ump_table *table = block->table;
    json_t *added = ump_overlay_add_row(block->overlay, table, name, NULL);
    bool good = true;
    for (int i = 0; i < table->column_count; i++) {
        const ump_spec *spec = &table->columns[i].spec;
        int value;
        if (!*ump_grid_at(block->sheet->grid, row, block->columns[i])) {
            if (!ump_column_optional(block->overlay->base, table, i))
                good = ump_sheet_fail(block->sheet, row, block->columns[i], "'%s' has no %s", name,
                                      spec->name);
        } else if (ump_sheet_value(block->sheet, row, block->columns[i], spec, &value)) {
            ump_overlay_put(block->overlay, added, spec->name, ump_value_json(spec, value));
        } else {
            good = false;
        }
    }
    if (is_equal_loss(added, UMP_ATTACKER) && is_equal_loss(added, UMP_DEFENDER) &&
        !block->overlay->recorded)
        good = ump_sheet_fail(block->sheet, row, -1,
                              "each side's loss is 'equal' to the other's. Give one of them as a "
                              "number, 'all' or 'half'");
    if (!good)
        json_object_del(ump_overlay_rows(block->overlay, table), name);
}

/* The first row of the block with this name. Results that differ in case are different. */
static int find_row(const struct block *block, const char *name)
{
    for (int row = block->header + 1; row < block->end; row++) {
        const char *other = ump_sheet_at(block->sheet, row, 0);
        if (block->table->chart && block->table->is_stand_in ? strcmp(other, name) == 0
                                                             : ump_same_name(other, name))
            return row;
    }
    return -1;
}

/* The first of the table's columns that the row stops short of, or NULL. A legend is mostly blank,
 * so its rows may stop anywhere. */
static const char *missing_cell(const struct block *block, int row)
{
    for (int i = 0; !block->table->chart && i < block->table->column_count; i++)
        if (block->columns[i] >= block->sheet->grid->rows[row].count)
            return block->table->columns[i].spec.name;
    return NULL;
}

static bool chart_gives(ump_chart *chart, const char *name)
{
    const ump_result *result;
    for (int i = 0; (result = ump_chart_result(chart, i)); i++)
        if (result->text && ump_same_name(result->text, name))
            return true;
    return false;
}

/* Whether a row that the table does not know is a heading or a footnote. In a legend, a lone word
 * is a result with no effect. */
static bool is_remark(const struct block *block, int row, const char *name)
{
    if (ump_sheet_filled(block->sheet, row) > 1)
        return false;
    return !block->chart || !*name ||
           (!block->overlay->recorded && strpbrk(name, " :") && !chart_gives(block->chart, name));
}

static bool is_total(const struct block *block, int row, const char *name)
{
    ump_total total = ump_names_total(name);
    if (total == UMP_NO_TOTAL || (block->chart && chart_gives(block->chart, name)))
        return false;
    int sums = 0;
    for (int i = 1; i < block->sheet->width; i++) {
        double figure = ump_sheet_figure(block->sheet, row, i);
        double above = 0;
        for (int other = row - 1; other > block->header && above < figure; other--)
            above += ump_sheet_figure(block->sheet, other, i);
        if (fabs(above - figure) > UMP_SUM_SLACK)
            return total == UMP_BARE_TOTAL;
        sums += figure > 0 && figure != ump_sheet_figure(block->sheet, row - 1, i);
    }
    return sums || total == UMP_BARE_TOTAL;
}

static void load_row(const struct block *block, int row)
{
    const ump_sheet *sheet = block->sheet;
    const ump_table *table = block->table;
    const char *name = ump_sheet_at(sheet, row, 0);
    int known = table->is_stand_in ? -1 : ump_names_find(ump_table_rows(table), name);
    int first = find_row(block, name);
    const char *fault = table->chart && *name ? NULL : ump_name_fault(name);
    if (known < 0 && is_remark(block, row, name)) {
        if (!table->chart && strpbrk(name, "0123456789") && ump_looks_like_row(name, sheet->width))
            ump_sheet_doubt(sheet, row, sheet->columns[0], UMP_ROW_IN_A_CELL, UMP_QUOTED, name);
        return;
    }
    if (known < 0 && !block->overlay->recorded && is_total(block, row, name)) {
        ump_sheet_fail(sheet, row, sheet->columns[0],
                       "'%.*s' looks like a total of other rows. Delete it, or give it another "
                       "name if it is a row of its own",
                       UMP_QUOTED, name);
        return;
    }
    if (first != row)
        ump_sheet_fail(sheet, row, sheet->columns[0], "repeats '%.*s' from line %d", UMP_QUOTED,
                       name, sheet->grid->rows[first].line);
    else if (missing_cell(block, row))
        ump_sheet_fail(sheet, row, sheet->grid->rows[row].count,
                       "the row is short: it has no cell for '%s'", missing_cell(block, row));
    else if (known >= 0)
        amend_row(block, row, known);
    else if (fault)
        ump_sheet_fail(sheet, row, sheet->columns[0], "the name '%.*s' %s", UMP_QUOTED, name,
                       fault);
    else if (!ump_sheet_reject_spoilt(sheet, row, sheet->columns[0]))
        add_row(block, row, name);
}

static void load_block(struct block block)
{
    const ump_table *table = block.table;
    if (block.end - block.header > UMP_MOST_TABLE_ROWS) {
        ump_sheet_fail_limit(block.sheet, block.header + UMP_MOST_TABLE_ROWS, -1,
                             UMP_MOST_TABLE_ROWS, "rows");
        return;
    }
    if (!ump_sheet_select(block.sheet, block.header, block.end) || !match_columns(&block))
        return;
    json_t *rows = ump_overlay_rows(block.overlay, table);
    if (table->is_stand_in)
        json_object_clear(rows);
    for (int row = block.header + 1; row < block.end; row++)
        load_row(&block, row);
    if (json_object_size(rows) == 0 && !*block.sheet->faults)
        ump_sheet_fail(block.sheet, block.header, -1, "has no rows under it");
    for (int i = 0; !table->is_stand_in && !table->chart && i < table->row_count; i++)
        if (find_row(&block, table->rows[i].name) < 0)
            ump_sheet_fail(block.sheet, block.end - 1, -1, "the row '%s' is missing",
                           table->rows[i].name);
}

static void load_table(ump_overlay *overlay, ump_sheet *sheet, const ump_table *table)
{
    int end = sheet->grid->row_count;
    for (int row = 0; row < end; row++) {
        for (int i = 0; ump_sheet_filled(sheet, row) > 1 && i < 3; i++) {
            if (ump_names_find(ump_table_columns(table), ump_sheet_word(sheet, row, i)) >= 0) {
                load_block((struct block){overlay, sheet, table, NULL, row, end, {0}});
                return;
            }
        }
    }
    ump_text names = {0};
    ump_names_list(ump_table_columns(table), &names);
    ump_sheet_fail(sheet, -1, -1, "has no header for the table '%s', whose columns are: %s",
                   table->name, ump_text_string(&names));
    ump_text_end(&names, sheet->faults);
}

/* Every result needs a row in the legend, which for a chart of any results may be an empty one. */
static void check_results(ump_overlay *overlay, const ump_sheet *sheet, ump_chart *chart,
                          bool make_rows)
{
    json_t *rows = ump_overlay_rows(overlay, chart->legend);
    if (make_rows)
        json_object_clear(rows);
    ump_result *result;
    for (int i = 0; !ump_is_full(sheet->faults) && (result = ump_chart_result(chart, i)); i++) {
        if (!result->text || !*result->text || json_object_get(rows, result->text))
            continue;
        if (make_rows && json_object_size(rows) == UMP_MOST_TABLE_ROWS) {
            ump_sheet_fail_limit(sheet, result->row, result->column, UMP_MOST_TABLE_ROWS,
                                 "different results");
            return;
        }
        if (make_rows) {
            ump_overlay_add_row(overlay, chart->legend, result->text, NULL);
            continue;
        }
        ump_text known = {0};
        bool found = false;
        for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
            found |= ump_same_name(json_object_iter_key(at), result->text);
            ump_text_add(&known, "%s, ", json_object_iter_key(at));
        }
        if (!found)
            ump_sheet_fail(
                sheet, result->row, result->column,
                "unknown result '%s'. Choose from: %.*sor add it to a legend under the chart",
                result->text, 400, ump_text_string(&known));
        ump_text_end(&known, sheet->faults);
    }
}

/* The chart is rows 0 to `end` of the sheet. */
static void store_chart(ump_overlay *overlay, const ump_chart *chart, const ump_sheet *sheet,
                        int end)
{
    json_t *stored = json_object_get(json_object_get(overlay->document, "charts"), chart->name);
    ump_grid grid = {0};
    if (sheet->doubts && *sheet->doubts) {
        ump_grid_tidy(sheet->grid, &grid);
        while (grid.row_count > end && !grid.text.failed)
            ump_grid_drop_row(&grid);
    } else {
        ump_chart_write(chart, &grid);
    }
    ump_overlay_put(overlay, stored, "rows", ump_grid_json(&grid));
    ump_grid_free(&grid);
    ump_overlay_source(overlay, stored, NULL);

    /* A chart in our notation makes the notation its own. */
    json_t *legend =
        json_object_get(json_object_get(overlay->document, "tables"), chart->legend->name);
    if (strcmp(ump_json_text(legend, "basis"), "house") == 0)
        ump_overlay_source(overlay, legend, NULL);
}

/* The header of the legend under a chart, or the end of the sheet. */
static int find_legend(const ump_sheet *sheet, const ump_chart *slot)
{
    /* A user's own chart may have a heading such as "Defender losses", above its rows. */
    bool may_start = !slot->is_own;
    int row = 0;
    for (; row < sheet->grid->row_count; row++) {
        const char *second = ump_sheet_word(sheet, row, 1);
        /* One letter is more likely a result, such as D, than a column of that name. */
        if ((*second && ump_same_name(ump_sheet_word(sheet, row, 0), legend_heading)) ||
            (may_start && strlen(second) > 1 &&
             ump_names_find(ump_table_columns(slot->legend), second) >= 0))
            break;
        ump_span span;
        may_start |= ump_parse_rolls(ump_sheet_word(sheet, row, 0), &span);
    }
    return row;
}

static void load_chart(ump_overlay *overlay, ump_sheet *sheet, const ump_chart *slot)
{
    int rows = sheet->grid->row_count;
    int end = find_legend(sheet, slot);
    ump_chart chart = {.name = slot->name,
                       .legend = slot->legend,
                       .any_results = slot->any_results,
                       .is_own = slot->is_own};
    json_t *declared = json_object_get(json_object_get(overlay->document, "charts"), slot->name);
    ump_parse_dice(ump_json_text(declared, "dice"), &chart.dice);

    ump_arena arena = {0};
    ump_chart_parse(sheet, end, &arena, &chart);
    ump_error *legend_faults = NULL;
    ump_sheet legend = {.grid = sheet->grid, .name = sheet->name, .faults = &legend_faults};
    if (end < rows)
        load_block((struct block){overlay, &legend, slot->legend, &chart, end, rows, {0}});
    if (ump_pass_on(sheet->faults, legend_faults))
        check_results(overlay, sheet, &chart, slot->any_results && end == rows);
    if (!*sheet->faults)
        store_chart(overlay, &chart, sheet, end);
    ump_arena_free(&arena);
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

void ump_tidy_own_table(json_t *columns, const ump_grid *grid, ump_grid *tidy)
{
    bool keeps_signs = false;
    for (void *at = json_object_iter(columns); at; at = json_object_iter_next(columns, at))
        keeps_signs |= strcmp(ump_json_text(json_object_iter_value(at), "type"), "faces") == 0;
    ump_grid plain = {0};
    for (int row = 0; row < grid->row_count; row++) {
        ump_grid_add_row(&plain, grid->rows[row].line);
        for (int column = 0; column < grid->rows[row].count; column++) {
            const char *cell = ump_grid_at(grid, row, column);
            size_t digits = strspn(cell, "0123456789");
            bool is_roll = !keeps_signs && column > 0 && digits && strcmp(cell + digits, "+") == 0;
            ump_text_write(ump_grid_open(&plain), cell, is_roll ? digits : strlen(cell));
        }
    }
    ump_grid_tidy(&plain, tidy);
    tidy->text.failed |= plain.text.failed;
    ump_grid_free(&plain);
}

void ump_overlay_slot(ump_overlay *overlay, const char *slot, const char *name,
                      const ump_grid *grid, bool stays_house)
{
    if (stays_house && is_unchanged(overlay->base, slot, grid))
        return;
    const ump_chart *chart = ump_find_chart(overlay->base, slot);
    const ump_table *table = chart ? NULL : ump_find_table(overlay->base, slot);
    ump_error *faults = NULL;
    ump_grid tidy = {0};
    json_t *declared = json_object_get(json_object_get(overlay->document, "tables"), slot);
    if (!chart && overlay->base->ruleset == &ump_scripted_ruleset)
        ump_tidy_own_table(json_object_get(declared, "columns"), grid, &tidy);
    else
        ump_grid_tidy(grid, &tidy);
    ump_error *doubts = NULL;
    ump_sheet sheet = {.grid = &tidy,
                       .name = name,
                       .faults = &faults,
                       .doubts = overlay->recorded ? &doubts : NULL};
    if (tidy.text.failed)
        ump_fail_memory(&faults);
    else if (chart)
        load_chart(overlay, &sheet, chart);
    else if (table->chart)
        ump_sheet_fail(&sheet, -1, -1, "a legend is loaded with its chart, as '%s'",
                       table->chart->name);
    else
        load_table(overlay, &sheet, table);
    for (int row = 0; !overlay->recorded && !tidy.text.failed && row < grid->row_count; row++)
        if (ump_cell_with_rows(grid, row) >= 0)
            ump_sheet_fail(&sheet, row, ump_cell_with_rows(grid, row),
                           UMP_ROWS_IN_A_CELL ". If not, put a space after each comma");
    if (ump_lacks_memory(doubts))
        ump_fail_memory(&faults);
    ump_error_free(doubts);
    ump_grid_free(&tidy);
    ump_pass_on(overlay->faults, faults);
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
    const ump_chart *chart = ump_find_chart(rules, slot);
    if (!chart) {
        const ump_table *table = ump_find_table(rules, slot);
        write_table(table, table->name, grid);
        return;
    }
    ump_chart_write(chart, grid);
    if (!ump_table_is_blank(chart->legend))
        write_table(chart->legend, legend_heading, grid);
}
