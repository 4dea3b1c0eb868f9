/* The list of rulesets, as text and as JSON. */
#include "render/render.h"

#include "base/grid.h"
#include "rules/catalog.h"

static json_t *ruleset_json(const ump_rules *rules)
{
    const ump_ruleset *ruleset = rules->ruleset;
    json_t *object =
        json_pack("{ssssss}", "id", rules->id, "title", rules->title, "author", rules->author);
    ump_json_set(&object, "actions",
                 ump_json_names(UMP_NAMES(rules->actions, rules->action_count)));
    ump_json_set(&object, "variants", ump_list_files(ruleset, "variants"));
    ump_json_set(&object, "scenarios", ump_list_files(ruleset, "scenarios"));
    return object;
}

json_t *ump_catalog_json(const ump_catalog *catalog, ump_error **error)
{
    json_t *rulesets = json_array();
    for (int i = 0; i < catalog->count; i++) {
        ump_rules *rules = ump_rules_load(&catalog->listings[i], NULL, error);
        if (!rules) {
            json_decref(rulesets);
            return NULL;
        }
        ump_json_push(&rulesets, ruleset_json(rules));
        ump_rules_free(rules);
    }
    json_t *reply = json_object();
    ump_json_set(&reply, "rulesets", rulesets);
    if (!reply)
        ump_fail_memory(error);
    return reply;
}

static void add_list(ump_grid *grid, json_t *ruleset, const char *key)
{
    json_t *names = json_object_get(ruleset, key);
    if (json_array_size(names) == 0)
        return;
    ump_grid_add_row(grid, 0);
    ump_grid_open(grid);
    ump_grid_add(grid, "%s:", key);
    for (size_t i = 0; i < json_array_size(names); i++)
        ump_text_add(&grid->text, "%s %s", i ? "," : "",
                     json_string_value(json_array_get(names, i)));
}

char *ump_catalog_render(const ump_catalog *catalog, ump_format format, ump_error **error)
{
    if (!(catalog ? ump_check_plain_format(format, "the catalog", error) : ump_fail_null(error)))
        return NULL;
    json_t *reply = ump_catalog_json(catalog, error);
    if (!reply || format == UMP_JSON)
        return reply ? ump_json_write(reply, false, error) : NULL;

    ump_grid grid = {0};
    json_t *rulesets = json_object_get(reply, "rulesets");
    for (size_t i = 0; i < json_array_size(rulesets); i++) {
        json_t *ruleset = json_array_get(rulesets, i);
        ump_grid_add_row(&grid, 0);
        ump_grid_add(&grid, "%s", ump_json_text(ruleset, "id"));
        ump_grid_add(&grid, "%s (%s)", ump_json_text(ruleset, "title"),
                     ump_json_text(ruleset, "author"));
        add_list(&grid, ruleset, "actions");
        add_list(&grid, ruleset, "variants");
        add_list(&grid, ruleset, "scenarios");
    }
    json_decref(reply);
    ump_text text = {0};
    ump_grid_print(&grid, 0, "lw", &text);
    return ump_text_take(&text, error);
}
