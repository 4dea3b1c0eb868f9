/* Checks a variant, a chart or a user's ruleset by loading it. */
#ifndef UMP_STUDY_CHECK_H
#define UMP_STUDY_CHECK_H

#include "base/text.h"

#include <umpire/rules.h>

/* The caller sets `catalog` and `name`, and `before` and `slot` if they are known. */
typedef struct ump_file_check {
    const ump_catalog *catalog;
    const char *name;
    const ump_rules *before;
    const char *slot; /* NULL for a variant */

    char *text;
    bool is_path;
    bool is_ruleset; /* a user's own, which is then both `before` and `after` */
    ump_text path;
    ump_rules *opened; /* `before`, if the caller gave none */
    ump_rules *after;
} ump_file_check;

/* The file is given as to ump_rules_with_variant. Free the check whether or not it passes. */
bool ump_file_check_run(ump_file_check *check, const char *text, size_t size, ump_error **error);

void ump_file_check_free(ump_file_check *check);

#endif
