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

/* ---- doubts.c */

/* `at` is the opening quote of a text in the script. */
void ump_doubt_text(const ump_rules *rules, const ump_script *script, const char *at, int line,
                    ump_error **error);

/* `body` follows the p in the heading of the action's function, which is on that line. */
void ump_doubt_params(const ump_rules *rules, const ump_script *script,
                      const ump_action_def *action, const char *body, int line, ump_error **error);

/* ---- phrases.c */

/* What is wrong with the code that starts at this token, or NULL. */
const char *ump_doubt_phrase(const ump_rules *rules, const char *at);

#endif
