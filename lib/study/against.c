#include "study/against.h"

#include "io/platform.h"
#include "resolve/request.h"
#include "rules/catalog.h"
#include "rules/overlay.h"

#include <string.h>

bool ump_against_sees_file(const ump_against_base *base, const char *path)
{
    FILE *file = base->sees_files ? ump_open_file(path, "rb") : NULL;
    return file && fclose(file) == 0;
}

bool ump_against_start_from(ump_against *against, const ump_against_base *base, const char *ruleset,
                            ump_error **error)
{
    against->changes.strict = base->rules->strict;
    against->other_rules = ump_rules_new(base->catalog, ruleset, error);
    return against->other_rules != NULL;
}

static bool is_ruleset(const ump_against_base *base, const char *id)
{
    return ump_names_find(UMP_NAMES(base->catalog->listings, base->catalog->count), id) >= 0;
}

/* A request under the base's own ruleset keeps the changes that are in force. */
static bool read_request(ump_against *against, const ump_against_base *base, const char *id,
                         const char *rest, ump_error **error)
{
    const char *request = *rest ? rest + 1 : rest;
    bool keeps_rules = *rest && ump_same_name(id, base->rules->id);
    ump_text_put(&against->name, keeps_rules ? request : id);
    ump_text_put(&against->request, request);
    return keeps_rules || ump_against_start_from(against, base, id, error);
}

/* A table may share its name with a parameter, and then the file tells them apart. */
static bool read_change(ump_against *against, const ump_against_base *base, const char *key,
                        const char *typed, ump_error **error)
{
    const char *equals = strchr(typed, '=');
    bool value_is_file = equals && ump_against_sees_file(base, equals + 1);
    const ump_action_def *action =
        base->action ? ump_find_action(base->rules, base->action, NULL) : NULL;
    ump_text_put(&against->name, typed);
    if (action && !value_is_file && ump_find_param(action, key) >= 0) {
        ump_text_put(&against->params, typed);
        ump_join_word(&against->params, 0);
        return true;
    }
    ump_change_kind kind = UMP_VARIANT_CHANGE;
    if (equals)
        kind = value_is_file || ump_check_slot(base->rules, key, NULL, NULL) ? UMP_CHART_CHANGE
                                                                             : UMP_SETTING_CHANGE;
    return ump_change_list_add_typed(&against->changes, kind, typed, error);
}

bool ump_against_read(ump_against *against, const ump_against_base *base, const char *typed,
                      ump_error **error)
{
    const char *extension = strrchr(typed, '.');
    if (ump_against_sees_file(base, typed) && ump_is_folder(typed) &&
        !ump_shipped_variant(base->rules, typed))
        return ump_fail(
            error, UMP_ERROR_FILE, typed,
            "is a folder, and not a variant. To compare its script, save {\"format\": 1, "
            "\"script\": \"%s/rules.lua\"} as a file, and give that",
            typed);
    if (ump_against_sees_file(base, typed) && extension && ump_same_name(extension, ".lua"))
        return ump_fail(
            error, UMP_ERROR_FILE, typed,
            "is a script, and not a variant. Save {\"format\": 1, \"script\": \"%s\"} as a "
            "file, and give that",
            typed);
    if (ump_against_sees_file(base, typed)) {
        ump_text_put(&against->name, typed);
        return ump_change_list_add_typed(&against->changes, UMP_VARIANT_CHANGE, typed, error);
    }
    ump_text id = {0};
    ump_text key = {0};
    size_t id_length = strcspn(typed, " ");
    ump_text_write(&id, typed, id_length);
    ump_text_write(&key, typed, strcspn(typed, "="));
    bool read;
    if (id.failed || key.failed)
        read = ump_fail_memory(error);
    else if (base->action && is_ruleset(base, ump_text_string(&id)))
        read = read_request(against, base, ump_text_string(&id), typed + id_length, error);
    else
        read = read_change(against, base, ump_text_string(&key), typed, error);
    ump_text_free(&id);
    ump_text_free(&key);
    return read;
}

ump_rules *ump_against_take_rules(ump_against *against, const ump_rules *base, ump_error **error)
{
    ump_rules *other = against->other_rules;
    if (!ump_change_list_is_empty(&against->changes))
        return ump_stack_changes(other ? other : base, &against->changes, error);
    against->other_rules = NULL;
    return other;
}

void ump_against_free(ump_against *against)
{
    ump_text_free(&against->name);
    ump_rules_free(against->other_rules);
    ump_change_list_free(&against->changes);
    ump_text_free(&against->request);
    ump_text_free(&against->params);
}
