/* The rules in force as a variant to edit, and the schema that helps an editor with it. */
#include "render/render.h"

#include "chart/set.h"
#include "rules/game_section.h"
#include "rules/overlay.h"

#include <string.h>

/* A house value stays marked as ours, so that saving and loading it does not make it the user's. */
static json_t *figure_json(const ump_entry *entry)
{
    json_t *value = ump_value_json(entry->spec, entry->value);
    if (entry->basis != UMP_HOUSE && !(entry->basis == UMP_USER && *entry->why))
        return value;
    json_t *marked = json_object();
    ump_json_set(&marked, "value", value);
    ump_json_set_text(&marked, "basis", entry->basis == UMP_HOUSE ? "house" : "");
    ump_json_set_text(&marked, "why", entry->why);
    return marked;
}

/* A row or modifier that a shipped variant adds comes with "extends" instead. */
static bool is_users(json_t *declared)
{
    return json_object_get(declared, "added") &&
           strcmp(ump_json_text(declared, "basis"), "user") == 0;
}

static bool is_added(const ump_rules *rules, const ump_table *table, int row)
{
    json_t *rows = ump_table_json(rules->document, table, "rows");
    return is_users(json_object_get(rows, table->rows[row].name));
}

static bool has_user_cell(const ump_table *table)
{
    for (int column = 0; column < table->column_count; column++)
        for (int row = 0; row < table->row_count; row++)
            if (table->columns[column].entries[row].basis == UMP_USER)
                return true;
    return false;
}

/* A table of the user's that replaced ours goes whole. So does a legend, with its chart, unless
 * that would make the user the author of a chart that he has not touched. */
static bool goes_whole(const ump_rules *rules, const ump_table *table)
{
    if (table->charts)
        return table->charts->entry.basis == UMP_USER || !has_user_cell(table);
    return table->is_stand_in && is_added(rules, table, 0);
}

static json_t *shipped_variants_json(const ump_rules *rules)
{
    json_t *changes = json_object_get(rules->document, "changes");
    json_t *names = json_array();
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_t *change = json_array_get(changes, i);
        if (!json_object_get(change, "variant"))
            ump_json_push(&names, json_string(ump_json_text(change, "name")));
    }
    return names;
}

static json_t *slot_json(const ump_rules *rules, const char *slot, bool is_house)
{
    ump_grid grid = {0};
    ump_slot_write(rules, slot, &grid);
    json_t *rows = ump_grid_json(&grid);
    ump_grid_free(&grid);
    if (!is_house)
        return rows;
    json_t *marked = json_pack("{ss}", "basis", "house");
    ump_json_set(&marked, "rows", rows);
    return marked;
}

static json_t *added_rows_json(const ump_rules *rules, const ump_table *table)
{
    json_t *rows = json_object();
    for (int i = 0; i < table->row_count; i++) {
        if (!is_added(rules, table, i))
            continue;
        json_t *row = json_object();
        ump_json_set_text(&row, "help", table->rows[i].help);
        if (table->like_rows[i] != i)
            ump_json_set_text(&row, "like", table->rows[table->like_rows[i]].name);
        for (const struct ump_figure_def *column = table->columns;
             column < table->columns + table->column_count; column++)
            ump_json_set(&row, column->spec.name,
                         ump_value_json(&column->spec, column->entries[i].value));
        ump_json_set(&rows, table->rows[i].name, row);
    }
    return rows;
}

static void set_unless_empty(json_t **object, const char *key, json_t *section)
{
    if (section && json_object_size(section) + json_array_size(section) == 0)
        json_decref(section);
    else
        ump_json_set(object, key, section);
}

/* The ruleset's own modifiers are among the figures to set. */
static json_t *added_modifiers_json(const ump_rules *rules)
{
    json_t *declared = json_object_get(rules->document, "modifiers");
    json_t *added = json_object();
    for (int i = 0; i < rules->modifier_count; i++) {
        const char *name = rules->modifiers[i].figure.spec.name;
        if (!is_users(json_object_get(declared, name)))
            continue;
        json_t *modifier = json_deep_copy(json_object_get(declared, name));
        json_object_del(modifier, "added");
        json_object_del(modifier, "basis");
        json_object_del(modifier, "rule");
        ump_json_set(&added, name, modifier);
    }
    return added;
}

