#include "rules/usual_unit.h"

#include "rules/compile.h"

static bool is_loss(const char *field)
{
    static const char *const losses[] = {"losses", "attacker_losses", "defender_losses"};
    return ump_names_find_same(UMP_NAMES(losses, UMP_LENGTH(losses)), field) >= 0;
}

/* Goes by what is declared, since an action has some fields only under some charts. */
static void check_counted_in(const ump_node *root, const ump_node *size)
{
    const char *units[UMP_MOST_STATE];
    int count = 0;
    ump_node actions = ump_node_member(root, "actions");
    for (ump_node action = {0}; ump_node_next(&actions, &action);) {
        ump_node outcome = ump_node_member(&action, "outcome");
        for (ump_node field = {0}; ump_node_next(&outcome, &field);) {
            const char *unit = is_loss(field.key) ? ump_json_text(field.json, "unit") : "";
            if (*unit && ump_same_name(unit, size->key))
                return;
            if (*unit && count < UMP_LENGTH(units) &&
                ump_names_find_same(UMP_NAMES(units, count), unit) < 0)
                units[count++] = unit;
        }
    }
    if (count)
        ump_node_fail_unknown(size, "unit of losses", size->key, UMP_NAMES(units, count));
    else
        ump_node_fail(size,
                      "is not the \"unit\" of any losses. Give a bare size, as in \"size\": 12");
}

/* A number, or the key of a figure. One that a variant has made blank or 0 leaves no size, rather
 * than stop rules that are good for all else. */
static void multiply_by(const ump_rules *rules, const ump_node *factor, ump_usual_size *size)
{
    const char *key = json_string_value(factor->json);
    ump_names keys = UMP_NAMES(rules->entries, rules->entry_count);
    int found = key ? ump_names_find(keys, key) : -1;
    double number = json_number_value(factor->json);
    if (found >= 0 && ump_spec_numeric(rules->entries[found].spec)) {
        size->size *= ump_value_number(rules->entries[found].spec, rules->entries[found].value);
        size->basis |= rules->entries[found].basis;
    } else if (number >= 1 && number <= UMP_MOST_COUNT) {
        size->size *= number;
    } else if (key && found < 0) {
        ump_node_fail_unknown(factor, "figure", key, keys);
    } else {
        ump_node_fail(factor,
                      "must be a number from 1 to %d, the key of a figure that is a number, or a "
                      "list of those to multiply",
                      UMP_MOST_COUNT);
    }
}

static void add_size(const ump_rules *rules, const ump_node *node, const char *counted_in,
                     ump_usual_unit *unit)
{
    ump_usual_size *size = &unit->sizes[unit->size_count++];
    *size = (ump_usual_size){counted_in, 1, unit->source.basis};
    if (!json_array_size(node->json))
        multiply_by(rules, node, size);
    for (int i = 0; i < (int)json_array_size(node->json); i++) {
        ump_node factor = ump_node_element(node, i);
        multiply_by(rules, &factor, size);
    }
    if (!(size->size > 0 && isfinite(size->size)))
        unit->size_count--;
}

void ump_compile_usual_unit(ump_rules *rules, const ump_node *root)
{
    static const char *const keys[] = {"name", "size", "basis", "rule", "why", NULL};
    ump_node node = ump_node_member(root, "usual_unit");
    ump_node size = ump_node_member(&node, "size");
    ump_usual_unit *unit;
    if (!node.json || !ump_node_only(&node, keys) || !UMP_TAKE(rules, root, unit, 1) ||
        !UMP_TAKE(rules, root, unit->sizes, json_object_size(size.json) + 1))
        return;
    unit->name = ump_node_text(&node, "name", "");
    ump_compile_source(&node, &unit->source);
    if (!json_object_size(size.json))
        add_size(rules, &size, "", unit);
    for (ump_node each = {0}; json_is_object(size.json) && ump_node_next(&size, &each);) {
        check_counted_in(root, &each);
        add_size(rules, &each, each.key, unit);
    }
    rules->usual_unit = unit;
}

const ump_usual_size *ump_usual_size_for(const ump_rules *rules, const ump_spec *field)
{
    const ump_usual_unit *unit = rules->usual_unit;
    if (!unit || !is_loss(field->name))
        return NULL;
    for (const ump_usual_size *size = unit->sizes; size < unit->sizes + unit->size_count; size++)
        if (!*size->counted_in || ump_same_name(size->counted_in, field->unit))
            return size;
    return NULL;
}
