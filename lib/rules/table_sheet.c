/* Loads a table with named rows, or a legend, from a user's sheet. */
#include "io/value_json.h"
#include "io/words.h"
#include "rules/slots.h"

#include <math.h>
#include <string.h>

/* A keyed table as it stands in a sheet. */
struct block {
    ump_overlay *overlay;
    ump_sheet *sheet;
    const ump_table *table;
    const ump_chart_set *charts; /* that a legend stands under */
    int header, end;
    int columns[UMP_MOST_STATE * 4]; /* the sheet's column for each of the table's, or -1 */
    int extras[UMP_EXTRAS];          /* and for each that a legend may add */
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

/* The table's own columns, which come before any that a legend has added. */
static int own_columns(const struct block *block)
{
    int count = block->table->column_count;
    for (int i = 0; block->charts && i < UMP_EXTRAS; i++)
        count -= block->charts->extras[i] != NULL;
    return count;
}

/* Where to note the sheet's column for this heading, or NULL with a fault. */
static int *place_for(struct block *block, int column)
{
    const char *names[UMP_LENGTH(block->columns) + UMP_EXTRAS];
    int *places[UMP_LENGTH(names)];
    int count = 0;
    for (; count < own_columns(block); count++) {
        names[count] = block->table->columns[count].spec.name;
        places[count] = &block->columns[count];
    }
    for (int i = 0; block->charts && i < UMP_EXTRAS; i++) {
        names[count] = ump_extra_columns[i].name;
        places[count] = &block->extras[i];
        count += ump_takes_extra(block->charts, i);
    }
    const char *heading = ump_grid_at(block->sheet->grid, block->header, column);
    int found = ump_names_find(UMP_NAMES(names, count), heading);
    if (found < 0)
        ump_sheet_fail_unknown(block->sheet, block->header, column, "column",
                               UMP_NAMES(names, count));
    else if (*places[found] >= 0)
        ump_sheet_fail(block->sheet, block->header, column, "repeats the column '%s'",
                       names[found]);
    else
        return places[found];
    return NULL;
}

/* A printed legend says in words what the other columns say in figures. */
static bool is_description(const struct block *block, const char *heading)
{
    static const char *const words[] = {"meaning", "description"};
    return block->charts && ump_names_find(UMP_NAMES(words, UMP_LENGTH(words)), heading) >= 0 &&
           ump_names_find(ump_table_columns(block->table), heading) < 0;
}

static bool match_columns(struct block *block)
{
    const ump_sheet *sheet = block->sheet;
    if (block->table->column_count > UMP_LENGTH(block->columns))
        return ump_sheet_fail(sheet, -1, -1, "cannot load a table of so many columns");
    put_names_first(block);
    bool good = true;
    memset(block->columns, -1, sizeof block->columns);
    memset(block->extras, -1, sizeof block->extras);
    for (int i = 1; i < sheet->width; i++) {
        if (is_description(block, ump_sheet_at(sheet, block->header, i)))
            continue;
        int *place = place_for(block, sheet->columns[i]);
        if (place)
            *place = sheet->columns[i];
        good &= place != NULL;
    }
    return good;
}

static bool read_cell(const struct block *block, int row, int column, json_t *into, int *value)
{
    const struct ump_figure_def *figure = &block->table->columns[column];
    const char *cell = ump_grid_at(block->sheet->grid, row, block->columns[column]);
    for (int side = 0; block->charts && side < UMP_SIDES; side++)
        if (figure == block->charts->states[side] &&
            ump_takes_extra(block->charts, UMP_EXTRA_RETREAT + side) &&
            ump_load_retreat(block->overlay, cell, side, value, into))
            return true;
    return ump_sheet_value(block->sheet, row, block->columns[column], &figure->spec, value);
}

static bool load_extras(const struct block *block, int row, json_t *into)
{
    bool good = true;
    for (int i = 0; i < UMP_EXTRAS; i++)
        if (block->extras[i] >= 0)
            good &= ump_load_extra(block->overlay, block->sheet, row, block->extras[i], i, into);
    return good;
}

static void amend_row(const struct block *block, int row, int known)
{
    const ump_table *table = block->table;
    json_t *amended =
        json_object_get(ump_overlay_rows(block->overlay, table), table->rows[known].name);
    for (int i = 0; block->charts && i < UMP_EXTRAS; i++)
        if (ump_takes_extra(block->charts, i))
            json_object_del(amended, ump_extra_columns[i].name);
    for (int i = 0; i < own_columns(block); i++) {
        const struct ump_figure_def *column = &table->columns[i];
        int value = 0;
        if (block->columns[i] < 0)
            continue;
        bool is_nothing = !*ump_grid_at(block->sheet->grid, row, block->columns[i]) &&
                          (column->spec.type == UMP_FLAG ||
                           (block->charts && !column->spec.may_be_empty &&
                            column->spec.type == UMP_COUNT && column->spec.min == 0));
        if (is_nothing || read_cell(block, row, i, amended, &value))
            ump_overlay_set(block->overlay, &column->entries[known], value, NULL);
    }
    load_extras(block, row, amended);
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
    for (int i = 0; i < own_columns(block); i++) {
        const ump_spec *spec = &table->columns[i].spec;
        int value;
        if (!*ump_grid_at(block->sheet->grid, row, block->columns[i])) {
            if (!ump_column_optional(block->overlay->base, table, i))
                good = ump_sheet_fail(block->sheet, row, block->columns[i], "'%s' has no %s", name,
                                      spec->name);
        } else if (read_cell(block, row, i, added, &value)) {
            ump_overlay_put(block->overlay, added, spec->name, ump_value_json(spec, value));
        } else {
            good = false;
        }
    }
    good &= load_extras(block, row, added);
    if (is_equal_loss(added, UMP_ATTACKER) && is_equal_loss(added, UMP_DEFENDER) &&
        !block->overlay->recorded)
        good = ump_sheet_fail(block->sheet, row, -1,
                              "each side's loss is 'equal' to the other's. Give one of them as a "
                              "number, 'all' or 'half', or give both as 'exchange'");
    if (!good)
        json_object_del(ump_overlay_rows(block->overlay, table), name);
}

/* The first row of the block with this name. Results that differ in case are different. */
static int find_row(const struct block *block, const char *name)
{
    for (int row = block->header + 1; row < block->end; row++) {
        const char *other = ump_sheet_at(block->sheet, row, 0);
        if (block->table->charts && block->table->is_stand_in ? strcmp(other, name) == 0
                                                              : ump_same_name(other, name))
            return row;
    }
    return -1;
}

/* The first of the table's columns that the row stops short of, or NULL. A legend is mostly blank,
 * so its rows may stop anywhere. */
static const char *missing_cell(const struct block *block, int row)
{
    for (int i = 0; !block->table->charts && i < block->table->column_count; i++)
        if (block->columns[i] >= block->sheet->grid->rows[row].count)
            return block->table->columns[i].spec.name;
    return NULL;
}

static bool chart_gives(const ump_chart_set *set, const char *name)
{
    UMP_EACH_CHART(chart, set)
        if (ump_chart_gives(chart, name))
            return true;
    return false;
}

/* Whether a row that the table does not know is a heading or a footnote. In a legend, a lone word
 * is a result with no effect. */
static bool is_remark(const struct block *block, int row, const char *name)
{
    if (ump_sheet_filled(block->sheet, row) > 1)
        return false;
    return !block->charts || !*name ||
           (!block->overlay->recorded && strpbrk(name, " :") && !chart_gives(block->charts, name));
}

static bool is_total(const struct block *block, int row, const char *name)
{
    ump_total total = ump_names_total(name);
    if (total == UMP_NO_TOTAL || (block->charts && chart_gives(block->charts, name)))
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
    const char *fault = table->charts && *name ? NULL : ump_name_fault(name);
    if (known < 0 && is_remark(block, row, name)) {
        if (!table->charts && strpbrk(name, "0123456789") && ump_looks_like_row(name, sheet->width))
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
    for (int i = 0; !table->is_stand_in && !table->charts && i < table->row_count; i++)
        if (find_row(&block, table->rows[i].name) < 0)
            ump_sheet_fail(block.sheet, block.end - 1, -1, "the row '%s' is missing",
                           table->rows[i].name);
}

void ump_load_table(ump_overlay *overlay, ump_sheet *sheet, const ump_table *table)
{
    int end = sheet->grid->row_count;
    for (int row = 0; row < end; row++) {
        for (int i = 0; ump_sheet_filled(sheet, row) > 1 && i < 3; i++) {
            if (ump_names_find(ump_table_columns(table), ump_sheet_word(sheet, row, i)) >= 0) {
                load_block((struct block){
                    .overlay = overlay, .sheet = sheet, .table = table, .header = row, .end = end});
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

void ump_load_legend(ump_overlay *overlay, ump_sheet *sheet, const ump_sheet_part *part,
                     const ump_chart_set *read)
{
    int end = ump_end_of_table(sheet, part->first, part->end);
    load_block((struct block){.overlay = overlay,
                              .sheet = sheet,
                              .table = read->legend,
                              .charts = read,
                              .header = part->first,
                              .end = end});
}
