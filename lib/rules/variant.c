/* Applies a variant: its rows, modifiers and charts, and then the figures that it sets. */
#include "io/csv.h"
#include "io/json_lines.h"
#include "io/value_json.h"
#include "rules/catalog.h"
#include "rules/declare.h"
#include "rules/game_section.h"
#include "rules/overlay.h"

#include <stdlib.h>
#include <string.h>

#define SOURCE_KEYS "basis", "rule", "why"

/* A figure is given bare, or as an object with a "value" and a reason. */
static bool read_figure(const ump_node *node, const ump_spec *spec, int *value)
{
    static const char *const keys[] = {"value", SOURCE_KEYS, NULL};
    if (!json_is_object(node->json))
        return ump_node_value(node, spec, value);
    ump_node inner = ump_node_member(node, "value");
    ump_node_only(node, keys);
    return ump_node_value(&inner, spec, value);
}

/* An object with no "value" groups the keys that start with its own. */
static void set_figures(ump_overlay *overlay, const ump_node *group, ump_text *key)
{
    int prefix = key->length;
    for (ump_node node = {0}; !ump_is_full(group->faults) && ump_node_next(group, &node);
         ump_text_cut(key, prefix)) {
        ump_text_add(key, "%s%s", prefix ? "." : "", node.key);
        if (json_object_size(node.json) && !json_object_get(node.json, "value") &&
            key->length < UMP_C_NAME) {
            set_figures(overlay, &node, key);
            continue;
        }
        ump_text where = {0};
        ump_node_where(&node, &where);
        const ump_entry *entry = ump_find_entry(overlay->base, ump_text_string(key),
                                                ump_text_string(&where), node.faults);
        ump_text_end(&where, node.faults);
        int value;
        if (entry && read_figure(&node, entry->spec, &value))
            ump_overlay_set(overlay, entry, value, node.json);
    }
}

static bool check_new_row(const ump_overlay *overlay, const ump_node *node, const ump_table *table)
{
    static const char *const others[] = {"like", "help", SOURCE_KEYS};
    const char *fault = ump_name_fault(node->key);
    if (fault)
        return ump_node_fail(node, "the name %s", fault);
    int known = ump_names_find_same(ump_table_rows(table), node->key);
    if (known >= 0 &&
        !json_object_get(json_object_get(ump_overlay_rows(overlay, table), node->key), "added"))
        return ump_node_fail(node, "is a row already. Change it under \"set\", as \"%s\"",
                             table->columns[0].entries[known].name);
    json_t *rows = ump_overlay_rows(overlay, table);
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
        const char *other = json_object_iter_key(at);
        /* Results that differ in case are different. */
        if (!table->charts && ump_same_name(other, node->key) && strcmp(other, node->key) != 0)
            return ump_node_fail(node, "is a row already, as '%s'", other);
    }
    if (!json_is_object(node->json))
        return ump_node_fail(node, "must be an object, in { }");
    for (ump_node cell = {0}; ump_node_next(node, &cell);)
        if (ump_names_find(UMP_NAMES(others, UMP_LENGTH(others)), cell.key) < 0 &&
            ump_names_find(ump_table_columns(table), cell.key) < 0)
            ump_node_fail_unknown(&cell, "column", cell.key, ump_table_columns(table));
    return true;
}

static ump_node find_cell(const ump_node *row, const ump_table *table, int column)
{
    for (ump_node cell = {0}; ump_node_next(row, &cell);)
        if (ump_names_find(ump_table_columns(table), cell.key) == column)
            return cell;
    return ump_node_member(row, table->columns[column].spec.name);
}

/* A ruleset's code knows only the rows that came with it. */
static void note_model(ump_overlay *overlay, json_t *row, const ump_table *table, const char *model)
{
    if (!json_object_get(json_object_get(ump_overlay_rows(overlay, table), model), "added"))
        ump_overlay_put(overlay, row, "plays_as", json_string(model));
}

