#include "rules/overlay.h"

#include "base/utf8.h"
#include "io/value_json.h"

#include <string.h>

void ump_overlay_put(ump_overlay *overlay, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0)
        ump_fail_memory(overlay->faults);
}

void ump_overlay_source(ump_overlay *overlay, json_t *object, json_t *given)
{
    static const char *const keys[] = {"basis", "rule", "why"};
    const char *source[] = {"user", "", ump_json_text(given, "why")};
    for (int i = 0; i < UMP_LENGTH(keys); i++) {
        if (overlay->shipped)
            source[i] =
                ump_json_text(json_object_get(given, keys[i]) ? given : overlay->shipped, keys[i]);
        ump_overlay_put(overlay, object, keys[i], json_string(source[i]));
    }
}

json_t *ump_table_json(json_t *document, const ump_table *table, const char *part)
{
    return json_object_get(json_object_get(json_object_get(document, "tables"), table->name), part);
}

json_t *ump_overlay_rows(const ump_overlay *overlay, const ump_table *table)
{
    return ump_table_json(overlay->document, table, "rows");
}

/* The object that holds the figure's value and source. */
static json_t *holder_of(ump_overlay *overlay, const ump_entry *entry)
{
    const char *name = entry->spec->name;
    if (!entry->table) {
        const char *section = strcmp(entry->name, name) == 0 ? "figures" : "modifiers";
        return json_object_get(json_object_get(overlay->document, section), name);
    }
    json_t *row = json_object_get(ump_overlay_rows(overlay, entry->table),
                                  entry->table->rows[entry->row].name);
    ump_overlay_put(overlay, row, name, json_object());
    return json_object_get(row, name);
}

void ump_overlay_set(ump_overlay *overlay, const ump_entry *entry, int value, json_t *given)
{
    /* To repeat the author's figure does not make it the user's. To repeat ours does, which is how
     * strict rules are satisfied, unless it comes still marked as ours. */
    bool adopts = entry->basis == UMP_HOUSE && strcmp(ump_json_text(given, "basis"), "house") != 0;
    if (value == entry->value && !adopts)
        return;
    json_t *holder = holder_of(overlay, entry);
    ump_overlay_put(overlay, holder, "value", ump_value_json(entry->spec, value));
    ump_overlay_source(overlay, holder, given);
}

json_t *ump_overlay_add_row(ump_overlay *overlay, const ump_table *table, const char *name,
                            json_t *given)
{
    json_t *rows = ump_overlay_rows(overlay, table);
    ump_overlay_put(overlay, rows, name, json_pack("{sb}", "added", true));
    json_t *row = json_object_get(rows, name);
    ump_overlay_source(overlay, row, given);
    return row;
}

bool ump_column_optional(const ump_rules *rules, const ump_table *table, int column)
{
    json_t *columns = ump_table_json(rules->document, table, "columns");
    const ump_spec *spec = &table->columns[column].spec;
    return spec->may_be_empty || json_object_get(json_object_get(columns, spec->name), "default");
}

/* In "table.row.column", names the part that is wrong. False if the table is not one either. */
static bool fail_in_table(const ump_rules *rules, const char *key, const char *where,
                          ump_error **error)
{
    ump_text part = {0};
    const char *first_dot = key + strcspn(key, ".");
    const char *last_dot = strrchr(key, '.');
    ump_text_write(&part, key, (size_t)(first_dot - key));
    const ump_table *table = ump_find_table(rules, ump_text_string(&part));
    if (table && (!last_dot || last_dot == first_dot)) {
        ump_fail(error, UMP_ERROR_NAME, where, "'%.*s' needs a row and a column, as in %s",
                 UMP_QUOTED, key, table->columns[0].entries[0].name);
    } else if (table) {
        ump_text_cut(&part, 0);
        ump_text_write(&part, first_dot + 1, (size_t)(last_dot - first_dot - 1));
        if (ump_names_find(ump_table_rows(table), ump_text_string(&part)) < 0)
            ump_fail_unknown(error, UMP_ERROR_NAME, where, "row", ump_text_string(&part),
                             ump_table_rows(table));
        else
            ump_fail_unknown(error, UMP_ERROR_NAME, where, "column", last_dot + 1,
                             ump_table_columns(table));
    }
    ump_text_end(&part, error);
    return table != NULL;
}

const ump_entry *ump_find_entry(const ump_rules *rules, const char *key, const char *where,
                                ump_error **error)
{
    ump_names keys = UMP_NAMES(rules->entries, rules->entry_count);
    int found = ump_names_find(keys, key);
    if (found >= 0)
        return &rules->entries[found];
    if (ump_is_full(error) || fail_in_table(rules, key, where, error))
        return NULL;

    ump_text valid = {0};
    const char *nearest = ump_names_nearest(keys, key);
    for (int i = 0; !nearest && i < rules->entry_count; i++)
        if (strstr(rules->entries[i].name, key))
            nearest = rules->entries[i].name;
    if (nearest)
        ump_text_add(&valid, " Did you mean '%s'?", nearest);
    ump_text_put(&valid, " Choose from: ");
    for (int i = 0; i < rules->entry_count; i++)
        if (!rules->entries[i].table)
            ump_text_add(&valid, "%s, ", rules->entries[i].name);
    ump_text_put(&valid, "or TABLE.ROW.COLUMN in: ");
    ump_names_list(UMP_NAMES(rules->tables, rules->table_count), &valid);
    ump_fail(error, UMP_ERROR_NAME, where, "unknown key '%.*s'.%s", UMP_QUOTED, key,
             ump_text_string(&valid));
    ump_text_end(&valid, error);
    return NULL;
}
