#include "study/check.h"

#include "base/utf8.h"
#include "chart/set.h"
#include "io/csv.h"
#include "io/json_lines.h"
#include "rules/catalog.h"
#include "rules/compile.h"
#include "rules/declare.h"
#include "rules/overlay.h"
#include "rules/source.h"
#include "study/script_faults.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check_scripts(ump_file_check *check, int first, ump_error **error)
{
    if (!check->after || ump_find_script_faults(check->after, first, error))
        return;
    ump_rules_free(check->after);
    check->after = NULL;
}

static void check_ruleset(ump_file_check *check, ump_error **error)
{
    check->is_ruleset = true;
    check->after = ump_read_source(check->catalog, check->name, check->is_path ? NULL : check->text,
                                   strlen(check->text), error);
    check_scripts(check, 0, error);
    check->before = check->after;
}

/* Its script is looked at afterwards, for all of its faults and not only the first. */
static void apply_variant(ump_file_check *check, json_t *variant, ump_error **error)
{
    ump_error *faults = NULL;
    const char *lines = ump_variant_declares(variant) ? check->text : NULL;
    check->after =
        ump_apply_unchecked_variant(check->before, check->name, variant, check->is_path, &faults);
    ump_pass_on_with_lines(error, faults, check->name, lines);
    check_scripts(check, check->before->script_count, error);
}

/* A variant that has its table of units in the wrong place has an object there. */
static bool is_scenario(const json_t *json)
{
    const json_t *units = json_object_get(json, "units");
    return json_is_array(units) || json_is_string(units);
}

static void check_variant(ump_file_check *check, ump_error **error)
{
    json_t *variant = ump_json_read(check->name, check->text, error);
    if (ump_is_source(variant)) {
        json_decref(variant);
        check_ruleset(check, error);
        return;
    }
    if (is_scenario(variant)) {
        json_decref(variant);
        ump_fail(error, UMP_ERROR_USAGE, check->name,
                 "is a scenario, which is checked when a game starts from it. Use: umpire game new "
                 "FILE.jsonl --scenario %s",
                 check->name);
        return;
    }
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
        apply_variant(check, variant, error);
    else
        json_decref(variant);
}

/* The table whose name and first column head a line of the grid, or NULL. */
static const char *named_table(const ump_rules *rules, const ump_grid *grid)
{
    const ump_sheet sheet = {.grid = grid};
    for (int row = 0; row < grid->row_count; row++) {
        const ump_table *table = ump_find_table(rules, ump_sheet_word(&sheet, row, 0));
        if (table && !table->charts &&
            ump_names_find(ump_table_columns(table), ump_sheet_word(&sheet, row, 1)) >= 0)
            return table->name;
    }
    return NULL;
}

/* In a user's own ruleset, location.csv is for the chart or table `location`. */
static const char *slot_named_by_file(const ump_rules *rules, const char *path)
{
    char stem[UMP_QUOTED];
    const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    (void)snprintf(stem, sizeof stem, "%.*s", (int)strcspn(file, "."), file);
    const ump_chart_set *chart = ump_find_charts(rules, stem);
    const ump_table *table = ump_find_table(rules, stem);
    if (rules->ruleset != &ump_scripted_ruleset || !(chart || table))
        return NULL;
    return chart ? chart->name : table->name;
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
static void find_slot(ump_file_check *check, const ump_grid *grid, ump_error **error)
{
    const char *named = check->slot;
    int best = 0;
    for (int i = 0; i < check->catalog->count; i++) {
        ump_rules *rules =
            ump_rules_load(&check->catalog->listings[i], check->catalog->engine, error);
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

static void check_chart(ump_file_check *check, ump_error **error)
{
    ump_grid grid = {0};
    size_t size = strlen(check->text);
    bool read = ump_csv_read(check->name, check->text, size, &grid, error);
    if (read && !check->before)
        find_slot(check, &grid, error);
    if (read && check->before && !check->slot)
        check->slot = slot_named_by_file(check->before, check->name);
    if (read && check->before && !check->slot)
        check->slot = named_table(check->before, &grid);
    if (read && check->before && !check->slot)
        check->slot = default_chart(check->before, false);
    if (read && check->before)
        check->after = ump_rules_with_chart(check->before, check->slot ? check->slot : "",
                                            check->name, check->text, size, error);
    ump_grid_free(&grid);
}

bool ump_file_check_run(ump_file_check *check, const char *text, size_t size, ump_error **error)
{
    check->is_path = !text;
    if (check->is_path) {
        ump_write_source_path(check->name, &check->path);
        if (check->path.failed)
            return ump_fail_memory(error);
        check->name = ump_text_string(&check->path);
    }
    check->text = ump_read_text(check->name, text, size, error);
    if (!check->text)
        return false;
    const char *extension = strrchr(check->name, '.');
    bool is_json =
        *ump_skip_spaces(check->text) == '{' || (extension && ump_same_name(extension, ".json"));
    if (extension && ump_same_name(extension, ".lua") && !check->slot)
        ump_fail(error, UMP_ERROR_USAGE, check->name,
                 "is a script. Check the folder, or the JSON file, that it belongs to");
    else if (is_json && !check->slot)
        check_variant(check, error);
    else
        check_chart(check, error);
    return check->after != NULL;
}

void ump_file_check_free(ump_file_check *check)
{
    ump_rules_free(check->after);
    ump_rules_free(check->opened);
    free(check->text);
    ump_text_free(&check->path);
}