static void add_row(ump_overlay *overlay, const ump_node *node, const ump_table *table)
{
    if (!check_new_row(overlay, node, table))
        return;
    int like = ump_node_pick(node, "like", ump_table_rows(table), -1);
    json_t *row = ump_overlay_add_row(overlay, table, node->key, node->json);
    ump_overlay_put(overlay, row, "help", json_string(ump_node_text(node, "help", "")));
    if (like >= 0)
        note_model(overlay, row, table, table->rows[table->like_rows[like]].name);
    bool good = true;
    for (int i = 0; i < table->column_count; i++) {
        const struct ump_figure_def *column = &table->columns[i];
        ump_node cell = find_cell(node, table, i);
        int value = like < 0 ? UMP_UNSET : column->entries[like].value;
        if (cell.json && !read_figure(&cell, &column->spec, &value))
            good = false;
        else if (cell.json || like >= 0)
            ump_overlay_put(overlay, row, column->spec.name, ump_value_json(&column->spec, value));
        else if (!ump_column_optional(overlay->base, table, i))
            good = ump_node_fail(&cell, "is missing. Give it, or copy another row with \"like\"");
    }
    if (!good)
        json_object_del(ump_overlay_rows(overlay, table), node->key);
}

static void add_rows(ump_overlay *overlay, const ump_node *tables)
{
    const ump_rules *base = overlay->base;
    for (ump_node rows = {0}; ump_node_next(tables, &rows);) {
        const ump_table *table = ump_find_table(base, rows.key);
        if (!table)
            ump_node_fail_unknown(&rows, "table", rows.key,
                                  UMP_NAMES(base->tables, base->table_count));
        if (!table || !ump_node_within(&rows,
                                       json_object_size(rows.json) +
                                           json_object_size(ump_overlay_rows(overlay, table)),
                                       UMP_MOST_TABLE_ROWS, "rows, with the table's own"))
            continue;
        for (ump_node row = {0}; ump_node_next(&rows, &row);)
            add_row(overlay, &row, table);
    }
}

/* The rest of a modifier is checked when the rules are compiled, under the same path. */
static void add_modifiers(ump_overlay *overlay, const ump_node *modifiers)
{
    json_t *earlier = json_object_get(overlay->document, "modifiers");
    if (!ump_node_within(modifiers, json_object_size(modifiers->json) + json_object_size(earlier),
                         UMP_MOST_MODIFIERS, "modifiers"))
        return;
    if (modifiers->json && !earlier)
        ump_overlay_put(overlay, overlay->document, "modifiers", json_object());
    for (ump_node node = {0}; ump_node_next(modifiers, &node);) {
        const char *fault = ump_name_fault(node.key);
        if (fault || !json_is_object(node.json)) {
            ump_node_fail(&node, "%s%s", fault ? "the name " : "",
                          fault ? fault : "must be an object with a \"value\" and \"applies_to\"");
            continue;
        }
        json_t *modifier = json_deep_copy(node.json);
        ump_overlay_source(overlay, modifier, node.json);
        ump_overlay_put(overlay, modifier, "added", json_true());
        ump_overlay_put(overlay, json_object_get(overlay->document, "modifiers"), node.key,
                        modifier);
    }
}

/* This too is checked when the rules are compiled. */
static void add_game(ump_overlay *overlay, json_t *later)
{
    json_t *game = json_incref(json_object_get(overlay->document, "game"));
    ump_merge_game(&game, later);
    ump_overlay_put(overlay, overlay->document, "game", game);
}

/* `path` is the variant's own, or NULL if it came from memory. */
static bool read_chart(const ump_node *node, const char *path, ump_text *name, ump_grid *grid)
{
    static const char *const keys[] = {"rows", SOURCE_KEYS, NULL};
    if (!json_is_object(node->json))
        return ump_read_companion_grid(node, path, name, grid);
    ump_node rows = ump_node_member(node, "rows");
    ump_node_only(node, keys);
    ump_node_where(node, name);
    return ump_grid_from_json(&rows, grid);
}

/* A chart from a file is written into the variant, which the rules keep, so that it is whole. */
static void add_charts(ump_overlay *overlay, const ump_node *charts, const char *path)
{
    for (ump_node node = {0}; ump_node_next(charts, &node);) {
        ump_text name = {0};
        ump_grid grid = {0};
        ump_node_where(&node, &name);
        bool known = ump_check_slot(overlay->base, node.key, ump_text_string(&name), node.faults);
        ump_text_cut(&name, 0);
        if (known && read_chart(&node, path, &name, &grid)) {
            ump_overlay_next_slot(overlay, &node, ump_text_string(&name), &grid);
            if (json_is_string(node.json))
                ump_overlay_put(overlay, charts->json, node.key, ump_grid_json(&grid));
        }
        ump_text_end(&name, node.faults);
        ump_grid_free(&grid);
    }
}

