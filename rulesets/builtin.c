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

extern const ump_file ump_buckets_files[], ump_opposed_files[], ump_symbols_files[],
    ump_charted_files[];

const ump_starter *ump_starter_at(size_t index)
{
    static const ump_starter starters[] = {
        {"buckets", "many dice to hit and save", ump_buckets_files},
        {"opposed", "one throw each, with factors", ump_opposed_files},
        {"symbols", "dice with symbols", ump_symbols_files},
        {"charted", "results charts", ump_charted_files}};
    return index < sizeof starters / sizeof *starters ? &starters[index] : NULL;
}
