/* Compiles the lone figures, the tables and the named modifiers. */
#include "rules/compile.h"

#define SOURCE_KEYS "basis", "rule", "why"

/* A cell has the source of its row, column or table, whichever is the first to state one. */
static void read_source(const ump_node *node, ump_entry *entry)
{
    static const char *const bases[] = {"printed", "reading", "house", "user"};
    int basis = ump_node_pick(node, "basis", UMP_NAMES(bases, UMP_LENGTH(bases)), -1);
    if (basis >= 0)
        *entry = (ump_entry){.basis = 1 << basis, .rule = "", .why = ""};
    entry->rule = ump_node_text(node, "rule", entry->rule);
    entry->why = ump_node_text(node, "why", entry->why);
}

void ump_compile_source(const ump_node *node, ump_entry *entry)
{
    read_source(node, entry);
    if (!entry->basis)
        ump_node_fail(node, "has no \"basis\": printed, reading or house");
    else if (entry->basis == UMP_PRINTED && !*entry->rule)
        ump_node_fail(node, "is printed, so it needs the \"rule\" that prints it");
    else if (entry->basis == UMP_HOUSE && !*entry->why)
        ump_node_fail(node, "is a house value, so it needs a \"why\"");
}

/* `node` is a bare value, or an object with a "value" and a source of its own. */
static void add_entry(ump_rules *rules, const ump_node *node, const ump_spec *spec, const char *key,
                      ump_entry entry)
{
    ump_compile_source(node, &entry);
    ump_node value = json_is_object(node->json) ? ump_node_member(node, "value") : *node;
    entry.name = key;
    entry.spec = spec;
    entry.value = UMP_UNSET;
    if (value.json)
        ump_node_value(&value, spec, &entry.value);
    else if (!spec->may_be_empty)
        ump_node_fail(&value, "is missing");
    rules->entries[rules->entry_count++] = entry;
}

static void compile_figure(ump_rules *rules, const ump_node *node, struct ump_figure_def *figure)
{
    static const char *const keys[] = {"value", UMP_SPEC_KEYS, SOURCE_KEYS, NULL};
    if (!ump_node_only(node, keys))
        return;
    ump_compile_spec(rules, node, &figure->spec);
    figure->entries = rules->entries + rules->entry_count;
    add_entry(rules, node, &figure->spec, node->key, (ump_entry){0});
}

static void compile_column(ump_rules *rules, const ump_node *node, const ump_node *rows,
                           const ump_table *table, ump_entry source)
{
    static const char *const keys[] = {"default",      UMP_SPEC_KEYS, SOURCE_KEYS,
                                       UMP_INNER_KEYS, "added",       NULL};
    struct ump_figure_def *column = &table->columns[node->index];
    ump_node_only(node, keys);
    ump_compile_column_spec(rules, node, &column->spec);
    column->table = table;
    column->entries = rules->entries + rules->entry_count;
    read_source(node, &source);

    for (ump_node row = {0}; ump_node_next(rows, &row);) {
        ump_entry row_source = source;
        read_source(&row, &row_source);
        ump_node cell = ump_node_member(&row, node->key);
        if (!cell.json)
            cell.json = json_object_get(node->json, "default");
        const char *key = ump_compile_join(rules, node, '.', table->name, row.key, node->key);
        add_entry(rules, &cell, &column->spec, key, row_source);
        rules->entries[rules->entry_count - 1].table = table;
        rules->entries[rules->entry_count - 1].row = row.index;
    }
}

static void check_row_keys(const ump_node *row, const ump_table *table)
{
    static const char *const others[] = {"help", "added", "plays_as", SOURCE_KEYS};
    for (ump_node cell = {0}; ump_node_next(row, &cell);)
        if (ump_names_find(UMP_NAMES(others, UMP_LENGTH(others)), cell.key) < 0 &&
            ump_names_find(ump_table_columns(table), cell.key) < 0)
            ump_node_fail_unknown(&cell, "column", cell.key, ump_table_columns(table));
}

/* A user's table may since have replaced the row that this one was like. */
static int model_of(const ump_node *row, const ump_table *table)
{
    const char *name = json_string_value(json_object_get(row->json, "plays_as"));
    int model = name && json_object_get(row->json, "added")
                    ? ump_names_find_same(ump_table_rows(table), name)
                    : -1;
    return model < 0 ? row->index : model;
}