static bool merge(json_t *into, json_t *from)
{
    for (void *at = json_object_iter(from); at; at = json_object_iter_next(from, at)) {
        json_t *known = json_object_get(into, json_object_iter_key(at));
        if (json_is_object(known)
                ? !merge(known, json_object_iter_value(at))
                : json_object_set_new(into, json_object_iter_key(at),
                                      json_deep_copy(json_object_iter_value(at))) != 0)
            return false;
    }
    return true;
}

/* Scripts, and what was declared for them, go as the variants gave them. */
static void add_declarations(json_t **variant, const ump_rules *rules)
{
    static const char *const sections[] = {"figures", "tables", "actions"};
    json_t *changes = json_object_get(rules->document, "changes");
    for (int i = 0; i < UMP_LENGTH(sections); i++) {
        json_t *section = json_object();
        for (size_t j = 0; section && j < json_array_size(changes); j++)
            if (!merge(section,
                       json_object_get(json_object_get(json_array_get(changes, j), "variant"),
                                       sections[i])))
                ump_json_set(&section, "", NULL);
        set_unless_empty(variant, sections[i], section);
    }
    json_t *scripts = json_array();
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_t *script =
            json_object_get(json_object_get(json_array_get(changes, i), "variant"), "script");
        bool are_several = json_is_array(json_array_get(script, 0));
        for (size_t j = 0; script && j < (are_several ? json_array_size(script) : 1); j++)
            ump_json_push(&scripts,
                          json_deep_copy(are_several ? json_array_get(script, j) : script));
    }
    set_unless_empty(
        variant, "script",
        json_incref(json_array_size(scripts) == 1 ? json_array_get(scripts, 0) : scripts));
    json_decref(scripts);
}

static void add_game(json_t **variant, const ump_rules *rules)
{
    json_t *changes = json_object_get(rules->document, "changes");
    json_t *game = NULL;
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_t *later =
            json_object_get(json_object_get(json_array_get(changes, i), "variant"), "game");
        if (!later)
            continue;
        ump_merge_game(&game, later);
        ump_json_set(variant, "game", json_incref(game));
    }
    json_decref(game);
}

json_t *ump_variant_json(const ump_rules *rules)
{
    json_t *modifiers = added_modifiers_json(rules);
    json_t *set = json_object();
    for (int i = 0; i < rules->figure_count; i++)
        ump_json_set(&set, rules->figures[i].spec.name, figure_json(rules->figures[i].entries));
    for (int i = 0; i < rules->modifier_count; i++) {
        const ump_entry *entry = rules->modifiers[i].figure.entries;
        if (!json_object_get(modifiers, entry->spec->name))
            ump_json_set(&set, entry->name, figure_json(entry));
    }
    json_t *add = json_object();
    json_t *charts = json_object();
    for (const ump_table *table = rules->tables; table < rules->tables + rules->table_count;
         table++) {
        const char *slot = table->charts ? table->charts->name : table->name;
        if (goes_whole(rules, table)) {
            ump_json_set(
                &charts, slot,
                slot_json(rules, slot, table->charts && table->charts->entry.basis == UMP_HOUSE));
            continue;
        }
        set_unless_empty(&add, table->name, added_rows_json(rules, table));
        for (int row = 0; row < table->row_count; row++)
            for (int i = 0; !is_added(rules, table, row) && i < table->column_count; i++)
                ump_json_set(&set, table->columns[i].entries[row].name,
                             figure_json(&table->columns[i].entries[row]));
    }

    json_t *variant = json_pack("{siss}", "format", UMP_RULES_FORMAT, "ruleset", rules->id);
    set_unless_empty(&variant, "extends", shipped_variants_json(rules));
    add_declarations(&variant, rules);
    set_unless_empty(&variant, "set", set);
    set_unless_empty(&variant, "add", add);
    set_unless_empty(&variant, "modifiers", modifiers);
    set_unless_empty(&variant, "charts", charts);
    add_game(&variant, rules);
    return variant;
}

static json_t *value_schema(const ump_spec *spec)
{
    json_t *forms = json_array();
    if (spec->type == UMP_FLAG)
        ump_json_push(&forms, json_pack("{ss}", "type", "boolean"));
    if (ump_spec_numeric(spec))
        ump_json_push(&forms,
                      json_pack("{sssfsf}", "type", ump_spec_scale(spec) > 1 ? "number" : "integer",
                                "minimum", ump_value_number(spec, spec->min), "maximum",
                                ump_value_number(spec, spec->max)));
    if (spec->type == UMP_DISTANCE || spec->type == UMP_FACES)
        ump_json_push(&forms, json_pack("{ss}", "type", "string"));
    if (spec->option_count)
        ump_json_push(&forms, json_pack("{so}", "enum", ump_json_names(ump_spec_options(spec))));
    if (spec->may_be_empty)
        ump_json_push(&forms, json_pack("{ss}", "type", "null"));
    return json_pack("{so}", "anyOf", forms);
}