static bool check_heading(const ump_rules *rules, const ump_node *root)
{
    static const char *const keys[] = {"$schema",   "format",  "ruleset", "name",      "about",
                                       "extends",   "set",     "add",     "modifiers", "charts",
                                       "script",    "figures", "tables",  "actions",   "game",
                                       SOURCE_KEYS, NULL};
    if (!json_is_object(root->json))
        return ump_node_fail(root, "must be an object, in { }");
    if (!ump_check_format(root))
        return false;
    ump_node_only(root, keys);
    ump_node_text(root, "name", "");
    ump_node_text(root, "about", "");
    const char *ruleset = ump_node_text(root, "ruleset", rules->id);
    return ump_same_name(ruleset, rules->id) ||
           ump_node_fail(root, "is a variant of '%.*s', not of '%s'", UMP_QUOTED, ruleset,
                         rules->id);
}

/* NULL, with a fault, if there is no memory. */
static json_t *copy_document(const ump_rules *rules, ump_error **faults)
{
    json_t *copy = json_deep_copy(rules->document);
    if (!copy)
        ump_fail_memory(faults);
    return copy;
}

bool ump_variant_declares(json_t *variant)
{
    return json_object_get(variant, "script") || json_object_get(variant, "figures") ||
           json_object_get(variant, "tables") || json_object_get(variant, "actions") ||
           json_object_get(variant, "game");
}

/* The rules with the variant's script and all that it declares, or NULL as for the next function.
 */
static ump_rules *with_declarations(const ump_overlay *overlay, const ump_node *root,
                                    const char *path)
{
    ump_declaring declaring = {.root = root, .path = path};
    if (!ump_variant_declares(root->json) ||
        !(declaring.document = copy_document(overlay->base, root->faults)))
        return NULL;
    ump_declare_script(&declaring);
    ump_declare_tables(&declaring);
    ump_declare_figures(&declaring);
    ump_declare_actions(&declaring);
    if (*root->faults) {
        json_decref(declaring.document);
        return NULL;
    }
    ump_rules *rules = ump_recompile(overlay->base, declaring.document, root->key, root->faults);
    if (!rules || !json_object_get(root->json, "script") || overlay->leaves_script_unchecked)
        return rules;
    if (rules->engine)
        rules->engine->check(rules, root->faults);
    else
        ump_node_fail(root, UMP_SCRIPTS_ARE_OFF);
    return rules;
}

/* The rules with all that the variant adds, or NULL if it adds nothing or they do not compile. */
static ump_rules *with_additions(ump_overlay overlay, const ump_node *root, const char *path)
{
    ump_node rows = ump_node_member(root, "add");
    ump_node modifiers = ump_node_member(root, "modifiers");
    ump_node charts = ump_node_member(root, "charts");
    json_t *game = json_object_get(root->json, "game");
    if (!(rows.json || modifiers.json || charts.json || game) ||
        !(overlay.document = copy_document(overlay.base, root->faults)))
        return NULL;
    add_charts(&overlay, &charts, path);
    const ump_rules *base = overlay.base;
    ump_rules *charted = NULL;
    /* A new row may be like one that a chart has just changed. A chart with faults may be half
     * written, and is left out while the rest is checked. */
    if (charts.json && (*root->faults || rows.json)) {
        if (*root->faults)
            json_decref(overlay.document);
        else
            charted = ump_recompile(base, overlay.document, root->key, root->faults);
        overlay.base = charted ? charted : overlay.base;
        overlay.document = copy_document(overlay.base, root->faults);
    }
    add_rows(&overlay, &rows);
    add_modifiers(&overlay, &modifiers);
    if (game)
        add_game(&overlay, game);
    ump_rules_free(charted);
    return ump_recompile(base, overlay.document, root->key, root->faults);
}

bool ump_check_changes(const ump_node *node, size_t count)
{
    return ump_node_within(node, count, UMP_MOST_CHANGES,
                           "variants, charts and settings in all. One variant can hold them");
}

