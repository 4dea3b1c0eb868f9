/* The chance of every outcome of a request, from the same code that gives the rulings. */
#ifndef UMPIRE_ODDS_H
#define UMPIRE_ODDS_H

#include <umpire/resolve.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Told how far long work has gone, from 0 to 1. Returns false to cancel it. */
typedef bool ump_progress_fn(void *context, double done);

/* Start from `{.size = sizeof options}`. Zero is the default of every other field. */
typedef struct ump_odds_options {
    size_t size;
    bool finish;         /* repeat the action on the survivors until the fight ends */
    int rounds;          /* with finish: stop after this many rounds */
    int attacker_breaks; /* with finish: the attacker breaks off at this total loss */
    int defender_breaks;
    uint64_t trials; /* simulate this many times instead of working exactly */
    uint64_t seed;   /* of the simulation */
    ump_progress_fn *progress;
    void *context;            /* passed to progress */
    uint64_t fallback_trials; /* simulate this many times only what is too large to be exact */
} ump_odds_options;

/* A joint distribution of outcomes. */
typedef struct ump_odds ump_odds;

/* `options` may be NULL, for the exact odds of one action. Work that is too large fails at once
 * with UMP_ERROR_LIMIT, unless there are `fallback_trials`, which do not go with `trials`. */
UMP_API ump_odds *ump_odds_new(const ump_rules *rules, const ump_request *request,
                               const ump_odds_options *options, ump_error **error);

/* There are outcomes only if this is UMP_RESOLVED. */
UMP_API ump_status ump_odds_status(const ump_odds *odds);

/* The trials that the odds were simulated from, or 0 if they are exact. */
UMP_API uint64_t ump_odds_trials(const ump_odds *odds);

/* The ump_basis bits of everything that any outcome rests on. */
UMP_API unsigned ump_odds_basis(const ump_odds *odds);

/* The place of a field, or -1. A fight to the finish has fields of its own: both sides' total
 * losses, both states, and `ending`. */
UMP_API int ump_odds_field(const ump_odds *odds, const char *name, ump_error **error);

/* The number of outcomes. They are sorted by their fields. */
UMP_API size_t ump_odds_count(const ump_odds *odds);

/* One outcome's chance, and its fields as a ruling gives them. NaN or NULL if there is none. */
UMP_API double ump_odds_probability(const ump_odds *odds, size_t outcome);
UMP_API double ump_odds_number(const ump_odds *odds, size_t outcome, int field);
UMP_API const char *ump_odds_word(const ump_odds *odds, size_t outcome, int field);

/* The mean of a field's numbers. */
UMP_API double ump_odds_mean(const ump_odds *odds, int field);

/* The odds as UMP_TEXT, UMP_JSON, UMP_CSV or UMP_HTML. */
UMP_API char *ump_odds_render(const ump_odds *odds, ump_format format, ump_error **error);

UMP_API void ump_odds_free(ump_odds *odds);

#ifdef __cplusplus
}
#endif

#endif
