/* For the rules designer: what makes a fight even, and which figures matter most.
 *
 * Both work on exact odds, and watch one outcome. It is named as a person types it: a field for its
 * mean ("defender_losses"), a field and a value for their chance ("defender_state=routed"), an
 * ending ("attacker_wins") or "expected_rounds". An action that can be fought to a finish is,
 * unless the outcome is a field and the options of the odds set none of the terms of a fight.
 *
 * A report can be UMP_TEXT, UMP_JSON, UMP_CSV or UMP_HTML, and its verdict is the answer in words.
 */
#ifndef UMPIRE_QUESTIONS_H
#define UMPIRE_QUESTIONS_H

#include <umpire/odds.h>
#include <umpire/report.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from `{.size = sizeof options}`. Zero is the default of every other field. */
typedef struct ump_solve_options {
    size_t size;
    const ump_odds_options
        *odds; /* the terms of a fight, and progress. It may not ask for trials */
    const char *outcome;
    const char *target; /* what the outcome should come to: "75%", "2/3" or "4.5" */
} ump_solve_options;

/* Finds the values of one parameter or figure at which each side is as likely to win as the other,
 * or else at which the outcome meets the target. `key` is bare, as "attackers", or has values as a
 * sweep does, as "range=2..8..0.5". The request may lack that parameter, and `options` may be NULL.
 * The status is UMP_RESOLVED if any value has odds, even if none of them is an answer. */
UMP_API ump_report *ump_solve(const ump_rules *rules, const ump_request *request, const char *key,
                              const ump_solve_options *options, ump_error **error);

/* Start from `{.size = sizeof options}`. Zero is the default of every other field. */
typedef struct ump_rank_options {
    size_t size;
    const ump_odds_options *odds; /* as for ump_solve */
    const char *outcome;          /* or else the attacker's chance of winning, or the losses */
    const char *only;             /* figures, tables or rows: "weapons.rifled,stand.figures" */
} ump_rank_options;

/* Moves each figure a step down and a step up, and ranks them by how far that moves the outcome.
 * `options` may be NULL. The status is that of the request's own odds. */
UMP_API ump_report *ump_rank(const ump_rules *rules, const ump_request *request,
                             const ump_rank_options *options, ump_error **error);

#ifdef __cplusplus
}
#endif

#endif
