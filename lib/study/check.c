/* Checks a variant or a chart by loading it, and says what it made of it. */
#include "base/utf8.h"
#include "chart/chart.h"
#include "io/csv.h"
#include "render/render.h"
#include "rules/catalog.h"
#include "rules/compile.h"
#include "rules/overlay.h"

#include <stdlib.h>
#include <string.h>

typedef struct checking {
    const ump_catalog *catalog;
    const char *name, *text;
    bool is_path;
    const ump_rules *before;
    ump_rules *opened; /* `before`, if the caller gave none */
    const char *slot;  /* NULL for a variant */
    ump_rules *after;
} checking;

static void check_variant(checking *check, ump_error **error)
{
    json_t *variant = ump_json_read(check->name, check->text, error);
    ump_error *faults = NULL;
    ump_node root = ump_node_root(variant, check->name, &faults);
    if (variant && !check->before && json_object_get(variant, "format") &&
        !ump_check_format(&root)) {
        json_decref(variant);
        ump_pass_on(error, faults);
        return;
    }
    const char *id = ump_json_text(variant, "ruleset");
    if (variant && !check->before && !*id)
        ump_fail(error, UMP_ERROR_FILE, check->name,
                 "does not say what it is for. Add a line such as \"ruleset\": \"%s\",",
                 check->catalog->count ? check->catalog->listings[0].name : "");
    else if (variant && !check->before)
        check->before = check->opened = ump_rules_new(check->catalog, id, error);
    if (variant && check->before)
        check->after =
            ump_apply_variant(check->before, check->name, variant, check->is_path, error);
    else
        json_decref(variant);
}

/* The table whose name and first column head a line of the grid, or NULL. */
static const char *named_table(const ump_rules *rules, const ump_grid *grid)
{
    const ump_sheet sheet = {.grid = grid};
    for (int row = 0; row < grid->row_count; row++) {
        const ump_table *table = ump_find_table(rules, ump_sheet_word(&sheet, row, 0));
        if (table && !table->chart &&
            ump_names_find(ump_table_columns(table), ump_sheet_word(&sheet, row, 1)) >= 0)
            return table->name;
    }
    return NULL;
}

static const char *default_chart(const ump_rules *rules, bool any_results)
{
    for (int i = 0; i < rules->chart_count; i++)
        if (rules->charts[i].any_results || !any_results)
            return rules->charts[i].name;
    return NULL;
}

/* How well the grid suits a slot: by its count of the table's own names, since several rulesets
 * have a table called "units". */
static int fit(const ump_rules *rules, const char *slot, const ump_grid *grid)
{
    if (!slot || !ump_check_slot(rules, slot, NULL, NULL))
        return 0;
    const ump_table *table = ump_find_table(rules, slot);
    int score = 1 + (table != NULL);
    for (int row = 0; table && row < grid->row_count; row++) {
        for (int column = 0; column < grid->rows[row].count; column++) {
            const char *cell = ump_grid_at(grid, row, column);
            score += ump_names_find(ump_table_columns(table), cell) >= 0 ||
                     ump_names_find(ump_table_rows(table), cell) >= 0;
        }
    }
    return score;
}

/* Looks through the catalog for the slot that was named, or else for one that fits. */
static void find_slot(checking *check, const ump_grid *grid, ump_error **error)
{
    const char *named = check->slot;
    int best = 0;
    for (int i = 0; i < check->catalog->count; i++) {
        ump_rules *rules = ump_rules_load(check->catalog->listings[i].ruleset, error);
        if (!rules) {
            check->before = NULL;
            return;
        }
        const char *slot = named ? named : named_table(rules, grid);
        slot = slot ? slot : default_chart(rules, true);
        int score = fit(rules, slot, grid);
        if (score <= best) {
            ump_rules_free(rules);
            continue;
        }
        ump_rules_free(check->opened);
        check->before = check->opened = rules;
        check->slot = slot;
        best = score;
    }
    if (!best)
        ump_fail(error, UMP_ERROR_NAME, check->name, "fits no slot. Name its ruleset and its slot");
}

