/* The one list of the rulesets that come with the library. */
#include <umpire/ruleset.h>

extern const ump_ruleset ump_morschauser, ump_1870, ump_tucker, ump_1863, ump_grant, ump_crt;

ump_catalog *ump_catalog_builtin(ump_error **error)
{
    static const ump_ruleset *const builtins[] = {
        &ump_morschauser, &ump_1870, &ump_tucker, &ump_1863, &ump_grant, &ump_crt, NULL};
    ump_catalog *catalog = ump_catalog_new(error);
    for (const ump_ruleset *const *ruleset = builtins; catalog && *ruleset; ruleset++) {
        if (!ump_catalog_add(catalog, *ruleset, error)) {
            ump_catalog_free(catalog);
            return NULL;
        }
    }
    return catalog;
}
