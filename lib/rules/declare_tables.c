/* A user's own tables and charts. One that comes as CSV is loaded as it would be into a slot, so it
 * is read and checked in the same way. */
#include "dice/expression.h"
#include "io/words.h"
#include "rules/declare.h"
#include "rules/overlay.h"

static bool is_blank(const char *cell)
{
    return !*cell || ump_same_name(cell, "-") || ump_same_name(cell, "none");
}

/* Whether the row is one of a table's, and not a title or a note. */
static bool is_full_row(const ump_sheet *sheet, int row)
{
    return ump_sheet_filled(sheet, row) > 1;
}

static int count_misfits(const ump_sheet *sheet, int header, int column, ump_spec spec)
{
    int misfits = 0;
    for (int row = header + 1; row < sheet->grid->row_count; row++) {
        const char *cell = ump_grid_at(sheet->grid, row, column);
        int value;
        misfits += is_full_row(sheet, row) && !is_blank(cell) &&
                   (!ump_value_parse(&spec, cell, &value, NULL, NULL) ||
                    (spec.type == UMP_COUNT && *cell == '+'));
    }
    return misfits;
}

static json_t *words_in(const ump_sheet *sheet, int header, int column)
{
    json_t *words = json_object();
    for (int row = header + 1; row < sheet->grid->row_count; row++)
        if (is_full_row(sheet, row) && !is_blank(ump_grid_at(sheet->grid, row, column)))
            ump_json_set(&words, ump_grid_at(sheet->grid, row, column), json_string(""));
    return words;
}

static int count_filled(const ump_sheet *sheet, int header, int column, bool *has_dice)
{
    int filled = 0;
    for (int row = header + 1; row < sheet->grid->row_count; row++) {
        const char *cell = ump_grid_at(sheet->grid, row, column);
        ump_expression dice;
        if (!is_full_row(sheet, row) || is_blank(cell))
            continue;
        *has_dice |= ump_read_expression(cell, &dice, NULL);
        filled++;
    }
    return filled;
}

/* A variant may well want to try another size of die. */
static json_t *with_usual_dice(json_t *words)
{
    static const char *const usual[] = {"d3", "d4", "d6", "d8", "d10", "d12", "d20", "2d6", "3d6"};
    for (int i = 0; i < UMP_LENGTH(usual); i++)
        if (!ump_is_declared(words, usual[i]))
            ump_json_set(&words, usual[i], json_string(""));
    return words;
}

/* The plainest type that takes the most cells. */
static json_t *infer_column(const ump_sheet *sheet, int header, int column)
{
    static const char *const lengths[] = {"range", "move", "distance", "reach", NULL};
    static const ump_spec specs[] = {
        {.type = UMP_COUNT, .max = UMP_MOST_COUNT},
        {.type = UMP_MODIFIER, .min = -UMP_LARGEST_MODIFIER, .max = UMP_LARGEST_MODIFIER},
        {.type = UMP_FLAG, .max = 1},
        {.type = UMP_NUMBER, .min = -UMP_MOST_COUNT * UMP_WHOLE, .max = UMP_MOST_COUNT * UMP_WHOLE},
        {.type = UMP_DISTANCE, .max = UMP_MOST_INCHES * UMP_INCH}};
    const int last = UMP_LENGTH(specs) - 1;
    int misfits[UMP_LENGTH(specs)];
    int fits = 0;
    for (int i = 0; i <= last; i++) {
        misfits[i] = count_misfits(sheet, header, column, specs[i]);
        fits = misfits[i] < misfits[fits] ? i : fits;
    }
    if (specs[fits].type != UMP_MODIFIER && misfits[last] == misfits[fits] &&
        ump_find_word(ump_grid_at(sheet->grid, header, column), lengths))
        fits = last;
    /* A column with one slip in it must be refused, and not taken for words. */
    bool has_dice = false;
    if (2 * misfits[fits] > count_filled(sheet, header, column, &has_dice) || has_dice)
        fits = last + 1;
    json_t *words = fits <= last ? NULL : words_in(sheet, header, column);
    json_t *declared =
        fits <= last ? json_pack("{ss}", "type", ump_type_names[specs[fits].type])
                     : json_pack("{so}", "options", has_dice ? with_usual_dice(words) : words);
    if (fits <= last && specs[fits].type == UMP_NUMBER)
        ump_json_set(&declared, "min", json_integer(-UMP_MOST_COUNT));
    bool has_blank = false;
    for (int row = header + 1; row < sheet->grid->row_count; row++)
        has_blank |= is_full_row(sheet, row) && is_blank(ump_grid_at(sheet->grid, row, column));
    if (has_blank)
        ump_json_set(&declared, "empty", json_true());
    return declared;
}

