/* Finding misspelt names in a script by reading it, so that lines which no trial reaches are
 * checked too. This needs no Lua. */
#ifndef UMP_SCRIPT_LINT_H
#define UMP_SCRIPT_LINT_H

#include "rules/model.h"

/* Adds a fault for each such name in the scripts from `first` on. */
void ump_lint_scripts(const ump_rules *rules, int first, ump_error **error);

/* If a figure's key starts with a script's name for it, returns the rest. A script may write "_"
 * for
 * "." or "-". */
const char *ump_after_script_name(const char *key, const char *name);

#endif
