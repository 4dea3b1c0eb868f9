#include "study/comparison.h"

#include "resolve/request.h"
#include "rules/compile.h"
#include "study/sweep.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ump_comparison *ump_comparison_new(ump_error **error)
{
    ump_comparison *comparison = calloc(1, sizeof *comparison);
    if (!comparison)
        ump_fail_memory(error);
    return comparison;
}

void ump_comparison_free(ump_comparison *comparison)
{
    if (!comparison)
        return;
    for (int i = 0; i < UMP_MOST_CASES; i++)
        ump_rules_free(comparison->owned[i]);
    ump_grid_free(&comparison->cases);
    ump_grid_free(&comparison->sweeps);
    free(comparison);
}

bool ump_comparison_add(ump_comparison *comparison, const ump_rules *rules, const char *name,
                        const char *request, ump_error **error)
{
    if (!comparison || !rules || !name || !request)
        return ump_fail_null(error);
    ump_grid *cases = &comparison->cases;
    if (cases->row_count == UMP_MOST_CASES)
        return ump_fail(error, UMP_ERROR_LIMIT, name, "a comparison takes at most %d cases",
                        UMP_MOST_CASES);
    if (!ump_check_length("request", request, UMP_LONGEST_REQUEST, error))
        return false;
    comparison->rules[cases->row_count] = rules;
    ump_grid_add_row(cases, 0);
    ump_grid_add(cases, "%s", name);
    do {
        size_t length;
        const char *word = ump_next_word(&request, &length);
        ump_text_write(ump_grid_open(cases), word, length);
    } while (*request);
    return !cases->text.failed || ump_fail_memory(error);
}

bool ump_comparison_vary(ump_comparison *comparison, const char *sweep, ump_error **error)
{
    if (!comparison || !sweep)
        return ump_fail_null(error);
    if (comparison->sweeps.row_count == UMP_MOST_SWEEPS)
        return ump_fail(error, UMP_ERROR_LIMIT, "vary", "a comparison sweeps at most %d keys",
                        UMP_MOST_SWEEPS);
    return ump_sweep_parse(sweep, &comparison->sweeps, error);
}

ump_against_base ump_comparison_base(const ump_comparison *comparison, const ump_catalog *catalog)
{
    return (ump_against_base){.rules = comparison->rules[0],
                              .catalog = catalog,
                              .action = ump_grid_at(&comparison->cases, 0, UMP_CASE_ACTION)};
}

/* The parameter that a word of a request gives, or -1. */
static int param_of(const ump_action_def *action, const char *word)
{
    char key[UMP_C_NAME];
    (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(word, "= "), word);
    return action ? ump_find_param(action, key) : -1;
}

static bool gives_param(const ump_action_def *action, const char *words, int param)
{
    for (size_t length; param >= 0 && *words;)
        if (param_of(action, ump_next_word(&words, &length)) == param)
            return true;
    return false;
}

/* The base's request, with `params` in place of its own values for them. */
static void write_base_request(const ump_comparison *comparison, const char *params, ump_text *line)
{
    const ump_grid *cases = &comparison->cases;
    const char *name = ump_grid_at(cases, 0, UMP_CASE_ACTION);
    const ump_action_def *action = ump_find_action(comparison->rules[0], name, NULL);
    ump_text_put(line, name);
    for (int i = UMP_CASE_WORDS; i < cases->rows[0].count; i++) {
        const char *word = ump_grid_at(cases, 0, i);
        if (!gives_param(action, params, param_of(action, word)))
            ump_text_add(line, " %s", word);
    }
}

bool ump_comparison_add_against(ump_comparison *comparison, ump_against *against, ump_error **error)
{
    const char *params = ump_text_string(&against->params);
    ump_text *request = &against->request;
    if (!request->length)
        write_base_request(comparison, params, request);
    ump_text_put(request, " ");
    ump_text_put(request, params);
    if (against->name.failed || against->params.failed || request->failed)
        return ump_fail_memory(error);

    const ump_rules *rules = comparison->rules[0];
    ump_rules *owned = NULL;
    if (ump_against_changes_rules(against))
        rules = owned = ump_against_take_rules(against, rules, error);
    int index = comparison->cases.row_count;
    bool added = rules && ump_comparison_add(comparison, rules, ump_text_string(&against->name),
                                             ump_text_string(request), error);
    if (added)
        comparison->owned[index] = owned;
    else
        ump_rules_free(owned);
    return added;
}

bool ump_comparison_against(ump_comparison *comparison, const ump_catalog *catalog,
                            const char *against, ump_error **error)
{
    if (!comparison || !catalog || !against)
        return ump_fail_null(error);
    if (comparison->cases.text.failed)
        return ump_fail_memory(error);
    if (!comparison->cases.row_count)
        return ump_fail(error, UMP_ERROR_USAGE, "comparison",
                        "has no base yet to set a case against");
    ump_against_base base = ump_comparison_base(comparison, catalog);
    base.sees_files = true;
    ump_against read = {0};
    bool added = ump_against_read(&read, &base, against, error) &&
                 ump_comparison_add_against(comparison, &read, error);
    ump_against_free(&read);
    return added;
}
