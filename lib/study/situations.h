/* The situations that a diff tries for one action: some values of each parameter, combined. */
#ifndef UMP_STUDY_SITUATIONS_H
#define UMP_STUDY_SITUATIONS_H

#include "dice/generator.h"
#include "odds/states.h"
#include "resolve/request.h"

enum { UMP_MOST_TRIED = 96 };

typedef struct ump_trial_values {
    int values[UMP_MOST_TRIED]; /* the first is UMP_UNSET if the parameter may be left out */
    int count;
    int changed_cell_values; /* the first so many that are given lead to changed cells of a chart */
} ump_trial_values;

typedef struct ump_situations {
    const ump_rules *rules;
    const ump_action_def *action;
    ump_trial_values *domains;
    double combinations;
    bool complete; /* there are few enough to try them all */
    int made;
    ump_generator generator;
    ump_states seen;
} ump_situations;

/* The values tried take in those round each figure that the variant changes. */
bool ump_situations_init(ump_situations *situations, const ump_rules *rules,
                         const ump_action_def *action, const ump_rules *variant);

/* The next situation that has not come before, as a value for each parameter. False at the end. */
bool ump_situations_next(ump_situations *situations, int values[UMP_MOST_PARAMS]);

/* The request that a situation stands for. */
void ump_situation_request(const ump_situations *situations, const int *values,
                           ump_request *request);

void ump_situations_free(ump_situations *situations);

#endif
