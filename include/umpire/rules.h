/* The catalog of rulesets, and the compiled rules that every ruling starts from. */
#ifndef UMPIRE_RULES_H
#define UMPIRE_RULES_H

#include <umpire/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The rulesets that a host can open by name. */
typedef struct ump_catalog ump_catalog;

/* A catalog of the rulesets that come with the library. */
UMP_API ump_catalog *ump_catalog_builtin(ump_error **error);

/* Adds the ruleset of a plug-in: a shared object, whose code then runs with all the host's rights.
 * It stays loaded until the program ends. */
UMP_API bool ump_catalog_load(ump_catalog *catalog, const char *path, ump_error **error);

/* Adds a user's own ruleset, in JSON and Lua, under its "id". It is `size` bytes of `text`, and
 * `name` is what errors call it. If `text` is NULL, `name` is the path of the file, or of a folder
 * that has a rules.json. Its actions fail unless scripts are allowed. */
UMP_API bool ump_catalog_add_rules(ump_catalog *catalog, const char *name, const char *text,
                                   size_t size, ump_error **error);

/* Lets the rules and games that are made from now on run scripts: those of users' rulesets,
 * variants and journals. A script reaches nothing outside its ruling, and has limits on time and
 * memory. */
UMP_API void ump_catalog_allow_scripts(ump_catalog *catalog);

/* The user's ruleset at `path` as one file, with its script, tables, charts and cases inside it. */
UMP_API char *ump_catalog_pack(const ump_catalog *catalog, const char *path, ump_error **error);

/* The id of one ruleset, or NULL past the last. */
UMP_API const char *ump_catalog_id(const ump_catalog *catalog, size_t index);

/* Lists the rulesets with their actions and variants, as UMP_TEXT or UMP_JSON. */
UMP_API char *ump_catalog_render(const ump_catalog *catalog, ump_format format, ump_error **error);

UMP_API void ump_catalog_free(ump_catalog *catalog);

/* One ruleset with its figures checked and compiled. Rules never change once made. */
typedef struct ump_rules ump_rules;

/* The rules of the ruleset `id`, with our default readings. They may outlive the catalog. */
UMP_API ump_rules *ump_rules_new(const ump_catalog *catalog, const char *id, ump_error **error);

/* Each of these four makes new rules and leaves `rules` as it was; free both in any order.
 *
 * A variant or a chart is `size` bytes of `text`, and `name` is what errors call it. If `text` is
 * NULL, `name` is a path, or the name of a variant that comes with the ruleset. Every fault in it
 * is reported, not only the first. */
UMP_API ump_rules *ump_rules_with_variant(const ump_rules *rules, const char *name,
                                          const char *text, size_t size, ump_error **error);

/* Loads CSV into the slot of a chart or a table. */
UMP_API ump_rules *ump_rules_with_chart(const ump_rules *rules, const char *slot, const char *name,
                                        const char *text, size_t size, ump_error **error);

/* Changes one figure or switch, such as "howitzer.hit_on" or "weapons.rifled.long". */
UMP_API ump_rules *ump_rules_with_setting(const ump_rules *rules, const char *key,
                                          const char *value, ump_error **error);

/* Rules that give UMP_NEEDS_VALUE wherever they would use a house value. */
UMP_API ump_rules *ump_rules_with_strict(const ump_rules *rules, ump_error **error);

/* Changes as a person types them. Start from `{.size = sizeof changes}`. Each list ends with NULL,
 * or is NULL. Variants apply first, then charts, then settings. */
typedef struct ump_changes {
    size_t size;
    bool strict;
    const char *const *variants; /* paths, or the names of variants that come with the ruleset */
    const char *const *charts;   /* "SLOT=PATH" */
    const char *const *settings; /* "KEY=VALUE", or "KEY" for yes */
} ump_changes;

/* New rules with all the changes, which stop at the first that fails. With none, a copy. */
UMP_API ump_rules *ump_rules_with_changes(const ump_rules *rules, const ump_changes *changes,
                                          ump_error **error);

/* Describes one action's parameters and outcome, or every action if `action` is NULL, as
 * UMP_TEXT or UMP_JSON. The JSON holds all that a form or a completer needs. */
UMP_API char *ump_rules_describe(const ump_rules *rules, const char *action, ump_format format,
                                 ump_error **error);

/* The rules in force. UMP_TEXT lists every figure with its basis, after what differs from the
 * ruleset's own. UMP_JSON is a variant that holds every figure, ready to edit. UMP_HTML is a
 * reference sheet to print. Either kind of CSV is the template of a roster. */
UMP_API char *ump_rules_render(const ump_rules *rules, ump_format format, ump_error **error);

/* The chart or table in a slot, as UMP_TEXT, or as UMP_CSV that loads back. */
UMP_API char *ump_rules_render_chart(const ump_rules *rules, const char *slot, ump_format format,
                                     ump_error **error);

/* A JSON Schema of the variants of these rules, for editors. */
UMP_API char *ump_rules_schema(const ump_rules *rules, ump_error **error);

/* Checks a variant or a chart, given as to ump_rules_with_variant, and says how it was read, as
 * UMP_TEXT or UMP_JSON. `rules` and `slot` say what it is for. If they are NULL, a variant names
 * its ruleset, a table names its slot in its corner cell, and any other CSV is a results chart. */
UMP_API char *ump_check(const ump_catalog *catalog, const ump_rules *rules, const char *slot,
                        const char *name, const char *text, size_t size, ump_format format,
                        ump_error **error);

UMP_API void ump_rules_free(ump_rules *rules);

#ifdef __cplusplus
}
#endif

#endif
