/* Checks a ruleset's enums against the lists that they mirror. enums.h has the rule. */
#include "scenario/battle.h"

#include "rules/compile.h"

#include <stdlib.h>
#include <string.h>

static const ump_names no_names = {NULL, 0, 0};

/* If the path starts with `name` and a dot, steps past them. */
static bool enter(const char **path, const char *name)
{
    size_t length = strlen(name);
    if (strncmp(*path, name, length) != 0 || (*path)[length] != '.')
        return false;
    *path += length + 1;
    return true;
}

static ump_names options_in(const ump_action_def *record, const char *name)
{
    int param = ump_find_param(record, name);
    int field = ump_names_find(ump_action_fields(record), name);
    if (param >= 0)
        return ump_spec_options(&record->params[param].spec);
    return field < 0 ? no_names : ump_spec_options(&record->fields[field].spec);
}

static ump_names list_in_plan(const ump_plan *plan, const char *path)
{
    if (strcmp(path, "phases") == 0)
        return UMP_NAMES(plan->phase_names, plan->phase_count);
    if (strcmp(path, "orders") == 0)
        return UMP_NAMES(plan->verbs, plan->verb_count);
    if (strcmp(path, "sites") == 0)
        return UMP_NAMES(plan->sites, plan->site_count);
    if (strcmp(path, "terrain") == 0)
        return UMP_NAMES(plan->terrain, plan->terrain_count);
    if (enter(&path, "traits"))
        return options_in(&plan->traits, path);
    if (enter(&path, "clock"))
        return options_in(&plan->clock, path);
    bool is_of_order = enter(&path, "orders");
    for (int i = 0; is_of_order && i < plan->verb_count; i++)
        if (enter(&path, plan->verbs[i].own.name))
            return options_in(&plan->verbs[i].own, path);
    return no_names;
}

static ump_names list_in_rules(const ump_rules *rules, const char *path)
{
    if (enter(&path, "figures")) {
        int figure = ump_names_find(UMP_NAMES(rules->figures, rules->figure_count), path);
        return figure < 0 ? no_names : ump_spec_options(&rules->figures[figure].spec);
    }
    if (enter(&path, "tables")) {
        const ump_table *table = ump_find_table(rules, path);
        return table ? UMP_NAMES(table->rows, table->row_count) : no_names;
    }
    bool is_of_action = enter(&path, "actions");
    for (int i = 0; is_of_action && i < rules->action_count; i++)
        if (enter(&path, rules->actions[i].name))
            return options_in(&rules->actions[i], path);
    return no_names;
}

/* What all the constants have before their names and after them. */
struct affixes {
    char first[UMP_C_NAME]; /* the first constant */
    size_t prefix, suffix_start;
};

static bool is_spelt(const char *constant, const struct affixes *shared, const char *name)
{
    return strncmp(constant, shared->first, shared->prefix) == 0 &&
           ump_name_starts(constant + shared->prefix, name) &&
           strcmp(constant + shared->prefix + strlen(name), shared->first + shared->suffix_start) ==
               0;
}

static struct affixes affixes_of(const char *constants, const char *first_name)
{
    struct affixes shared = {.prefix = 0};
    ump_next_c_name(&constants, shared.first);
    while (shared.first[shared.prefix] &&
           !ump_name_starts(shared.first + shared.prefix, first_name))
        shared.prefix++;
    shared.suffix_start = shared.prefix + (shared.first[shared.prefix] ? strlen(first_name) : 0);
    return shared;
}

/* The value of the constant that has just been read. */
static long read_value(const char **constants, long implied)
{
    if (strncmp(*constants, " = ", 3) != 0)
        return implied;
    char *end;
    long value = strtol(*constants + 3, &end, 10);
    *constants = end;
    return value;
}

static void check_enum(const ump_enum *mirror, ump_names list, const ump_node *root)
{
    const char *constants = mirror->constants;
    struct affixes shared = affixes_of(constants, list.count ? ump_names_at(list, 0) : "");
    bool is_mask = strcmp(mirror->list, "terrain") == 0;
    char constant[UMP_C_NAME];
    long value = -1;
    for (int i = 0; ump_next_c_name(&constants, constant); i++) {
        value = read_value(&constants, value + 1);
        if (i >= list.count || !is_spelt(constant, &shared, ump_names_at(list, i)) ||
            value != (is_mask ? 1L << i : i)) {
            ump_node_fail(root, "the ruleset's %s does not match item %d of the list '%s'",
                          constant, i + 1, mirror->list);
            return;
        }
    }
}

/* A user may replace a table, whose rows game code then knows only by their models. */
void ump_check_enums(const ump_plan *plan, const ump_node *root)
{
    bool has_changes = json_array_size(json_object_get(plan->rules->document, "changes"));
    for (const ump_enum *const *mirror = plan->hooks->enums; mirror && *mirror; mirror++) {
        ump_names list = list_in_plan(plan, (*mirror)->list);
        if (list.count)
            check_enum(*mirror, list, root);
        else if (!has_changes)
            check_enum(*mirror, list_in_rules(plan->rules, (*mirror)->list), root);
    }
}
