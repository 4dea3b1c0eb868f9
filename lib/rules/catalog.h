/* The list of rulesets that a host has made available. */
#ifndef UMP_RULES_CATALOG_H
#define UMP_RULES_CATALOG_H

#include "io/json.h"
#include "rules/model.h"

typedef struct ump_listing {
    const char *name;
    const ump_ruleset *ruleset;
    ump_rules *rules; /* of a user's own ruleset, which the catalog owns; or NULL */
} ump_listing;

struct ump_catalog {
    ump_listing *listings;
    int count, capacity;
    const ump_script_engine *engine; /* NULL until the host asks for scripts */
};

bool ump_catalog_list(ump_catalog *catalog, ump_listing listing, ump_error **error);

/* The text of one of a ruleset's files, or NULL. */
const char *ump_find_file(const ump_file *files, const char *name);

/* The names of the JSON files in one of a ruleset's folders, as an array. */
json_t *ump_list_files(const ump_ruleset *ruleset, const char *folder);

/* For a name that is not among the rulesets' own files of some `kind`, such as "variant": fails,
 * listing those, unless it may be a path. */
bool ump_check_named_file(const ump_listing *listings, int listing_count, const char *kind,
                          const char *name, ump_error **error);

/* Compiles a ruleset's own rules.json. */
ump_rules *ump_rules_load(const ump_listing *listing, const ump_script_engine *engine,
                          ump_error **error);

#endif