/* Declares each column of the grid that the table does not. */
static void infer_columns(const ump_declaring *declaring, json_t *columns, const ump_sheet *sheet)
{
    static const char *const reserved[] = {"help", "basis", "rule", "why", "added", "plays_as"};
    int header = 0;
    while (header < sheet->grid->row_count && !is_full_row(sheet, header))
        header++;
    int width = header < sheet->grid->row_count ? sheet->grid->rows[header].count : 0;
    bool is_indented =
        header + 1 < sheet->grid->row_count && !*ump_grid_at(sheet->grid, header + 1, 0);
    int names = is_indented ? ump_sheet_nth(sheet, header + 1, 0) : 0;
    for (int column = names + 1; column < ump_min(width, UMP_WIDEST_SHEET); column++) {
        const char *name = ump_grid_at(sheet->grid, header, column);
        if (!*name || ump_heads_notes(name) || ump_is_declared(columns, name))
            continue;
        if (ump_names_find_same(UMP_NAMES(reserved, UMP_LENGTH(reserved)), name) >= 0)
            ump_sheet_fail(sheet, header, column,
                           "a column cannot be called '%s'. Give it another name", name);
        else
            ump_declare_put(declaring, columns, name, infer_column(sheet, header, column));
    }
    if (json_object_size(columns) == 0 && !*sheet->faults)
        ump_sheet_fail(
            sheet, -1, -1,
            "holds no table. A table has a header such as 'weapon,range,hit_on', and under "
            "it a row for each thing, such as 'rifle,18,4'");
}

/* What is loaded has the source that its table or chart declares. */
static void forget_sources(json_t *rows)
{
    static const char *const keys[] = {"added", "basis", "rule", "why"};
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at))
        for (int i = 0; i < UMP_LENGTH(keys); i++)
            json_object_del(json_object_iter_value(at), keys[i]);
}

static json_t *member_at(json_t *document, const char *section, const char *name, const char *key)
{
    return json_object_get(json_object_get(json_object_get(document, section), name), key);
}

/* Loads a grid into the slot `slot`, whose table or legend is `table`. */
static void load(const ump_declaring *declaring, const char *slot, const char *table,
                 const char *name, const ump_grid *grid)
{
    ump_error **faults = declaring->root->faults;
    json_t *tables = json_object_get(declaring->document, "tables");
    json_t *chart = json_object_get(json_object_get(declaring->document, "charts"), slot);
    json_t *alone = json_pack("{si}", "format", UMP_RULES_FORMAT);
    ump_json_set(&alone, "tables", json_deep_copy(tables));
    if (chart)
        ump_json_set(&alone, "charts", json_pack("{so}", slot, json_deep_copy(chart)));
    ump_rules *rules =
        ump_compile(&ump_scripted_ruleset, NULL, alone, declaring->root->key, faults);
    ump_overlay overlay = {.base = rules, .faults = faults};
    if (rules && (overlay.document = json_deep_copy(rules->document))) {
        ump_overlay_slot(&overlay, slot, name, grid, false);
        json_t *rows = member_at(overlay.document, "tables", table, "rows");
        forget_sources(rows);
        ump_declare_put(declaring, json_object_get(tables, table), "rows", json_incref(rows));
        if (chart) {
            ump_declare_put(declaring, chart, "rows",
                            json_incref(member_at(overlay.document, "charts", slot, "rows")));
            ump_declare_put(declaring, json_object_get(tables, table), "columns",
                            json_incref(member_at(overlay.document, "tables", table, "columns")));
        }
    } else if (rules) {
        ump_fail_memory(faults);
    }
    json_decref(overlay.document);
    ump_rules_free(rules);
}

/* Reads the rows of a table or chart, which may be all that is given, and writes them back whole.
 */
static bool read_rows(const ump_declaring *declaring, const ump_node *node, ump_text *name,
                      ump_grid *grid)
{
    ump_node rows = json_is_object(node->json) ? ump_node_member(node, "rows") : *node;
    const char *file = json_string_value(rows.json);
    if ((file && !strchr(file, '\n') && !ump_check_in_folder(&rows, file)) ||
        !ump_read_companion_grid(&rows, declaring->path, name, grid))
        return false;
    ump_declare_put(declaring, rows.parent->json, rows.key, ump_grid_json(grid));
    return !name->failed || ump_fail_memory(node->faults);
}

static json_t *declaration_of(const ump_node *node)
{
    return json_is_object(node->json) ? json_deep_copy(node->json) : json_object();
}

