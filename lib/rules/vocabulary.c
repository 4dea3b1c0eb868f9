/* Parameters and fields say only what is special to them. The rest comes from an earlier one that
 * they are "like", and from the vocabulary that all rulesets share. */
#include "rules/catalog.h"
#include "rules/compile.h"

#include <string.h>

extern const ump_file ump_core_files[];

/* The declaration that "action.name" names, or NULL. */
static json_t *find_model(json_t *actions, const char *section, const char *path)
{
    const char *dot = strchr(path, '.');
    for (void *at = json_object_iter(actions); dot && at; at = json_object_iter_next(actions, at)) {
        const char *name = json_object_iter_key(at);
        if (strncmp(name, path, (size_t)(dot - path)) == 0 && !name[dot - path])
            return json_object_get(json_object_get(json_object_iter_value(at), section), dot + 1);
    }
    return NULL;
}

static bool inherit(json_t *declaration, json_t *model)
{
    return !model || json_object_update_missing(declaration, model) == 0;
}

static void expand(const ump_node *node, json_t *actions, json_t *common)
{
    ump_node like = ump_node_member(node, "like");
    bool inherited = true;
    if (like.json) {
        const char *path = ump_node_string(&like);
        json_t *model = find_model(actions, node->parent->key, path);
        if (!json_is_object(model) || json_object_get(model, "like")) {
            ump_node_fail(&like, "must name an earlier one, as \"action.name\"");
            return;
        }
        /* Under another name, the model's aliases would clash. */
        bool keep_aliases =
            json_object_get(node->json, "aliases") || strcmp(strchr(path, '.') + 1, node->key) == 0;
        inherited = inherit(node->json, model);
        if (!keep_aliases)
            json_object_del(node->json, "aliases");
        json_object_del(node->json, "like");
    }
    if (!inherited || !inherit(node->json, json_object_get(common, node->key)))
        ump_fail_memory(node->faults);
}

bool ump_expand_actions(json_t *document, const char *name, ump_error **error)
{
    json_t *vocabulary =
        ump_json_read("vocabulary.json", ump_find_file(ump_core_files, "vocabulary.json"), error);
    if (!vocabulary)
        return false;
    ump_error *faults = NULL;
    ump_node root = ump_node_root(document, name, &faults);
    ump_node common = ump_node_root(vocabulary, "vocabulary.json", &faults);
    ump_node actions = ump_node_member(&root, "actions");
    for (ump_node action = {0}; ump_node_next(&actions, &action);) {
        for (ump_node section = {0}; ump_node_next(&common, &section);) {
            ump_node declared = ump_node_member(&action, section.key);
            for (ump_node member = {0}; ump_node_next(&declared, &member);)
                if (json_is_object(member.json))
                    expand(&member, actions.json, section.json);
        }
    }
    json_decref(vocabulary);
    return ump_pass_on(error, faults);
}