static json_t *closed_object(json_t *properties)
{
    return json_pack("{sssosb}", "type", "object", "properties", properties, "additionalProperties",
                     false);
}

static json_t *with_texts(json_t *properties, const char *const *keys)
{
    for (; *keys; keys++)
        ump_json_set(&properties, *keys, json_pack("{ss}", "type", "string"));
    return properties;
}

static json_t *figure_schema(const ump_spec *spec)
{
    static const char *const source[] = {"basis", "rule", "why", NULL};
    json_t *explained =
        closed_object(with_texts(json_pack("{so}", "value", value_schema(spec)), source));
    return json_pack("{sss[oo]}", "description", spec->help, "anyOf", value_schema(spec),
                     explained);
}

static json_t *rows_schema(const ump_table *table)
{
    static const char *const texts[] = {"help", "basis", "rule", "why", NULL};
    json_t *cells = json_pack("{s{so}}", "like", "enum", ump_json_names(ump_table_rows(table)));
    for (int i = 0; i < table->column_count; i++)
        ump_json_set(&cells, table->columns[i].spec.name, figure_schema(&table->columns[i].spec));
    return json_pack("{ssssso}", "description", table->help, "type", "object",
                     "additionalProperties", closed_object(with_texts(cells, texts)));
}

static json_t *modifiers_schema(void)
{
    static const char *const texts[] = {"help", "group", "basis", "rule", "why", NULL};
    json_t *modifier = closed_object(with_texts(
        json_pack("{sos{s[ss]}s{ss}s{sss{ss}}}", "value", value_schema(&ump_modifier_spec), "when",
                  "type", "object", "array", "of_target", "type", "boolean", "applies_to", "type",
                  "array", "items", "type", "string"),
        texts));
    ump_json_set(&modifier, "required", json_pack("[ss]", "value", "applies_to"));
    return json_pack("{ssso}", "type", "object", "additionalProperties", modifier);
}

char *ump_rules_schema(const ump_rules *rules, ump_error **error)
{
    static const char *const texts[] = {"$schema", "name", "about", "basis", "rule", "why", NULL};
    if (!rules) {
        ump_fail_null(error);
        return NULL;
    }
    json_t *set = json_object();
    for (int i = 0; i < rules->entry_count; i++)
        ump_json_set(&set, rules->entries[i].name, figure_schema(rules->entries[i].spec));
    json_t *add = json_object();
    json_t *charts = json_object();
    for (const ump_table *table = rules->tables; table < rules->tables + rules->table_count;
         table++) {
        ump_json_set(&add, table->name, rows_schema(table));
        ump_json_set(&charts, table->charts ? table->charts->name : table->name,
                     json_pack("{sss[sss]}", "description",
                               "A CSV file beside this one, or rows of cells", "type", "string",
                               "array", "object"));
    }
    json_t *properties =
        with_texts(json_pack("{s{si}s{ss}s{sss{ss}}sosososo}", "format", "const", UMP_RULES_FORMAT,
                             "ruleset", "const", rules->id, "extends", "type", "array", "items",
                             "type", "string", "set", closed_object(set), "add", closed_object(add),
                             "modifiers", modifiers_schema(), "charts", closed_object(charts)),
                   texts);
    static const char *const declared[] = {"figures", "tables", "actions"};
    for (int i = 0; i < UMP_LENGTH(declared); i++)
        ump_json_set(
            &properties, declared[i],
            json_pack("{ssss}", "description", "New ones, for the script", "type", "object"));
    ump_json_set(&properties, "script",
                 json_pack("{sss[ss]}", "description", "A Lua file beside this one, or its lines",
                           "type", "string", "array"));
    ump_json_set(&properties, "game",
                 json_pack("{ssss}", "description", "The traits, phases and board of a whole game",
                           "type", "object"));
    json_t *schema = closed_object(properties);
    ump_json_set_text(&schema, "$schema", "http://json-schema.org/draft-07/schema#");
    ump_json_set(&schema, "required", json_pack("[s]", "format"));
    return ump_json_write(schema, true, error);
}