/* The rules remember each change whole, so that a game can be opened anywhere. */
static void remember(ump_overlay *overlay, const char *name, json_t *variant)
{
    ump_node root = ump_node_root(variant, name, overlay->faults);
    json_t *earlier = json_object_get(overlay->document, "changes");
    if (*overlay->faults || !ump_check_changes(&root, json_array_size(earlier) + 1))
        return;
    ump_text label = {0};
    ump_text_add(&label, "%s", name);
    json_t *change = json_object();
    ump_json_set(&change, "name", ump_json_from_text(&label));
    if (!overlay->shipped)
        ump_json_set(&change, "variant", json_deep_copy(variant));
    /* What it extends is remembered already, as changes of their own. */
    json_object_del(json_object_get(change, "variant"), "extends");
    json_t *changes = json_incref(earlier);
    if (!changes)
        changes = json_array();
    ump_json_push(&changes, change);
    ump_overlay_put(overlay, overlay->document, "changes", changes);
}

const char *ump_shipped_variant(const ump_rules *rules, const char *name)
{
    char path[UMP_C_NAME];
    (void)snprintf(path, sizeof path, "variants/%s.json", name);
    return ump_find_file(rules->ruleset->files, path);
}

/* The rules with the shipped variants that this one builds on, or NULL if it names none. Their
 * figures keep their own basis, which a user's file could not give them. */
static ump_rules *with_extended(const ump_rules *base, const ump_node *root)
{
    ump_node names = ump_node_member(root, "extends");
    if (names.json && !json_is_array(names.json))
        ump_node_fail(&names, "must be a list of variants, in [ ]");
    if (!ump_check_changes(&names, json_array_size(names.json)))
        return NULL;
    ump_rules *rules = NULL;
    for (int i = 0; i < (int)json_array_size(names.json); i++) {
        ump_node node = ump_node_element(&names, i);
        const char *name = json_is_string(node.json) ? json_string_value(node.json) : "";
        ump_rules *next = NULL;
        if (ump_shipped_variant(base, name))
            next = ump_rules_with_variant(rules ? rules : base, name, NULL, 0, root->faults);
        else
            ump_node_fail(&node, "'%.*s' is not a variant that comes with %s", UMP_QUOTED, name,
                          base->id);
        if (next) {
            ump_rules_free(rules);
            rules = next;
        }
    }
    return rules;
}

static ump_rules *apply(ump_overlay overlay, const char *name, json_t *variant, const char *path,
                        ump_error **error)
{
    ump_error *faults = NULL;
    ump_node root = ump_node_root(variant, name, &faults);
    const ump_rules *base = overlay.base;
    overlay.faults = &faults;
    ump_rules *extended = NULL;
    ump_rules *declared = NULL;
    ump_rules *added = NULL;
    if (check_heading(overlay.base, &root)) {
        extended = with_extended(overlay.base, &root);
        overlay.base = extended ? extended : overlay.base;
        declared = with_declarations(&overlay, &root, path);
        overlay.base = declared ? declared : overlay.base;
        added = with_additions(overlay, &root, path);
        overlay.base = added ? added : overlay.base;
        overlay.document = copy_document(overlay.base, &faults);
    }
    if (overlay.document) {
        ump_node figures = ump_node_member(&root, "set");
        ump_text key = {0};
        set_figures(&overlay, &figures, &key);
        ump_text_end(&key, &faults);
        remember(&overlay, name, variant);
    }
    ump_rules_free(added);
    ump_rules_free(declared);
    ump_rules_free(extended);
    json_decref(variant);
    if (ump_pass_on(error, faults))
        return ump_recompile(base, overlay.document, name, error);
    json_decref(overlay.document);
    return NULL;
}

ump_rules *ump_apply_variant(const ump_rules *rules, const char *name, json_t *variant,
                             bool is_path, ump_error **error)
{
    return apply((ump_overlay){.base = rules}, name, variant, is_path ? name : NULL, error);
}

ump_rules *ump_apply_unchecked_variant(const ump_rules *rules, const char *name, json_t *variant,
                                       bool is_path, ump_error **error)
{
    return apply((ump_overlay){.base = rules, .leaves_script_unchecked = true}, name, variant,
                 is_path ? name : NULL, error);
}

