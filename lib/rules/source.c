#include "rules/source.h"

#include "base/utf8.h"
#include "io/input.h"
#include "io/json_lines.h"
#include "io/platform.h"
#include "io/words.h"
#include "rules/declare.h"

#include <stdlib.h>

enum { LONGEST_ID = 40 };

bool ump_is_source(json_t *json)
{
    return !json_object_get(json, "ruleset") &&
           (json_object_get(json, "id") || json_object_get(json, "title"));
}

void ump_write_source_path(const char *path, ump_text *text)
{
    size_t length = strlen(path);
    ump_text_put(text, path);
    if (length && ump_is_folder(path))
        ump_text_put(text, strchr("/\\", path[length - 1]) ? "rules.json" : "/rules.json");
}

static void check_id(const ump_node *root)
{
    ump_node node = ump_node_member(root, "id");
    const char *id = ump_node_string(&node);
    bool is_word = *id && *id != '-' && strlen(id) <= LONGEST_ID;
    for (const char *at = id; *at;) {
        int character = ump_utf8_next(&at);
        is_word &= character < 0x80 ? ump_is_letter((char)character) || ump_is_digit(character) ||
                                          character == '-' || character == '_'
                                    : !ump_is_control(character) && !ump_is_space(character);
    }
    if (json_is_string(node.json) && !is_word)
        ump_node_fail(&node,
                      "must be one word of at most %d letters, digits and dashes, such as \"club\"",
                      LONGEST_ID);
}

static void declare_usual_unit(const ump_declaring *declaring)
{
    json_t *given = json_object_get(declaring->root->json, "usual_unit");
    if (given)
        ump_declare_put(declaring, declaring->document, "usual_unit", json_deep_copy(given));
    ump_declare_default(declaring, json_object_get(declaring->document, "usual_unit"), "basis",
                        "user");
}

static void declare_all(const ump_declaring *declaring)
{
    static const char *const keys[] = {"format",  "id",     "title",      "author", "script",
                                       "figures", "tables", "modifiers",  "charts", "actions",
                                       "game",    "cases",  "usual_unit", NULL};
    const ump_node *root = declaring->root;
    if (!ump_node_only(root, keys) || !ump_check_format(root))
        return;
    check_id(root);
    const char *id = ump_json_text(root->json, "id");
    ump_declare_default(declaring, declaring->document, "id", id);
    ump_declare_default(declaring, declaring->document, "title", ump_node_text(root, "title", id));
    ump_declare_default(declaring, declaring->document, "author",
                        ump_node_text(root, "author", "your own rules"));
    if (!json_object_get(root->json, "script"))
        ump_node_fail(root, "needs its script, as in \"script\": \"rules.lua\"");
    if (json_object_size(json_object_get(root->json, "actions")) == 0)
        ump_node_fail(root, "needs some \"actions\"");
    ump_declare_script(declaring);
    ump_declare_tables(declaring);
    ump_declare_charts(declaring);
    ump_declare_figures(declaring);
    ump_declare_modifiers(declaring);
    ump_declare_actions(declaring);
    json_t *game = json_object_get(root->json, "game");
    if (game)
        ump_declare_put(declaring, declaring->document, "game", json_deep_copy(game));
    declare_usual_unit(declaring);
    ump_declare_cases(declaring);
}

static json_t *text_json(json_t *source)
{
    ump_text text = {0};
    ump_json_append(json_incref(source), JSON_COMPACT, &text);
    return ump_json_from_text(&text);
}

/* As --rules takes it, which for a rules.json is its folder. */
static json_t *path_json(const char *path)
{
    const char *file = strrchr(path, '/');
    bool has_folder = file && file > path && strcmp(file, "/rules.json") == 0;
    ump_text text = {0};
    ump_text_add(&text, "%.*s", (int)(has_folder ? (size_t)(file - path) : strlen(path)), path);
    return ump_json_from_text(&text);
}

static ump_rules *compile(const ump_script_engine *engine, const char *name, json_t *source,
                          bool is_path, ump_error **error)
{
    ump_error *faults = NULL;
    ump_node root = ump_node_root(source, name, &faults);
    ump_declaring declaring = {json_pack("{si}", "format", UMP_RULES_FORMAT), &root,
                               is_path ? name : NULL};
    if (!source || !declaring.document)
        ump_fail_memory(&faults);
    else
        declare_all(&declaring);
    if (!faults) /* as text, which is quick to copy with every change */
        ump_declare_put(&declaring, declaring.document, "source", text_json(source));
    if (!faults && is_path)
        ump_declare_put(&declaring, declaring.document, "path", path_json(name));
    json_decref(source);
    if (ump_pass_on(error, faults))
        return ump_compile(&ump_scripted_ruleset, engine, declaring.document, name, error);
    json_decref(declaring.document);
    return NULL;
}

ump_rules *ump_compile_source_json(const ump_catalog *catalog, const char *name, json_t *source,
                                   bool is_path, ump_error **error)
{
    return compile(catalog->engine, name, source, is_path, error);
}

ump_rules *ump_read_source(const ump_catalog *catalog, const char *name, const char *text,
                           size_t size, ump_error **error)
{
    ump_text path = {0};
    if (text)
        ump_text_put(&path, name);
    else
        ump_write_source_path(name, &path);
    name = ump_text_string(&path);
    char *read = path.failed ? NULL : ump_read_text(name, text, size, error);
    json_t *source = read ? ump_json_read(name, read, error) : NULL;
    ump_error *faults = NULL;
    ump_rules *rules = source ? compile(catalog->engine, name, source, !text, &faults) : NULL;
    ump_pass_on_with_lines(error, faults, name, read);
    free(read);
    ump_text_end(&path, error);
    return rules;
}

json_t *ump_source_of(const ump_rules *rules)
{
    const char *text = ump_json_text(rules->document, "source");
    return *text ? ump_json_loadb(text, strlen(text), 0, NULL) : NULL;
}

ump_rules *ump_original_rules(const ump_rules *rules, ump_error **error)
{
    if (rules->ruleset == &ump_scripted_ruleset)
        return compile(rules->engine, rules->id, ump_source_of(rules), false, error);
    return ump_rules_load(&(ump_listing){rules->id, rules->ruleset, NULL}, rules->engine, error);
}

bool ump_catalog_add_rules(ump_catalog *catalog, const char *name, const char *text, size_t size,
                           ump_error **error)
{
    if (!catalog || !name)
        return ump_fail_null(error);
    ump_rules *rules = ump_read_source(catalog, name, text, size, error);
    if (rules && (!rules->engine || rules->engine->check(rules, error)) &&
        ump_catalog_list(catalog, (ump_listing){rules->id, rules->ruleset, rules}, error))
        return true;
    ump_rules_free(rules);
    return false;
}

char *ump_catalog_pack(const ump_catalog *catalog, const char *path, ump_error **error)
{
    if (!catalog || !path) {
        ump_fail_null(error);
        return NULL;
    }
    ump_rules *rules = ump_read_source(catalog, path, NULL, 0, error);
    char *packed = rules && (!rules->engine || rules->engine->check(rules, error))
                       ? ump_json_write(ump_source_of(rules), true, error)
                       : NULL;
    ump_rules_free(rules);
    if (!packed || strlen(packed) <= UMP_LARGEST_FILE)
        return packed;
    free(packed);
    ump_fail_oversize(error, path, UMP_LARGEST_FILE);
    return NULL;
}
