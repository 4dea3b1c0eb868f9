#include "io/node.h"

#include <string.h>

ump_node ump_node_root(json_t *json, const char *name, ump_error **faults)
{
    return (ump_node){.json = json, .key = name, .faults = faults};
}

ump_node ump_node_member(const ump_node *node, const char *key)
{
    return (ump_node){json_object_get(node->json, key), node, key, 0, node->faults};
}

ump_node ump_node_element(const ump_node *node, int index)
{
    return (ump_node){json_array_get(node->json, (size_t)index), node, NULL, index, node->faults};
}

bool ump_node_next(const ump_node *node, ump_node *member)
{
    if (node->json && !json_is_object(node->json))
        return ump_node_fail(node, "must be an object, in { }");
    bool first = !member->key;
    void *at = first ? json_object_iter(node->json)
                     : json_object_iter_next(node->json, json_object_key_to_iter(member->key));
    if (at)
        *member = (ump_node){json_object_iter_value(at), node, json_object_iter_key(at),
                             first ? 0 : member->index + 1, node->faults};
    return at != NULL;
}

void ump_node_where(const ump_node *node, ump_text *where)
{
    if (!node->parent) {
        ump_text_add(where, "%.*s", UMP_LONGEST_PLACE, node->key);
        return;
    }
    ump_node_where(node->parent, where);
    if (!node->key)
        ump_text_add(where, "[%d]", node->index);
    else
        ump_text_add(where, "%s%.*s", node->parent->parent ? "." : ": ", UMP_QUOTED, node->key);
}

bool ump_node_fail(const ump_node *node, const char *format, ...)
{
    ump_text where = {0};
    ump_node_where(node, &where);
    va_list arguments;
    va_start(arguments, format);
    ump_failv(node->faults, UMP_ERROR_FILE, ump_text_string(&where), format, arguments);
    va_end(arguments);
    ump_text_end(&where, node->faults);
    return false;
}

bool ump_node_fail_unknown(const ump_node *node, const char *kind, const char *given,
                           ump_names valid)
{
    ump_text where = {0};
    ump_node_where(node, &where);
    ump_fail_unknown(node->faults, UMP_ERROR_NAME, ump_text_string(&where), kind, given, valid);
    ump_text_end(&where, node->faults);
    return false;
}

bool ump_node_within(const ump_node *node, size_t count, int limit, const char *things)
{
    if (count <= (size_t)limit)
        return true;
    ump_text where = {0};
    ump_node_where(node, &where);
    ump_fail(node->faults, UMP_ERROR_LIMIT, ump_text_string(&where),
             "has more than the limit of %d %s", limit, things);
    ump_text_end(&where, node->faults);
    return false;
}

bool ump_node_only(const ump_node *node, const char *const *allowed)
{
    if (!json_is_object(node->json))
        return ump_node_fail(node, "must be an object, in { }");
    int count = 0;
    while (allowed[count])
        count++;
    int inner = ump_names_find_same(UMP_NAMES(allowed, count), UMP_INNER_KEYS);
    for (ump_node member = {0}; !ump_is_full(node->faults) && ump_node_next(node, &member);) {
        int found = ump_names_find(UMP_NAMES(allowed, count), member.key);
        if (found < 0 || found == inner || strcmp(allowed[found], member.key) != 0)
            ump_node_fail_unknown(&member, "key", member.key,
                                  UMP_NAMES(allowed, inner < 0 ? count : inner));
    }
    return true;
}

const char *ump_node_string(const ump_node *node)
{
    const char *text = json_string_value(node->json);
    if (!text)
        ump_node_fail(node, node->json ? "must be text, in quotes" : "is missing");
    return text ? text : "";
}

const char *ump_node_text(const ump_node *node, const char *key, const char *fallback)
{
    ump_node member = ump_node_member(node, key);
    return member.json ? ump_node_string(&member) : fallback;
}

bool ump_node_flag(const ump_node *node, const char *key)
{
    ump_node member = ump_node_member(node, key);
    if (member.json && !json_is_boolean(member.json))
        ump_node_fail(&member, "must be true or false");
    return json_is_true(member.json);
}

int ump_node_pick(const ump_node *node, const char *key, ump_names valid, int fallback)
{
    ump_node member = ump_node_member(node, key);
    const char *name = ump_node_text(node, key, NULL);
    int found = name ? ump_names_find(valid, name) : fallback;
    if (name && found < 0)
        ump_node_fail_unknown(&member, key, name, valid);
    return found < 0 ? fallback : found;
}

bool ump_node_scalar(const ump_node *node, ump_text *text)
{
    if (json_is_string(node->json))
        ump_text_put(text, json_string_value(node->json));
    else if (json_is_number(node->json))
        ump_text_add(text, "%.15g", json_number_value(node->json));
    else if (json_is_boolean(node->json))
        ump_text_put(text, json_is_true(node->json) ? "yes" : "no");
    else
        return ump_node_fail(node, "must be a single value: a number, text, true or false");
    return !text->failed || ump_fail_memory(node->faults);
}

bool ump_node_value(const ump_node *node, const ump_spec *spec, int *value)
{
    ump_text text = {0};
    bool read = json_is_null(node->json) || ump_node_scalar(node, &text);
    if (read && !ump_value_parse(spec, ump_text_string(&text), value, NULL, NULL)) {
        /* The path is built only now, since nearly every value is good. */
        ump_text where = {0};
        ump_node_where(node, &where);
        read = ump_value_parse(spec, ump_text_string(&text), value, ump_text_string(&where),
                               node->faults);
        ump_text_end(&where, node->faults);
    }
    return ump_text_end(&text, node->faults) && read;
}
