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

/* Lists the rulesets with their actions and variants, as UMP_TEXT or UMP_JSON. */
UMP_API char *ump_catalog_render(const ump_catalog *catalog, ump_format format, ump_error **error);

UMP_API void ump_catalog_free(ump_catalog *catalog);

/* One ruleset with its figures checked and compiled. Rules never change once made. */
typedef struct ump_rules ump_rules;

/* The rules of the ruleset `id`, with our default readings. They may outlive the catalog. */
UMP_API ump_rules *ump_rules_new(const ump_catalog *catalog, const char *id, ump_error **error);

/* Describes one action's parameters and outcome, or every action if `action` is NULL, as
 * UMP_TEXT or UMP_JSON. The JSON holds all that a form or a completer needs. */
UMP_API char *ump_rules_describe(const ump_rules *rules, const char *action, ump_format format,
                                 ump_error **error);

UMP_API void ump_rules_free(ump_rules *rules);

#ifdef __cplusplus
}
#endif

#endif
