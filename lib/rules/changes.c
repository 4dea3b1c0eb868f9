#include "rules/changes.h"

#include "rules/overlay.h"

#include <stdlib.h>
#include <string.h>

static bool keep_string(ump_arena *arena, const char **string)
{
    if (!*string)
        return true;
    *string = ump_arena_copy(arena, *string, strlen(*string));
    return *string != NULL;
}

bool ump_change_list_add(ump_change_list *list, ump_change change, ump_error **error)
{
    if (!keep_string(&list->strings, &change.key) || !keep_string(&list->strings, &change.value) ||
        !UMP_RESERVE(list->items, list->capacity, list->count + 1))
        return ump_fail_memory(error);
    list->items[list->count++] = change;
    return true;
}

bool ump_change_list_add_typed(ump_change_list *list, ump_change_kind kind, const char *typed,
                               ump_error **error)
{
    if (kind == UMP_VARIANT_CHANGE)
        return ump_change_list_add(list, (ump_change){.kind = kind, .value = typed}, error);
    const char *equals = strchr(typed, '=');
    if (kind == UMP_CHART_CHANGE && !equals)
        return ump_fail(error, UMP_ERROR_USAGE, "--chart",
                        "needs the slot and the file, as in results=mine.csv");
    ump_text key = {0};
    ump_text_write(&key, typed, strcspn(typed, "="));
    ump_change change = {
        .kind = kind, .key = ump_text_string(&key), .value = equals ? equals + 1 : NULL};
    bool added = ump_change_list_add(list, change, error);
    return ump_text_end(&key, error) && added;
}

static bool add_all(ump_change_list *list, ump_change_kind kind, const char *const *typed,
                    ump_error **error)
{
    for (; typed && *typed; typed++)
        if (!ump_change_list_add_typed(list, kind, *typed, error))
            return false;
    return true;
}

bool ump_change_list_read(ump_change_list *list, const ump_changes *given, ump_error **error)
{
    ump_changes changes;
    if (!ump_read_options(&changes, sizeof changes, given, error))
        return false;
    list->strict = changes.strict;
    return add_all(list, UMP_VARIANT_CHANGE, changes.variants, error) &&
           add_all(list, UMP_CHART_CHANGE, changes.charts, error) &&
           add_all(list, UMP_SETTING_CHANGE, changes.settings, error);
}

static bool awaits_charts(const ump_rules *rules, const ump_change *change, const ump_change *end)
{
    for (const ump_change *later = change + 1; later < end; later++)
        if (later->kind == UMP_CHART_CHANGE && ump_same_chart_slot(rules, change->key, later->key))
            return true;
    return false;
}

static ump_rules *with_change(const ump_rules *rules, const ump_change *change,
                              const ump_change *end, ump_error **error)
{
    size_t size = change->text ? strlen(change->text) : 0;
    if (change->kind == UMP_SETTING_CHANGE)
        return ump_rules_with_setting(rules, change->key, change->value ? change->value : "yes",
                                      error);
    for (const ump_change *later = change + 1; change->kind == UMP_CHART_CHANGE && later < end;
         later++)
        if (later->kind == UMP_CHART_CHANGE &&
            !ump_check_chart_order(rules, change->key, later->key, error))
            return NULL;
    if (change->kind == UMP_CHART_CHANGE)
        return ump_with_chart_file(rules, change->key, change->value, change->text, size,
                                   awaits_charts(rules, change, end), error);
    if (!change->json)
        return ump_rules_with_variant(rules, change->value, change->text, size, error);
    return ump_apply_variant(rules, change->value, json_deep_copy(change->json), false, error);
}

ump_rules *ump_stack_changes(const ump_rules *rules, const ump_change_list *list, ump_error **error)
{
    ump_rules *changed = NULL;
    for (int i = 0; rules && i < list->count + list->strict; i++) {
        ump_rules *next =
            i < list->count ? with_change(rules, &list->items[i], list->items + list->count, error)
                            : ump_rules_with_strict(rules, error);
        ump_rules_free(changed);
        rules = changed = next;
    }
    return changed;
}

void ump_change_list_free(ump_change_list *list)
{
    free(list->items);
    ump_arena_free(&list->strings);
}

ump_rules *ump_rules_with_changes(const ump_rules *rules, const ump_changes *changes,
                                  ump_error **error)
{
    if (!rules) {
        ump_fail_null(error);
        return NULL;
    }
    ump_change_list list = {0};
    ump_rules *changed = NULL;
    if (ump_change_list_read(&list, changes, error))
        changed = ump_change_list_is_empty(&list)
                      ? ump_recompile(rules, json_deep_copy(rules->document), rules->id, error)
                      : ump_stack_changes(rules, &list, error);
    ump_change_list_free(&list);
    return changed;
}
