#include "rules/catalog.h"

#include "io/platform.h"
#include "rules/compile.h"

#include <stdlib.h>
#include <string.h>

const char *ump_find_file(const ump_file *files, const char *name)
{
    for (; files->name; files++)
        if (ump_same_name(files->name, name))
            return files->text;
    return NULL;
}

json_t *ump_list_files(const ump_ruleset *ruleset, const char *folder)
{
    json_t *names = json_array();
    size_t length = strlen(folder);
    for (const ump_file *file = ruleset->files; file->name; file++) {
        if (strncmp(file->name, folder, length) != 0 || file->name[length] != '/')
            continue;
        const char *name = file->name + length + 1;
        ump_json_push(&names, json_stringn(name, strcspn(name, ".")));
    }
    return names;
}

bool ump_check_named_file(const ump_listing *listings, int listing_count, const char *kind,
                          const char *name, ump_error **error)
{
    FILE *file = ump_open_file(name, "rb");
    if (file)
        (void)fclose(file);
    if (file || strpbrk(name, "./\\"))
        return true;
    char folder[UMP_C_NAME];
    (void)snprintf(folder, sizeof folder, "%ss", kind);
    json_t *files = json_array();
    for (int i = 0; i < listing_count; i++) {
        json_t *own = ump_list_files(listings[i].ruleset, folder);
        json_array_extend(files, own);
        json_decref(own);
    }
    const char *names[UMP_MOST_PARAMS];
    int count = ump_min((int)json_array_size(files), UMP_LENGTH(names));
    for (int i = 0; i < count; i++)
        names[i] = json_string_value(json_array_get(files, (size_t)i));
    ump_fail_unknown(error, UMP_ERROR_NAME, listing_count == 1 ? listings->name : NULL, kind, name,
                     UMP_NAMES(names, count));
    json_decref(files);
    return false;
}

ump_catalog *ump_catalog_new(ump_error **error)
{
    ump_catalog *catalog = calloc(1, sizeof *catalog);
    if (!catalog)
        ump_fail_memory(error);
    return catalog;
}

bool ump_catalog_list(ump_catalog *catalog, ump_listing listing, ump_error **error)
{
    if (ump_names_find_same(UMP_NAMES(catalog->listings, catalog->count), listing.name) >= 0)
        return ump_fail(error, UMP_ERROR_RULESET, listing.name, "is already in the catalog%s",
                        listing.rules ? ". Give your rules another \"id\"" : "");
    if (!UMP_RESERVE(catalog->listings, catalog->capacity, catalog->count + 1))
        return ump_fail_memory(error);
    catalog->listings[catalog->count++] = listing;
    return true;
}

bool ump_catalog_add(ump_catalog *catalog, const ump_ruleset *ruleset, ump_error **error)
{
    if (!catalog || !ruleset)
        return ump_fail_null(error);
    /* A ruleset built for the first interface ends with `game`, whatever is added after that. */
    if (ruleset->size < offsetof(ump_ruleset, game) + sizeof(void *) || !ruleset->id ||
        !ruleset->files || !ruleset->figure_names || !ruleset->actions ||
        !ump_find_file(ruleset->files, "rules.json"))
        return ump_fail(error, UMP_ERROR_RULESET, "ruleset",
                        "needs its size, an id, a rules.json, figure names and actions");
    if (ruleset->interface_version > UMP_INTERFACE)
        return ump_fail(error, UMP_ERROR_RULESET, ruleset->id,
                        "was built for interface %d, but this library offers %d. Upgrade Umpire",
                        ruleset->interface_version, UMP_INTERFACE);
    return ump_catalog_list(catalog, (ump_listing){ruleset->id, ruleset, NULL}, error);
}

bool ump_catalog_load(ump_catalog *catalog, const char *path, ump_error **error)
{
    if (!catalog || !path)
        return ump_fail_null(error);
    const char *why;
    ump_function *entry = ump_load_function(path, "ump_plugin", &why);
    if (why)
        return ump_fail(error, UMP_ERROR_FILE, path, "cannot be loaded: %s", why);
    if (!entry)
        return ump_fail(error, UMP_ERROR_RULESET, path,
                        "is no plug-in for Umpire: it lacks UMP_PLUGIN");
    return ump_catalog_add(catalog, ((const ump_ruleset *(*)(void))entry)(), error);
}

const char *ump_catalog_id(const ump_catalog *catalog, size_t index)
{
    return catalog && index < (size_t)catalog->count ? catalog->listings[index].name : NULL;
}

void ump_catalog_free(ump_catalog *catalog)
{
    if (!catalog)
        return;
    for (int i = 0; i < catalog->count; i++)
        ump_rules_free(catalog->listings[i].rules);
    free(catalog->listings);
    free(catalog);
}

ump_rules *ump_rules_load(const ump_listing *listing, const ump_script_engine *engine,
                          ump_error **error)
{
    const ump_ruleset *ruleset = listing->ruleset;
    if (listing->rules)
        return ump_compile(ruleset, engine, json_deep_copy(listing->rules->document), listing->name,
                           error);
    json_t *document =
        ump_json_read(ruleset->id, ump_find_file(ruleset->files, "rules.json"), error);
    if (document && ump_expand_actions(document, ruleset->id, error))
        return ump_compile(ruleset, engine, document, ruleset->id, error);
    json_decref(document);
    return NULL;
}

ump_rules *ump_rules_new(const ump_catalog *catalog, const char *id, ump_error **error)
{
    if (!catalog || !id) {
        ump_fail_null(error);
        return NULL;
    }
    ump_names ids = UMP_NAMES(catalog->listings, catalog->count);
    int found = ump_names_find(ids, id);
    if (found < 0) {
        ump_fail_unknown(error, UMP_ERROR_NAME, NULL, "ruleset", id, ids);
        return NULL;
    }
    return ump_rules_load(&catalog->listings[found], catalog->engine, error);
}
