#include "rules/compile.h"

#include "chart/set.h"
#include "rules/game_section.h"
#include "rules/usual_unit.h"

#include <stdlib.h>
#include <string.h>

void *ump_compile_take(ump_rules *rules, const ump_node *node, size_t count, size_t size)
{
    void *memory = ump_arena_take(&rules->arena, count, size);
    if (!memory)
        ump_fail_memory(node->faults);
    return memory;
}

const char *ump_compile_join(ump_rules *rules, const ump_node *node, char mark, const char *first,
                             const char *second, const char *third)
{
    const char *parts[] = {first, second, third};
    size_t size = 0;
    for (int i = 0; i < UMP_LENGTH(parts); i++)
        size += parts[i] ? strlen(parts[i]) + 1 : 0;
    char *joined;
    if (!UMP_TAKE(rules, node, joined, size))
        return "";
    char *end = joined;
    for (int i = 0; i < UMP_LENGTH(parts); i++) {
        if (!parts[i])
            continue;
        if (end > joined)
            *end++ = mark;
        size_t length = strlen(parts[i]);
        memcpy(end, parts[i], length + 1);
        end += length;
    }
    return joined;
}

bool ump_next_c_name(const char **names, char name[UMP_C_NAME])
{
    *names += strspn(*names, ", ");
    size_t length = strcspn(*names, ", ");
    size_t kept = length < UMP_C_NAME ? length : UMP_C_NAME - 1;
    memcpy(name, *names, kept);
    name[kept] = '\0';
    *names += length;
    return length > 0;
}

bool ump_check_format(const ump_node *root)
{
    ump_node format = ump_node_member(root, "format");
    double version = json_number_value(format.json);
    if (version > UMP_RULES_FORMAT)
        return ump_node_fail(&format,
                             "is %g, but this version of Umpire reads up to %d. Upgrade Umpire",
                             version, UMP_RULES_FORMAT);
    if (version != UMP_RULES_FORMAT)
        return ump_node_fail(&format, "is missing or wrong. Add the line \"format\": %d,",
                             UMP_RULES_FORMAT);
    return true;
}

/* If `c_name` starts with `key`, with underscores for its punctuation, returns the rest. */
static const char *after_key(const char *c_name, const char *key)
{
    for (; *key; key++, c_name++)
        if (*c_name != (*key == '.' || *key == '-' ? '_' : *key))
            return NULL;
    return c_name;
}

static bool is_key(const char *c_name, const char *key)
{
    const char *rest = after_key(c_name, key);
    return rest && !*rest;
}

static ump_key find_key(const ump_rules *rules, const char *c_name)
{
    for (int i = 0; i < rules->figure_count; i++)
        if (is_key(c_name, rules->figures[i].spec.name))
            return &rules->figures[i];
    for (int i = 0; i < rules->table_count; i++) {
        const ump_table *table = &rules->tables[i];
        const char *rest = after_key(c_name, table->name);
        for (int j = 0; rest && *rest == '_' && j < table->column_count; j++)
            if (is_key(rest + 1, table->columns[j].spec.name))
                return &table->columns[j];
    }
    for (int i = 0; i < rules->chart_count; i++) {
        const char *rest = after_key(c_name, rules->charts[i].name);
        if (rest && is_key(rest, "_chart"))
            return &rules->charts[i].key;
    }
    return NULL;
}

static void bind_keys(ump_rules *rules, const ump_node *root)
{
    const char *names = rules->ruleset->figure_names;
    /* Each name takes at least a letter and a comma. */
    rules->keys = ump_compile_take(rules, root, strlen(names) / 2 + 1, sizeof(ump_key));
    char name[UMP_C_NAME];
    for (int i = 0; rules->keys && ump_next_c_name(&names, name); i++) {
        rules->keys[i] = find_key(rules, name);
        if (!rules->keys[i])
            ump_node_fail(root, "has no figure, column or chart for the C name '%s'", name);
    }
}

static void list_scripts(ump_rules *rules, const ump_node *root)
{
    json_t *scripts = json_object_get(root->json, "scripts");
    if (!scripts || !UMP_TAKE(rules, root, rules->scripts, json_array_size(scripts)))
        return;
    for (; rules->script_count < (int)json_array_size(scripts); rules->script_count++) {
        json_t *script = json_array_get(scripts, (size_t)rules->script_count);
        rules->scripts[rules->script_count] =
            (ump_script){ump_json_text(script, "name"), ump_json_text(script, "text")};
    }
    if (rules->engine && rules->engine->new_cache &&
        !(rules->script_cache = rules->engine->new_cache()))
        ump_fail_memory(root->faults);
}

static void compile_parts(ump_rules *rules, const ump_node *root)
{
    static const char *const keys[] = {
        "format",  "title",  "author",     "figures",      "tables",  "modifiers", "charts",
        "actions", "game",   "usual_unit", UMP_INNER_KEYS, "changes", "strict",    "id",
        "scripts", "source", "path",       "cases",        NULL};
    static void (*const parts[])(ump_rules *, const ump_node *) = {
        ump_compile_figures, ump_compile_charts,    bind_keys, list_scripts, ump_compile_actions,
        ump_compile_game,    ump_compile_usual_unit};
    if (!ump_node_only(root, keys) || !ump_check_format(root))
        return;
    rules->title = ump_node_text(root, "title", "");
    rules->author = ump_node_text(root, "author", "");
    rules->strict = ump_node_flag(root, "strict");
    /* Each part builds on those before it. */
    for (int i = 0; i < UMP_LENGTH(parts) && !*root->faults; i++)
        parts[i](rules, root);
}

ump_rules *ump_compile(const ump_ruleset *ruleset, const ump_script_engine *engine,
                       json_t *document, const char *name, ump_error **error)
{
    ump_rules *rules = document ? calloc(1, sizeof *rules) : NULL;
    if (!rules) {
        json_decref(document);
        ump_fail_memory(error);
        return NULL;
    }
    *rules = (ump_rules){.id = *ruleset->id ? ruleset->id : ump_json_text(document, "id"),
                         .ruleset = ruleset,
                         .engine = engine,
                         .document = document};

    ump_error *faults = NULL;
    ump_node root = ump_node_root(document, name, &faults);
    compile_parts(rules, &root);
    if (ump_pass_on(error, faults))
        return rules;
    ump_rules_free(rules);
    return NULL;
}

void ump_rules_free(ump_rules *rules)
{
    if (!rules)
        return;
    if (rules->script_cache)
        rules->engine->free_cache(rules->script_cache);
    if (rules->game)
        json_decref(rules->game->built_in);
    json_decref(rules->document);
    ump_arena_free(&rules->arena);
    free(rules);
}
