/* For the suites that load a user's files. Each helper frees the rules that it is given. */
#ifndef TESTS_LOADING_H
#define TESTS_LOADING_H

#include "support.h"

#include <stdio.h>
#include <stdlib.h>

static inline ump_rules *replaced(ump_rules *before, ump_rules *after, ump_error *error)
{
    if (!after)
        ck_abort_msg("%.2000s", ump_error_render(error, UMP_TEXT));
    ump_rules_free(before);
    return after;
}

static inline ump_rules *with_chart(ump_rules *rules, const char *slot, const char *csv)
{
    ump_error *error = NULL;
    ump_rules *after = ump_rules_with_chart(rules, slot, "mine.csv", csv, strlen(csv), &error);
    return replaced(rules, after, error);
}

/* `variant` is JSON, or the name of one that comes with the ruleset. */
static inline ump_rules *with_variant(ump_rules *rules, const char *variant)
{
    ump_error *error = NULL;
    bool is_text = *variant == '{';
    ump_rules *after = ump_rules_with_variant(rules, is_text ? "mine.json" : variant,
                                              is_text ? variant : NULL, strlen(variant), &error);
    return replaced(rules, after, error);
}

static inline ump_rules *with_setting(ump_rules *rules, const char *key, const char *value)
{
    ump_error *error = NULL;
    ump_rules *after = ump_rules_with_setting(rules, key, value, &error);
    return replaced(rules, after, error);
}

static inline ump_rules *with_strict(ump_rules *rules)
{
    ump_error *error = NULL;
    ump_rules *after = ump_rules_with_strict(rules, &error);
    return replaced(rules, after, error);
}

/* The command exits 2, with `part` in what it says. */
static inline void assert_refused(const char *arguments, const char *part)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == 2, "exit %d for '%s':\n%.2000s", run.status, part, run.out);
    assert_contains(run.err, part);
    free_run(&run);
}

#endif
