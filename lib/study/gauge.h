/* The one number that a designer's question watches in some odds. */
#ifndef UMP_STUDY_GAUGE_H
#define UMP_STUDY_GAUGE_H

#include "io/json.h"
#include "odds/fight.h"

typedef struct ump_gauge {
    enum ump_gauge_kind {
        UMP_GAUGE_LEAD, /* the attacker's chance of winning, less the defender's */
        UMP_GAUGE_ENDING,
        UMP_GAUGE_ROUNDS,
        UMP_GAUGE_MEAN,
        UMP_GAUGE_CHANCE
    } kind;
    ump_spec field; /* of a mean or a chance */
    int value;      /* the ending, or the field's value whose chance it is */
} ump_gauge;

/* Whether the action has a winner: it can be fought to a finish, or gives each side a state. */
bool ump_has_winner(const ump_action_def *action);

/* Whether an outcome of that name, which may be NULL, is one of a whole fight. */
bool ump_is_about_the_fight(const ump_action_def *action, const char *outcome);

/* Reads an outcome as it is typed. NULL is the one that best sums the action up. */
bool ump_gauge_parse(ump_gauge *gauge, const ump_request *request, bool to_finish,
                     const char *outcome, ump_error **error);

static inline bool ump_gauge_is_chance(const ump_gauge *gauge)
{
    return gauge->kind != UMP_GAUGE_MEAN && gauge->kind != UMP_GAUGE_ROUNDS;
}

/* NaN if a field whose mean is wanted is not a number in every outcome. */
double ump_gauge_read(const ump_gauge *gauge, const ump_odds *odds);

/* The chance of each ending, for an action that has a winner. */
void ump_chances_of_endings(const ump_odds *odds, double chances[UMP_ENDINGS]);

/* Its `name` as it is typed, its `label`, and whether it `is_chance`. */
json_t *ump_gauge_json(const ump_gauge *gauge);

#endif