static void compile_table(ump_rules *rules, const ump_node *node, ump_table *table)
{
    static const char *const keys[] = {"help", "open", "columns", "rows", SOURCE_KEYS, NULL};
    ump_node rows = ump_node_member(node, "rows");
    ump_node columns = ump_node_member(node, "columns");
    table->name = node->key;
    if (!ump_node_only(node, keys) ||
        !UMP_TAKE(rules, node, table->rows, json_object_size(rows.json)) ||
        !UMP_TAKE(rules, node, table->like_rows, json_object_size(rows.json)) ||
        !UMP_TAKE(rules, node, table->columns, json_object_size(columns.json)))
        return;
    table->help = ump_node_text(node, "help", "");
    table->is_stand_in = ump_node_flag(node, "open");
    for (ump_node row = {0}; ump_node_next(&rows, &row); table->row_count++)
        table->rows[row.index] = (ump_option){row.key, ump_node_text(&row, "help", ""), row.index};

    ump_entry source = {0};
    read_source(node, &source);
    for (ump_node column = {0}; ump_node_next(&columns, &column); table->column_count++)
        compile_column(rules, &column, &rows, table, source);
    for (ump_node row = {0}; ump_node_next(&rows, &row);) {
        check_row_keys(&row, table);
        table->like_rows[row.index] = model_of(&row, table);
    }
}

static void compile_modifier(ump_rules *rules, const ump_node *node, ump_named_modifier *modifier)
{
    static const char *const keys[] = {"value",     "help",         "applies_to", "group",
                                       "of_target", "basis",        "rule",       "why",
                                       "when",      UMP_INNER_KEYS, "added",      NULL};
    struct ump_figure_def *figure = &modifier->figure;
    ump_node_only(node, keys);
    figure->spec = ump_modifier_spec;
    figure->spec.name = node->key;
    figure->spec.help = ump_node_text(node, "help", "");
    modifier->group = ump_node_text(node, "group", NULL);
    modifier->of_target = json_is_true(json_object_get(node->json, "of_target"));
    figure->entries = rules->entries + rules->entry_count;
    const char *key = ump_compile_join(rules, node, '.', "modifiers", node->key, NULL);
    add_entry(rules, node, &figure->spec, key, (ump_entry){0});
}

static size_t count_cells(const ump_node *tables)
{
    size_t cells = 0;
    for (ump_node table = {0}; ump_node_next(tables, &table);)
        cells += json_object_size(json_object_get(table.json, "rows")) *
                 json_object_size(json_object_get(table.json, "columns"));
    return cells;
}

void ump_compile_figures(ump_rules *rules, const ump_node *root)
{
    ump_node figures = ump_node_member(root, "figures");
    ump_node tables = ump_node_member(root, "tables");
    ump_node modifiers = ump_node_member(root, "modifiers");
    size_t figure_count = json_object_size(figures.json);
    size_t modifier_count = json_object_size(modifiers.json);
    if (!UMP_TAKE(rules, root, rules->figures, figure_count) ||
        !UMP_TAKE(rules, root, rules->tables, json_object_size(tables.json)) ||
        !UMP_TAKE(rules, root, rules->modifiers, modifier_count) ||
        !UMP_TAKE(rules, root, rules->entries,
                  figure_count + modifier_count + count_cells(&tables)))
        return;

    /* Tables come first, since a figure may choose among a table's rows. */
    for (ump_node table = {0}; ump_node_next(&tables, &table); rules->table_count++)
        compile_table(rules, &table, &rules->tables[table.index]);
    for (ump_node figure = {0}; ump_node_next(&figures, &figure); rules->figure_count++)
        compile_figure(rules, &figure, &rules->figures[figure.index]);
    for (ump_node modifier = {0}; ump_node_next(&modifiers, &modifier); rules->modifier_count++)
        compile_modifier(rules, &modifier, &rules->modifiers[modifier.index]);
}

bool ump_table_is_blank(const ump_table *table)
{
    for (int column = 0; column < table->column_count; column++)
        if (!ump_column_is_blank(&table->columns[column]))
            return false;
    return true;
}

const ump_table *ump_find_table(const ump_rules *rules, const char *name)
{
    int found = ump_names_find(UMP_NAMES(rules->tables, rules->table_count), name);
    return found < 0 ? NULL : &rules->tables[found];
}