static void load_table(const ump_declaring *declaring, const ump_node *node, json_t *table)
{
    ump_text name = {0};
    ump_grid given = {0};
    ump_grid tidy = {0};
    ump_declare_put(declaring, table, "rows", json_object());
    ump_declare_put(declaring, table, "open", json_true());
    if (!json_object_get(table, "columns"))
        ump_declare_put(declaring, table, "columns", json_object());
    if (read_rows(declaring, node, &name, &given)) {
        json_t *columns = json_object_get(table, "columns");
        ump_tidy_own_table(columns, &given, &tidy);
        ump_error *faults = NULL;
        if (tidy.text.failed)
            ump_fail_memory(&faults);
        else if (json_is_object(columns))
            infer_columns(declaring, columns,
                          &(ump_sheet){.grid = &tidy, .name = name.bytes, .faults = &faults});
        if (ump_pass_on(node->faults, faults))
            load(declaring, node->key, node->key, name.bytes, &given);
    }
    ump_text_free(&name);
    ump_grid_free(&given);
    ump_grid_free(&tidy);
}

void ump_declare_tables(const ump_declaring *declaring)
{
    ump_node tables = ump_node_member(declaring->root, "tables");
    if (!ump_node_within(&tables, json_object_size(tables.json), UMP_MOST_TABLES, "tables"))
        return;
    for (ump_node node = {0}; ump_node_next(&tables, &node);) {
        json_t *table = ump_declare_member(declaring, "tables", &node, declaration_of(&node));
        json_t *rows = json_is_object(node.json) ? json_object_get(node.json, "rows") : node.json;
        ump_declare_default(declaring, table, "help", node.key);
        json_t *columns = json_object_get(node.json, "columns");
        if (columns &&
            ump_node_within(&node, json_object_size(columns), UMP_MOST_DECLARED, "columns"))
            ump_declare_check_names(&node, "columns");
        if (table && rows && !json_is_object(rows))
            load_table(declaring, &node, table);
        else if (ump_node_within(&node, json_object_size(rows), UMP_MOST_TABLE_ROWS, "rows") &&
                 rows)
            ump_declare_check_names(&node, "rows");
    }
}

/* A chart that names no legend gets the one that says what each side loses and suffers. */
static void add_legend(const ump_declaring *declaring, const ump_node *node, json_t *chart)
{
    ump_text name = {0};
    ump_text_add(&name, "%s_results", node->key);
    json_t *columns = json_object();
    for (int side = 0; side < UMP_SIDES; side++)
        ump_json_set(&columns, ump_losses_names[side],
                     json_pack("{sssssb}", "type", "count", "from", "losses", "empty", true));
    for (int side = 0; side < UMP_SIDES; side++)
        ump_json_set(&columns, ump_state_names[side],
                     json_pack("{sssb}", "from", "states", "empty", true));
    ump_node legend = *node;
    legend.key = ump_text_string(&name);
    ump_declare_member(declaring, "tables", &legend,
                       json_pack("{sssbsos{s{}}}", "help", "What the results mean", "open", true,
                                 "columns", columns, "rows", "-"));
    ump_declare_default(declaring, chart, "legend", legend.key);
    ump_declare_put(declaring, chart, "any_results", json_true());
    ump_text_end(&name, node->faults);
}

static void load_chart(const ump_declaring *declaring, const ump_node *node, json_t *chart)
{
    ump_declare_default(declaring, chart, "help", node->key);
    if (!json_object_get(chart, "legend"))
        add_legend(declaring, node, chart);
    const char *legend = ump_json_text(chart, "legend");
    void *result = json_object_iter(member_at(declaring->document, "tables", legend, "rows"));
    ump_text name = {0};
    ump_grid grid = {0};
    if (!result) {
        ump_node_fail(node, "needs a \"legend\" that names a table with some rows, or none at all");
    } else if (read_rows(declaring, node, &name, &grid)) {
        /* A slot must hold some chart before another can be loaded into it. */
        ump_declare_put(declaring, chart, "rows",
                        json_pack("[[ss][ss]]", "d6", "1:1", "1-6", json_object_iter_key(result)));
        load(declaring, node->key, legend, name.bytes, &grid);
    }
    ump_text_free(&name);
    ump_grid_free(&grid);
}

void ump_declare_charts(const ump_declaring *declaring)
{
    ump_node charts = ump_node_member(declaring->root, "charts");
    if (!ump_node_within(&charts, json_object_size(charts.json), UMP_MOST_TABLES, "charts"))
        return;
    for (ump_node node = {0}; ump_node_next(&charts, &node);) {
        json_t *chart = NULL;
        if (json_object_get(json_object_get(declaring->document, "tables"), node.key))
            ump_node_fail(&node, "has the name of a table. Give it another");
        else
            chart = ump_declare_member(declaring, "charts", &node, declaration_of(&node));
        if (chart)
            load_chart(declaring, &node, chart);
    }
}
