/* The rules that a new game starts under. */
#ifndef UMP_JOURNAL_FIRST_RULES_H
#define UMP_JOURNAL_FIRST_RULES_H

#include "journal/game.h"

/* The host's rules, with any variants of the scenario's put beneath the host's own changes. Takes
 * over `hosts`. `name` is the scenario's place in errors, and `path` is as for ump_take_variants.
 */
ump_rules *ump_first_rules(const ump_catalog *catalog, ump_rules *hosts, json_t *scenario,
                           const char *name, const char *path, ump_error **error);

#endif