static void check_chart(checking *check, ump_error **error)
{
    ump_grid grid = {0};
    size_t size = strlen(check->text);
    bool read = ump_csv_read(check->name, check->text, size, &grid, error);
    if (read && !check->before)
        find_slot(check, &grid, error);
    if (read && check->before && !check->slot)
        check->slot = named_table(check->before, &grid);
    if (read && check->before && !check->slot)
        check->slot = default_chart(check->before, false);
    if (read && check->before)
        check->after = ump_rules_with_chart(check->before, check->slot ? check->slot : "",
                                            check->name, check->text, size, error);
    ump_grid_free(&grid);
}

static bool is_changed(const checking *check, const ump_chart *chart)
{
    return check->slot
               ? chart == ump_find_chart(check->after, check->slot)
               : chart->entry.basis != ump_find_chart(check->before, chart->name)->entry.basis;
}

static json_t *chart_json(const ump_chart *chart)
{
    ump_text dice = {0};
    ump_write_dice(chart->dice, &dice);
    ump_grid grid = {0};
    ump_chart_write_table(chart, &grid);
    json_t *object =
        json_pack("{sssssssssb}", "slot", chart->name, "columns", ump_column_names[chart->columns],
                  "rounding", ump_rounding_names[chart->rounding], "shifts",
                  ump_shift_names[chart->shifts], "legend", !ump_table_is_blank(chart->legend));
    ump_json_set(&object, "dice", ump_json_from_text(&dice));
    ump_json_set(&object, "rows", ump_grid_json(&grid));
    ump_grid_free(&grid);
    return object;
}

static char *report(const checking *check, ump_format format, ump_error **error)
{
    const ump_rules *rules = check->after;
    json_t *changes = ump_changes_json(check->before, rules);
    json_t *charts = json_array();
    ump_text text = {0};
    ump_text_add(&text, "%s is a good %s for %s.\n", check->name,
                 !check->slot                         ? "variant"
                 : ump_find_chart(rules, check->slot) ? "chart"
                                                      : "table",
                 rules->ruleset->id);
    if (!check->slot || !ump_find_chart(rules, check->slot)) {
        ump_text_put(&text,
                     json_array_size(changes) ? "\nIt changes:\n" : "\nIt changes no figure.\n");
        ump_print_changes(changes, &text);
    }
    for (const ump_chart *chart = rules->charts; chart < rules->charts + rules->chart_count;
         chart++) {
        if (!is_changed(check, chart))
            continue;
        ump_text_put(&text, "\n");
        ump_print_slot(rules, chart->name, &text);
        ump_json_push(&charts, chart_json(chart));
    }
    json_t *reply =
        json_pack("{sssssssoso}", "status", "valid", "kind", check->slot ? "chart" : "variant",
                  "ruleset", rules->ruleset->id, "changes", changes, "charts", charts);
    if (format == UMP_TEXT) {
        json_decref(reply);
        return ump_text_take(&text, error);
    }
    ump_text_free(&text);
    return ump_json_write(reply, false, error);
}

char *ump_check(const ump_catalog *catalog, const ump_rules *rules, const char *slot,
                const char *name, const char *text, size_t size, ump_format format,
                ump_error **error)
{
    if (!(catalog && name ? ump_check_plain_format(format, "a check", error)
                          : ump_fail_null(error)))
        return NULL;
    char *read = ump_read_text(name, text, size, error);
    if (!read)
        return NULL;
    checking check = {.catalog = catalog,
                      .name = name,
                      .text = read,
                      .is_path = !text,
                      .before = rules,
                      .slot = slot};
    const char *extension = strrchr(name, '.');
    if (!slot &&
        (*ump_skip_spaces(read) == '{' || (extension && ump_same_name(extension, ".json"))))
        check_variant(&check, error);
    else
        check_chart(&check, error);
    char *result = check.after ? report(&check, format, error) : NULL;
    ump_rules_free(check.after);
    ump_rules_free(check.opened);
    free(read);
    return result;
}