ump_rules *ump_rules_with_variant(const ump_rules *rules, const char *name, const char *text,
                                  size_t size, ump_error **error)
{
    if (!rules || !name) {
        ump_fail_null(error);
        return NULL;
    }
    const char *shipped = text ? NULL : ump_shipped_variant(rules, name);
    if (!text && !shipped &&
        !ump_check_named_file(&(ump_listing){rules->id, rules->ruleset, NULL}, 1, "variant", name,
                              error))
        return NULL;
    char *read = shipped ? NULL : ump_read_text(name, text, size, error);
    json_t *variant = shipped || read ? ump_json_read(name, shipped ? shipped : read, error) : NULL;
    ump_overlay overlay = {.base = rules, .shipped = shipped ? variant : NULL};
    /* Release 1.0 gave a fault's place as a path alone, which programs may compare. */
    const char *lines = ump_variant_declares(variant) ? read : NULL;
    ump_error *faults = NULL;
    ump_rules *changed =
        variant ? apply(overlay, name, variant, text || shipped ? NULL : name, &faults) : NULL;
    ump_pass_on_with_lines(error, faults, name, lines);
    free(read);
    return changed;
}

/* A setting or a chart is a variant of one line. */
static json_t *variant_of(const char *section, const char *key, json_t *value)
{
    json_t *line = json_object();
    ump_json_set(&line, key, value);
    json_t *variant = json_pack("{si}", "format", UMP_RULES_FORMAT);
    ump_json_set(&variant, section, line);
    return variant;
}

/* Compiles an overlay that the variant would also give, and frees both. */
static ump_rules *conclude(ump_overlay *overlay, ump_text *label, json_t *variant,
                           ump_error **error)
{
    remember(overlay, ump_text_string(label), variant);
    ump_text_end(label, overlay->faults);
    json_decref(variant);
    if (ump_pass_on(error, *overlay->faults))
        return ump_recompile(overlay->base, overlay->document, overlay->base->id, error);
    json_decref(overlay->document);
    return NULL;
}

ump_rules *ump_rules_with_setting(const ump_rules *rules, const char *key, const char *value,
                                  ump_error **error)
{
    if (!rules || !key || !value) {
        ump_fail_null(error);
        return NULL;
    }
    const ump_entry *entry = ump_find_entry(rules, key, rules->id, error);
    int parsed;
    if (!entry || !ump_value_parse(entry->spec, value, &parsed, entry->name, error))
        return NULL;
    ump_error *faults = NULL;
    ump_overlay overlay = {
        .base = rules, .document = copy_document(rules, &faults), .faults = &faults};
    ump_overlay_set(&overlay, entry, parsed, NULL);
    ump_text label = {0};
    ump_text_add(&label, "%s=%s", entry->name, value);
    return conclude(&overlay, &label,
                    variant_of("set", entry->name, ump_value_json(entry->spec, parsed)), error);
}

ump_rules *ump_rules_with_chart(const ump_rules *rules, const char *slot, const char *name,
                                const char *text, size_t size, ump_error **error)
{
    return ump_with_chart_file(rules, slot, name, text, size, false, error);
}

ump_rules *ump_with_chart_file(const ump_rules *rules, const char *slot, const char *name,
                               const char *text, size_t size, bool awaits_charts, ump_error **error)
{
    if (!rules || !slot || !name) {
        ump_fail_null(error);
        return NULL;
    }
    ump_grid grid = {0};
    ump_rules *changed = NULL;
    if (ump_check_slot(rules, slot, rules->id, error) &&
        ump_csv_read(name, text, size, &grid, error)) {
        ump_error *faults = NULL;
        ump_overlay overlay = {.base = rules,
                               .document = copy_document(rules, &faults),
                               .faults = &faults,
                               .awaits_charts = awaits_charts};
        if (overlay.document)
            ump_overlay_slot(&overlay, slot, name, &grid, false);
        ump_text label = {0};
        ump_text_add(&label, "%s=%s", slot, name);
        json_t *variant = faults ? NULL : variant_of("charts", slot, ump_grid_json(&grid));
        changed = conclude(&overlay, &label, variant, error);
    }
    ump_grid_free(&grid);
    return changed;
}

ump_rules *ump_rules_with_strict(const ump_rules *rules, ump_error **error)
{
    if (!rules) {
        ump_fail_null(error);
        return NULL;
    }
    json_t *document = json_deep_copy(rules->document);
    ump_json_set(&document, "strict", json_true());
    return ump_recompile(rules, document, rules->id, error);
}
