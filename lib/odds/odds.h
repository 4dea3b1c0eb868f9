/* A joint distribution of outcomes, however it was found. */
#ifndef UMP_ODDS_ODDS_H
#define UMP_ODDS_ODDS_H

#include "odds/states.h"
#include "resolve/turn.h"

#include <umpire/odds.h>

/* What the intervals need to know of some trials. */
typedef struct ump_sample {
    double count, mean;
    double squares, cubes; /* the sums of those powers of the distances from the mean */
    double least, most;
} ump_sample;

void ump_sample_add(ump_sample *sample, double value, double count);

struct ump_odds {
    ump_request request;
    ump_odds_options options;
    ump_turn setup; /* the working up to the first die */
    ump_turn turn;  /* holds the status, the basis and the house values of every run */
    ump_field fields[UMP_MOST_STATE];
    int field_count;
    ump_states outcomes;
    double work; /* in operations, for exact odds */
    bool only_estimates_work;
    double rounds;            /* the mean, in a fight to the finish */
    ump_sample rounds_fought; /* if that is simulated */
};

static inline int ump_odds_value(const ump_odds *odds, int outcome, int field)
{
    return ump_states_row(&odds->outcomes, outcome)[odds->fields[field].slot];
}

/* The operations that exact odds would take, found without solving a fight. Negative on failure. */
double ump_odds_estimate(const ump_request *request, const ump_odds_options *options,
                         ump_error **error);

/* Appends "is too large to work out exactly", and the limit. */
void ump_write_exact_limit(const ump_odds_options *options, ump_text *text);

/* The options with their fallback taken. */
ump_odds_options ump_fallback_options(ump_odds_options options);

/* Whether the field is a number in every outcome. */
bool ump_odds_has_mean(const ump_odds *odds, int field);

/* Whether the field differs between outcomes. */
bool ump_odds_varies(const ump_odds *odds, int field);

/* The distribution of one field alone, sorted by its value. */
bool ump_odds_marginal(const ump_odds *odds, int field, ump_states *marginal);

/* Copies a caller's options of any version, which may be NULL, and checks them. */
bool ump_odds_options_read(ump_odds_options *options, const ump_odds_options *given,
                           ump_error **error);

/* Each of these fills in the outcomes, or stops the odds' turn. */
void ump_odds_simulate(ump_odds *odds);
void ump_odds_finish(ump_odds *odds);

/* Tells the caller of progress. False, with the turn failed, if he cancels. */
bool ump_odds_progress(ump_odds *odds, double done);

#endif
