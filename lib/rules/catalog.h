/* The list of rulesets that a host has made available. */
#ifndef UMP_RULES_CATALOG_H
#define UMP_RULES_CATALOG_H

#include "io/json.h"

typedef struct ump_listing {
    const char *name;
    const ump_ruleset *ruleset;
} ump_listing;

struct ump_catalog {
    ump_listing *listings;
    int count, capacity;
};

/* The text of one of a ruleset's files, or NULL. */
const char *ump_find_file(const ump_file *files, const char *name);

/* The names of the JSON files in one of a ruleset's folders, as an array. */
json_t *ump_list_files(const ump_ruleset *ruleset, const char *folder);

/* For a name that is not among the rulesets' own files of some `kind`, such as "variant": fails,
 * listing those, unless it may be a path. */
bool ump_check_named_file(const ump_listing *listings, int listing_count, const char *kind,
                          const char *name, ump_error **error);

/* Compiles a ruleset's own rules.json. */
ump_rules *ump_rules_load(const ump_ruleset *ruleset, ump_error **error);

#endif
