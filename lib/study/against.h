/* What is set against the base in a comparison or a diff, and how a person types it. */
#ifndef UMP_STUDY_AGAINST_H
#define UMP_STUDY_AGAINST_H

#include "rules/changes.h"

/* Whatever is left empty is as in the base. */
typedef struct ump_against {
    ump_text name;
    ump_rules *other_rules; /* to start from in place of the base's */
    ump_change_list changes;
    ump_text request;
    ump_text params; /* KEY=VALUE words, which replace those of the request */
} ump_against;

/* What typed text is read in the light of. */
typedef struct ump_against_base {
    const ump_rules *rules;
    const ump_catalog *catalog;
    const char *action; /* NULL in a diff, where only the rules may differ */
    bool sees_files;    /* the name of a file that exists is taken as such, whatever its form */
} ump_against_base;

/* Whether the base may read files, and there is one at this path. */
bool ump_against_sees_file(const ump_against_base *base, const char *path);

bool ump_against_read(ump_against *against, const ump_against_base *base, const char *typed,
                      ump_error **error);

/* Starts from a ruleset's own rules, which are strict if the base's are. */
bool ump_against_start_from(ump_against *against, const ump_against_base *base, const char *ruleset,
                            ump_error **error);

static inline bool ump_against_changes_rules(const ump_against *against)
{
    return against->other_rules || !ump_change_list_is_empty(&against->changes);
}

/* New rules for one that changes them, or NULL with a fault. Call it only once. */
ump_rules *ump_against_take_rules(ump_against *against, const ump_rules *base, ump_error **error);

void ump_against_free(ump_against *against);

#endif
