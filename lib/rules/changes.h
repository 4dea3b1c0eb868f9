/* A list of variants, charts and settings, however they were given, to stack on some rules. */
#ifndef UMP_RULES_CHANGES_H
#define UMP_RULES_CHANGES_H

#include "io/json.h"
#include "rules/model.h"

#include <umpire/rules.h>

typedef enum ump_change_kind {
    UMP_VARIANT_CHANGE,
    UMP_CHART_CHANGE,
    UMP_SETTING_CHANGE
} ump_change_kind;

/* A variant or a chart with no `text` or `json` is found by its name: a shipped one, or a path. */
typedef struct ump_change {
    ump_change_kind kind;
    const char *key;   /* a chart's slot or a setting's figure; NULL for a variant */
    const char *value; /* a setting's value, or NULL for yes; the name of a variant or a chart */
    const char *text;
    json_t *json;
} ump_change;

typedef struct ump_change_list {
    ump_change *items;
    int count, capacity;
    bool strict;
    ump_arena strings;
} ump_change_list;

/* Copies the key and the value. The text and the JSON must outlive the list. */
bool ump_change_list_add(ump_change_list *list, ump_change change, ump_error **error);

/* Adds a variant's name, "SLOT=PATH" or "KEY=VALUE". */
bool ump_change_list_add_typed(ump_change_list *list, ump_change_kind kind, const char *typed,
                               ump_error **error);

/* Adds a host's changes, which may be NULL or of another version. */
bool ump_change_list_read(ump_change_list *list, const ump_changes *given, ump_error **error);

static inline bool ump_change_list_is_empty(const ump_change_list *list)
{
    return !list->count && !list->strict;
}

/* New rules with the list's changes in turn. NULL, with no fault, if it is empty. */
ump_rules *ump_stack_changes(const ump_rules *rules, const ump_change_list *list,
                             ump_error **error);

void ump_change_list_free(ump_change_list *list);

#endif
