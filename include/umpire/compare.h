/* For the rules designer: variants side by side, and a search for what a variant changes. */
#ifndef UMPIRE_COMPARE_H
#define UMPIRE_COMPARE_H

#include <umpire/odds.h>
#include <umpire/report.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The question that ump_compare answers: some cases, and what to sweep across them. */
typedef struct ump_comparison ump_comparison;

UMP_API ump_comparison *ump_comparison_new(ump_error **error);

/* Adds a case: rules, which must outlive the comparison, and a request line as ump_request_parse
 * takes it. The first case is the base that the others are set against. They may be of other
 * rulesets. A flag that only some of the rules have, such as a named modifier, is left out under
 * the others. */
UMP_API bool ump_comparison_add(ump_comparison *comparison, const ump_rules *rules,
                                const char *name, const char *request, ump_error **error);

/* Adds a case by how it differs from the base, as a person types it: a variant's name or path,
 * "KEY=VALUE" for a parameter or a figure, "SLOT=PATH" for a chart, or a ruleset in `catalog` with
 * any request of its own, as in "1870 fire weapon=chassepot". Another ruleset plays by its
 * defaults, and is strict if the base is. */
UMP_API bool ump_comparison_against(ump_comparison *comparison, const ump_catalog *catalog,
                                    const char *against, ump_error **error);

/* Sweeps a parameter or a figure: "range=1..6", "range=2..8..0.5", "cover=none,woods+wall", or a
 * bare key for all of its options. At most two sweeps. */
UMP_API bool ump_comparison_vary(ump_comparison *comparison, const char *sweep, ump_error **error);

UMP_API void ump_comparison_free(ump_comparison *comparison);

/* Finds the odds of every case at every point of the sweeps. `options` may be NULL. The report's
 * status is UMP_NEEDS_CHOICE or UMP_NEEDS_VALUE if that of any point is. With `fallback_trials`,
 * fights that are too large together are simulated where they pass an equal share of the limit. */
UMP_API ump_report *ump_compare(const ump_comparison *comparison, const ump_odds_options *options,
                                ump_error **error);

/* Start from `{.size = sizeof options}`. Zero is the default of every other field. */
typedef struct ump_diff_options {
    size_t size;
    const char *name;         /* of the variant */
    const char *command_tail; /* ends each command that shows a change: "--against club.json" */
    const char *action;       /* search only this action */
    ump_progress_fn *progress;
    void *context;
} ump_diff_options;

/* Searches the parameters of every action for rulings whose exact odds differ between two rules
 * of one ruleset, by more than 1e-12. The search is the same on every run. */
UMP_API ump_report *ump_diff(const ump_rules *rules, const ump_rules *variant,
                             const ump_diff_options *options, ump_error **error);

/* The same between `rules` with `changes`, which may be NULL, and those with one change more: a
 * variant, "KEY=VALUE" or "SLOT=PATH". These give the name and the command's tail, unless the
 * options do. */
UMP_API ump_report *ump_diff_against(const ump_rules *rules, const ump_changes *changes,
                                     const char *against, const ump_diff_options *options,
                                     ump_error **error);

#ifdef __cplusplus
}
#endif

#endif
